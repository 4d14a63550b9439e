"""The lines of a printed key, and which of them begin a room."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from rules.core.refusal import Refusal
from rules.importers.maps import pages
from rules.importers.maps.key import Key, field_in, tidy_label

_LABEL = r"[A-Za-z]{0,2}[0-9]{1,4}(?:[-–.][0-9]{1,3}|(?:, | & | and )[0-9]{1,3}(?=[.:]))?[A-Za-z]?|[A-Z]|[IVX]{2,5}"
_OPENING = re.compile(
    r"(?P<bullet>[-*+] )?(?P<bold>\*\*|__)?(?P<word>(?i:room|area|location|hex|chamber|cave)[sS]? #?)?"
    rf"[\[(#§]?(?P<label>{_LABEL})(?P<mark>[.:)\]](?![0-9])[.:]?| ?[–—](?![0-9])| [-|] |-(?= ?[A-Z])|\t|(?=[ *_]|$))"
    r"(?P<rest>.*)"
)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"[-=*_|:\s`~]*|```\w+")
_LEADS_A_LIST = re.compile(r"\b[1-3]?d[0-9]+\b|rumou?rs|hooks|contents|wander|random enc|^roll\b", re.IGNORECASE)
_LEADS_THE_ROOMS = re.compile(r"level\b|(?:\w+ ){0,2}key\b[^.]{0,30}$", re.IGNORECASE)
TITLE_LENGTH = 60
_LONGEST_LINE = 20_000


@dataclass
class Line:
    number: int
    text: str
    after_blank: bool
    # Of a Markdown heading.
    depth: int = 0
    opening: re.Match[str] | None = None


def lines_of(text: str) -> Iterator[Line]:
    last, rows = 0, text.replace("\xa0", " ").split("\n")
    for number, (raw, below) in enumerate(pairwise([*rows, ""]), 1):
        if len(line := raw.strip()) > _LONGEST_LINE:
            raise Refusal(f"Row {number} has {len(line):,} characters; the limit is {_LONGEST_LINE:,}. Break it up.")
        if not _RULE.fullmatch(line):
            heading = _HEADING.fullmatch(line)
            words = heading[2].rstrip("# ") if heading else line
            opening = _OPENING.fullmatch(words.replace("\\.", ".", 1))
            depth = len(heading[1]) if heading else 0 if opening else _underlined(line, below.strip())
            yield Line(number, words, number > last + 1, depth, opening)
            last = number


def _underlined(line: str, below: str) -> int:
    """The depth of a heading that is marked by a line as long as itself."""
    fits = len(below) > 2 and abs(len(below) - len(line)) < 3 and not line.endswith(".")
    return {"=": 1, "-": 2}.get("".join(set(below)), 0) if fits else 0


def pass_over_references(lines: list[Line]) -> None:
    """A sentence that ends "in room 20." may wrap just before the number."""
    times = Counter(map(label_of, lines))
    for before, line in pairwise(lines):
        may_run_on = times[label_of(line)] > 1 or re.search("[0-9],$", before.text[-2:])
        if may_run_on and not (line.after_blank or line.depth) and pages.breaks_off(before.text):
            line.opening = None


def _style(line: Line) -> str:
    """How a line that could begin a room is set. Empty if it could not."""
    if not (found := line.opening):
        return ""
    rest, numbered = found["rest"].strip(" *_"), any(mark.isdigit() for mark in found["label"])
    if not found["mark"] and (rest[:1].islower() or not (numbered or found["word"])):
        return ""
    if re.fullmatch("d[0-9]+", found["label"]) and not found["rest"].count(":"):
        return ""
    if line.depth or found["bold"] or found["word"]:
        return "heading" if line.depth else "bold" if found["bold"] else "word"
    if not found["mark"]:
        if found["bullet"] or not rest[:1].isupper():
            return ""
        return "bare" if len(rest) <= TITLE_LENGTH or re.match(r"[A-Z][A-Z' -]{3,50}[.:] ", rest) else "long"
    return "plain" if numbered or field_in(rest) else "letter"


def openers_among(lines: list[Line]) -> set[int]:
    """A key sets all its rooms alike, in the most prominent way that it uses. Other numbers are lists."""
    styles = ("heading", "bold", "word", "plain", "bare", "letter", "long", "")
    styled: dict[str, list[Line]] = {style: [] for style in styles}
    for line in lines:
        styled[_style(line)].append(line)
    del styled[""], styled["long"]
    styled["heading"] = list(_not_counts(styled["heading"]))
    for style in ("plain", "bare"):
        styled[style] = list(_not_listed(lines, styled[style]))
    used = [style for style, found in styled.items() if len(found) > 1]
    used = used or [style for style, found in styled.items() if found and style not in ("bare", "letter")]
    if not used:
        return set()
    chosen = styled[used[0]]
    labels = {label_of(line) for line in chosen}
    # A room set in another way still counts if it plainly is one: part of a room, as 12a is, or a gap in the numbers.
    for style in ("heading", "bold", "word", "plain"):
        for line in styled[style] if style != used[0] else ():
            label = label_of(line)
            follows = (
                label.isdigit()
                and str(int(label) - 1) in labels
                and line.after_blank
                and style != "plain"
                and not _could_count(line)
            )
            if label not in labels and (follows or style == "word" or (label[-1].isalpha() and label[:-1] in labels)):
                chosen.append(line)
                labels.add(label)
    # Among rooms that are titled in capitals, a lettered lair is a place too, and no part of the room before it.
    if 2 * sum(map(_is_in_capitals, chosen)) > len(chosen):
        chosen += [line for line in styled["letter"] if line.text.isupper()]
    openers = {line.number for line in chosen}
    return openers | set(_in_the_gaps(lines, openers, are_bare=used[0] == "bare"))


def _in_the_gaps(lines: list[Line], openers: set[int], *, are_bare: bool) -> Iterator[int]:
    """Lines set in another way, whose numbers the rooms on either side of them skip."""
    ahead = [_number(line) for line in reversed(lines) if line.number in openers]
    room, in_a_list = 0, False
    for line in lines:
        if line.number in openers:
            room, in_a_list = ahead.pop(), False
        elif _style(line) and label_of(line).isdigit() and (are_bare or not _could_count(line)):
            in_a_list = in_a_list or _number(line) == 1
            if ahead and not in_a_list and 0 < room < _number(line) < ahead[-1]:
                room = _number(line)
                yield line.number


def _is_in_capitals(line: Line) -> bool:
    return bool(line.opening and line.opening["rest"].partition(":")[0].isupper())


def label_of(line: Line) -> str:
    typed = line.opening["label"].replace("–", "-") if line.opening else ""
    return typed and tidy_label(re.sub(", | & | and ", "/", typed))


def _number(line: Line) -> int:
    found = re.match("[0-9]+", label_of(line))
    return int(found[0]) if found else 0


def _could_count(line: Line) -> bool:
    """Whether its number is bare, as in "2 Ghouls"."""
    return bool(line.opening and label_of(line).isdigit() and not (line.opening["mark"] or line.opening["word"]))


def _not_counts(headings: list[Line]) -> Iterator[Line]:
    """A lesser heading inside a room may count its monsters."""
    depth = 0
    for line in headings:
        if not (0 < depth < line.depth and _could_count(line)):
            depth = line.depth
            yield line


def _not_listed(lines: list[Line], found: list[Line]) -> Iterator[Line]:
    """Leaves out the lists, which start again from 1 inside a room, or under words such as "rumours" or "roll d6"."""
    could_open = {line.number for line in found}
    room = item = faces = 0
    started = False
    # A sentence about dice does not make a list of the only run of numbers that is left to be rooms.
    breaks = (after.number for line, after in pairwise(found) if not 0 <= _number(after) - _number(line) <= 10)
    last_run = max(breaks, default=0)
    for before, line in zip([Line(0, "", True), *lines], lines, strict=False):
        if line.number not in could_open:
            continue
        number, in_a_run = _number(line), before.number in could_open
        leads = not in_a_run and len(before.text) < 200 and bool(_LEADS_A_LIST.search(before.text))
        leads = leads and not (":" in line.text and _is_in_capitals(line))
        leads = leads and (started or line.number < last_run or not before.text.endswith("."))
        new_level = (before.depth or _LEADS_THE_ROOMS.match(before.text)) and not leads
        die = re.search(r"\b([1-3]?)d([0-9]{1,3})\b", before.text) if leads else None
        lowest = int(die[1] or 1) if die and number != room + 1 else 1
        first, _dash, last = label_of(line).partition("-")
        reaches = int(last) if last.isdigit() else number
        if first in ("1", str(lowest)) and (leads or (started and not new_level)):
            item, faces = reaches, number * int(die[2]) if die else 0
        elif item and number == item + 1 and item != faces and (number != room + 1 or faces or not line.after_blank):
            item = reaches
        elif started or not before.text.startswith(f"{number - 1} "):
            room, item, started = number, 0, True
            yield line


def unnumbered(key: Key, lines: list[Line]) -> set[int]:
    """Headings with no numbers are rooms, if there are several of one rank."""
    headings = [line for line in lines if line.depth and not _LEADS_A_LIST.search(line.text)]
    ranks = ([line for line in headings if line.depth == depth] for depth in range(1, 7))
    rooms = next((rank for rank in ranks if len(rank) > 1), [])
    for number, line in enumerate(rooms, 1):
        line.opening = _OPENING.fullmatch(f"{number}. {line.text}")
    if rooms:
        key.doubts.append("No room has a number, so each heading was given one.")
    return {line.number for line in rooms}
