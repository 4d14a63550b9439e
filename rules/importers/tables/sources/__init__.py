"""The first stage: each format's reader finds tables in a file, and gives drafts."""
