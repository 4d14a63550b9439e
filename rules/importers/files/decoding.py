"""Bytes to text."""

import codecs

from rules.core.refusal import Refusal
from rules.core.text import quote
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


def encoding_doubts(data: bytes, text: str) -> list[str]:
    """Say so if the text was not UTF-8, since every other alphabet then comes out as Western letters."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        return []
    if data.decode(errors="ignore").encode() == data:
        return []
    sample = next((word for word in text.split() if not word.isascii()), "")
    return [
        f"That file is not UTF-8, so I read it as Western European (Windows-1252), as in {quote(sample)}. If that is"
        " garbled, save it as UTF-8 (in a spreadsheet, CSV UTF-8) and import it again."
    ]
