"""Bytes to text."""

from rules.core.refusal import Refusal
from rules.importers.files.unread import refuse_by_content


def decode(data: bytes, *, reads_yaml: bool = False) -> str:
    """The text of a file, with no byte-order mark and with every line ending as a newline."""
    from bs4.dammit import UnicodeDammit

    refuse_by_content(data, reads_yaml=reads_yaml)
    # It goes by the byte-order mark, and then by this order. Libraries that guess misread short files.
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if "\0" in (text := read.unicode_markup or "") or (text and read.contains_replacement_characters):
        raise Refusal("That file is not text. Save it as CSV or as plain text in UTF-8, or copy the text out of it.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
