"""From a file or pasted text to tables: `formats` picks one of `sources`, whose drafts go through `assembly`."""
