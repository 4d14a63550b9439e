"""A printed key's lines as paragraphs, each a note, a passage that could be read aloud, or a field."""

import re
from collections.abc import Iterator

from rules.importers.files.markdown import inline_text
from rules.importers.maps import pages
from rules.importers.maps.key import field_in
from rules.importers.maps.openings import Line

_BULLET = re.compile(r"[-*+•] +")
_QUOTED = re.compile(r'["“«]([^"“”«»]+)["”»]')
# What Obsidian and Markdown do not show.
_COMMENT = re.compile(r"%%(.*?)%%|<!--(.*?)(?:-->|\Z)", re.DOTALL)


def with_comments_by_line(text: str) -> str:
    """Each line of a comment is marked by itself, so that none is taken for a room or a quotation."""
    return _COMMENT.sub(_line_by_line, text)


def _line_by_line(comment: re.Match[str]) -> str:
    lines = (comment[1] or comment[2] or "").replace("%%", "").split("\n")
    return "\n".join(f"%%{line}%%" if line.strip() else "" for line in lines)


def paragraphs(lines: list[Line]) -> Iterator[tuple[str, str, int]]:
    """Each with the field that it fills, and its row. Lines that were wrapped are joined again."""
    blocks: list[list[Line]] = []
    for line in lines:
        last = blocks[-1][-1] if blocks else None
        if last and not line.after_blank and _runs_on(blocks[-1][0], last, line):
            blocks[-1].append(line)
        else:
            blocks.append([line])
    waiting, in_a_list = "", False
    for block in blocks:
        row, text = block[0].number, " ".join(line.text.lstrip("> ") for line in block).strip()
        yield from (("notes", (one or other).strip(), row) for one, other in _COMMENT.findall(text))
        if not (text := " ".join(_COMMENT.sub("", text).split())):
            continue
        quotation = "aloud" if waiting == "aloud" else "passage"
        if block[0].text.startswith(">"):
            words = inline_text(re.sub(r"^\[![\w-]+\][-+]?", "", text)).strip()
            yield *(field_in(words) or (quotation, words)), row
        elif found := field_in(text + (":" if block[0].depth else "")):
            pieces = [field_in(piece.strip()) or ("notes", piece.strip()) for piece in text.split("|")]
            yield from ((kind, inline_text(words), row) for kind, words in (pieces if found[1] else ()))
            waiting, in_a_list = "" if found[1] else found[0], False
            continue
        elif quoted := _QUOTED.fullmatch(words := inline_text(text)):
            yield quotation, quoted[1], row
        elif waiting in ("treasure", "monsters") and (item := _BULLET.match(words)):
            # A list goes on filling the field that heads it.
            yield waiting, words[item.end() :], row
            in_a_list = True
            continue
        else:
            yield "notes" if in_a_list else waiting or "notes", words, row
        waiting = ""


def _runs_on(first: Line, last: Line, line: Line) -> bool:
    """Never on to words for the players, unless their quotation mark is still open."""
    if last.text.startswith(">") and line.text.startswith(">"):
        label = field_in(first.text.lstrip("> "))
        has_ended = label and label[0] == "aloud" and last.text.rstrip('*_"”»)')[-1:] in ".!?>"
        return not (has_ended or field_in(line.text.lstrip("> ")))
    if line.depth or last.depth or field_in(line.text) or re.match(r"[-*+•>|] |>|[0-9]+[.)] ", line.text):
        return False
    if first.text[0] in '"“«':
        return last.text[-1] not in '"”»'
    if first.text.startswith(">") or field_in(first.text):
        return line.text[0].islower() and last.text[-1] not in ".!?:"
    is_wrapped = last.text[-1] not in ".!?:" and (len(last.text) > 40 or line.text[0].islower())
    if line.text[0] in '"“«(' and line.text[1:2].islower() and last.text[-1].isalpha():
        return True
    return line.text[0] not in '"“«' and (is_wrapped or pages.breaks_off(last.text))
