"""The lines of a list, and the numbers that mark its entries."""

import re
from collections import Counter
from dataclasses import dataclass

from rules.importers.tables.cues.fitting import COMMON_SIDES
from rules.tables.spans import SPAN, Span, read_span

_BULLET = re.compile(r"[-*+–—]\s+(?:\[[ xX]\] )?|[•◦▪‣·●○■]\s*")
_CAPITAL = "(?-i:[A-Z][a-z])"
_STOP = r"[.):\]]+(?![0-9])|[):]|\t|\s+[-–—=:|•·](?=\s)|[–—](?=[^\W\d])"
MARKER = re.compile(rf"[(\[#]?(?P<span>{SPAN.pattern})(?:(?P<stop>{_STOP})|(?=\s|$)|-?(?={_CAPITAL}))", re.IGNORECASE)
_DASH = re.compile(r"\s*[-–—]{1,2}\s*")
_DASHED = re.compile(rf"([0-9]+)({_DASH.pattern})(?=[-−]?[0-9])")
_RULE = re.compile(r"[-=_*~`\s]{3,}$")
_HEADING = re.compile(r"#{1,6}\s+(.*)")


@dataclass
class Line:
    number: int
    text: str
    indent: int
    after_blank: bool
    heading: bool
    # Set if it starts with a number or a range, which `rest` follows.
    span: Span | None = None
    marker: str = ""
    rest: str = ""
    punctuated: bool = False
    # Whether it could as well start with a range as with one number and a dash.
    doubtful: bool = False


def lines_of(text: str) -> list[Line]:
    lines, blank = list[Line](), True
    for number, raw in enumerate(text.split("\n"), 1):
        words = raw.strip()
        if not words or _RULE.match(words):
            underlines = not blank and (words[:1] == "=" or len(words) == len(lines[-1].text) > 3)
            if underlines and lines[-1].after_blank and not lines[-1].span:
                lines[-1].heading = True
            blank = True
            continue
        heading, bullet = _HEADING.fullmatch(words), _BULLET.match(words)
        words = heading[1] if heading else words[bullet.end() :] if bullet else words
        line = Line(number, words, len(raw) - len(raw.lstrip()), blank, bool(heading))
        if not heading and (found := MARKER.match(words)):
            line.span, line.marker = read_span(found["span"]), found["span"]
            line.rest, line.punctuated = words[found.end() :].strip(), bool(found["stop"])
        lines.append(line)
        blank = False
    _tell_dashes_from_ranges([(line, line.span) for line in lines if line.span])
    return _paired(lines)


def _tell_dashes_from_ranges(marked: list[tuple[Line, Span]]) -> None:
    """In a list that goes "5 - Nothing", the line "6 - 20 gp" is not a range."""
    stops, ranges, unsure = Counter[str](), Counter[str](), []
    for (line, span), after in zip(marked, [*(span for _line, span in marked[1:]), None], strict=False):
        found = _DASHED.match(line.text)
        if not found or line.punctuated or len(line.marker) <= found.end():
            stop = _DASH.match(line.text, len(line.marker))
            stops[stop[0] if stop else ""] += 2
        elif after and not span.single and after.follows(span):
            ranges[found[2]] += 2
        else:
            unsure.append((line, span, found, after is None))
            # Numbers that count on by one are half as sure a sign, and without spaces are more likely an overlap.
            stops[found[2]] += bool(after and " " in found[2] and after.low == span.low + 1 <= span.high)
    for line, (low, high, *_open), found, is_last in unsure:
        if stops[found[2]] <= max(ranges[found[2]], 1):
            continue
        could_end_a_die = is_last and low < high and high in COMMON_SIDES
        line.doubtful = could_end_a_die and (low not in COMMON_SIDES or line.rest[:1].isupper())
        if could_end_a_die and (ranges[found[2]] or (low not in COMMON_SIDES and line.rest[:1].isupper())):
            continue
        line.span, line.marker = read_span(found[1]), found[1]
        line.rest, line.punctuated = line.text[found.end() :], True


def _paired(lines: list[Line]) -> list[Line]:
    """Some PDFs give the whole column of numbers, and then the column of entries."""
    bare = [at for at, line in enumerate(lines) if line.span and not line.rest]
    if len(bare) < 3 or bare != list(range(len(lines) - 2 * len(bare), len(lines) - len(bare))):
        return lines
    for at in bare:
        lines[at].rest = lines[at + len(bare)].text
    return lines[: bare[-1] + 1]
