"""A key as an adventure prints it, in text or Markdown: numbered rooms, with prose under each.

Only a quotation, or a field such as `Players:`, is for the players. A room's heading is the referee's.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import shorten
from rules.files.markdown import inline_text
from rules.maps.layout import Place, as_notes
from rules.maps.readers import pages, prose
from rules.maps.readers.draft import Wandering, as_name, check_places, some
from rules.maps.readers.key import Key, add_field, field_in, read_setting, tidy_label

_LABEL = r"[A-Za-z]{0,2}[0-9]{1,4}(?:[-–.][0-9]{1,3}|(?:, | & | and )[0-9]{1,3}(?=[.:]))?[A-Za-z]?|[A-Z]|[IVX]{2,5}"
_OPENING = re.compile(
    r"(?P<bullet>[-*+] )?(?P<bold>\*\*|__)?(?P<word>(?i:room|area|location|hex|chamber|cave)[sS]? #?)?"
    rf"[\[(#§]?(?P<label>{_LABEL})(?P<mark>[.:)\]](?![0-9])[.:]?| ?[–—](?![0-9])| [-|] |-(?= ?[A-Z])|\t|(?=[ *_]|$))"
    r"(?P<rest>.*)"
)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_RULE = re.compile(r"[-=*_|:\s`~]*|```\w+")
_WANDERING = re.compile(
    r"wander|random encounter|encounter table|^encounters|random (?:happening|event)", re.IGNORECASE
)
_LEADS_A_LIST = re.compile(r"\b[1-3]?d[0-9]+\b|rumou?rs|hooks|contents|wander|random enc|^roll\b", re.IGNORECASE)
_LEADS_THE_ROOMS = re.compile(r"level\b|(?:\w+ ){0,2}key\b[^.]{0,30}$", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n(?:[ \t-].+\n|\n)*)+---\n")
# The dash in "3 - 4 goblins" may make a range, or only stand after the 3.
_ROWS = [
    re.compile(rf"[|\s*-]*([0-9]{{1,3}})(?:{dash}([0-9]{{1,3}}))?(?:[.:)|\s*]|[-–—] )+(\S.*)")
    for dash in (" ?[-–] ?", "[-–]")
]
_BULLET = re.compile(r"[-*+•] +")
_QUOTED = re.compile(r'["“«]([^"“”«»]+)["”»]')
# A quotation that opens in one of these ways is a note in a box, and not for reading aloud.
_ASIDE = re.compile(
    r"\W*(?:\[!(?!quote|read|cite|desc)|(?:gm|dm|referee|judge|warden|notes?|secret|trap|treasure|tactics)\b)"
    r"|[>\s]*(?:[*_]{1,2}[^*_]{2,30}(?:[.:][*_]|[*_]{1,2}:)|\w+(?: \w+){0,2}: )",
    re.IGNORECASE,
)
# What Obsidian and Markdown do not show.
_COMMENT = re.compile(r"%%(.*?)%%|<!--(.*?)(?:-->|\Z)", re.DOTALL)
# Words that follow one of these are read out only when that happens.
_LATER = re.compile(r"(?:^|[.!?] )(?:If|When|Should|Once|After|Upon)\b(?![^.]*\b(?:enter|arriv|first s))[^.]{0,200}:$")
_APPENDIX = re.compile(r"appendix\b|new (?:monsters|magic)", re.IGNORECASE)
_TITLE_END = re.compile(r"(?<=[^\W\d])(?<!\bvs)[.:!](?:\s|$)| [-–—] |—")
_TITLE_LENGTH = 60
_LONGEST_LINE = 20_000


@dataclass
class _Line:
    number: int
    text: str
    after_blank: bool
    # Of a Markdown heading.
    depth: int = 0
    opening: re.Match[str] | None = None


@dataclass
class _Section:
    """A room, if it has a label."""

    row: int
    title: str = ""
    label: str = ""
    depth: int = 0
    lines: list[_Line] = field(default_factory=list)


def read_printed(text: str) -> Key:
    prose.check_stat_lines(text)
    key = Key()
    lines = list(_lines(pages.tidied(_COMMENT.sub(_line_by_line, _without_front_matter(key, text)))))
    _pass_over_references(lines)
    openers = _openers(lines) or _unnumbered(key, lines)
    sections = list(_sections(lines, openers))
    check_places(sum(bool(section.label) for section in sections))
    intro, again, times = list[str](), list[str](), Counter[str]()
    for section in sections:
        if label := section.label:
            times[label] += 1
            if label in key.places:
                label = f"{label}/{times[label]}"
                again.append(f"{label} (row {section.row})")
            key.places[label], key.rows[label] = _place(key, section), section.row
        else:
            intro += _outside_the_rooms(key, section)
    if again:
        key.doubts.append(f"Numbered twice, and so renamed: {some(again)}.")
    key.intro = as_notes("\n".join(intro), "the text outside the rooms", 10)
    read_the_prose(key)
    return key


def read_the_prose(key: Key) -> None:
    """Find each room's monsters, trap and treasure in its notes."""
    appendix = prose.by_name(prose.monsters_in(key.intro))
    doubts = {label: said[0] for label, place in key.places.items() if (said := prose.read_dangers(place, appendix))}
    if doubts:
        key.doubts.append(f"Not sure of the monsters in {some(doubts)}. {next(iter(doubts.values()))}")


def _without_front_matter(key: Key, text: str) -> str:
    """Every row keeps its number."""
    if not (found := _FRONT_MATTER.match(text)):
        return text
    if title := re.search(r"^title:(.*)", found[0], re.MULTILINE):
        key.title = title[1].strip(" \"'")
    return "\n" * found[0].count("\n") + text[found.end() :]


def _line_by_line(comment: re.Match[str]) -> str:
    lines = (comment[1] or comment[2] or "").replace("%%", "").split("\n")
    return "\n".join(f"%%{line}%%" if line.strip() else "" for line in lines)


def _lines(text: str) -> Iterator[_Line]:
    last, rows = 0, text.replace("\xa0", " ").split("\n")
    for number, (raw, below) in enumerate(pairwise([*rows, ""]), 1):
        if len(line := raw.strip()) > _LONGEST_LINE:
            raise Refusal(f"Row {number} has {len(line):,} characters; the limit is {_LONGEST_LINE:,}. Break it up.")
        if not _RULE.fullmatch(line):
            heading = _HEADING.fullmatch(line)
            words = heading[2].rstrip("# ") if heading else line
            opening = _OPENING.fullmatch(words.replace("\\.", ".", 1))
            depth = len(heading[1]) if heading else 0 if opening else _underlined(line, below.strip())
            yield _Line(number, words, number > last + 1, depth, opening)
            last = number


def _underlined(line: str, below: str) -> int:
    """The depth of a heading that is marked by a line as long as itself."""
    fits = len(below) > 2 and abs(len(below) - len(line)) < 3 and not line.endswith(".")
    return {"=": 1, "-": 2}.get("".join(set(below)), 0) if fits else 0


def _pass_over_references(lines: list[_Line]) -> None:
    """A sentence that ends "in room 20." may wrap just before the number."""
    times = Counter(map(_label, lines))
    for before, line in pairwise(lines):
        may_run_on = times[_label(line)] > 1 or re.search("[0-9],$", before.text[-2:])
        if may_run_on and not (line.after_blank or line.depth) and pages.breaks_off(before.text):
            line.opening = None


def _style(line: _Line) -> str:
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
        return "bare" if len(rest) <= _TITLE_LENGTH or re.match(r"[A-Z][A-Z' -]{3,50}[.:] ", rest) else "long"
    return "plain" if numbered or field_in(rest) else "letter"


def _openers(lines: list[_Line]) -> set[int]:
    """A key sets all its rooms alike, in the most prominent way that it uses. Other numbers are lists."""
    styles = ("heading", "bold", "word", "plain", "bare", "letter", "long", "")
    styled: dict[str, list[_Line]] = {style: [] for style in styles}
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
    labels = {_label(line) for line in chosen}
    # A room set in another way still counts if it plainly is one: part of a room, as 12a is, or a gap in the numbers.
    for style in ("heading", "bold", "word", "plain"):
        for line in styled[style] if style != used[0] else ():
            label = _label(line)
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


def _in_the_gaps(lines: list[_Line], openers: set[int], *, are_bare: bool) -> Iterator[int]:
    """Lines set in another way, whose numbers the rooms on either side of them skip."""
    ahead = [_number(line) for line in reversed(lines) if line.number in openers]
    room, in_a_list = 0, False
    for line in lines:
        if line.number in openers:
            room, in_a_list = ahead.pop(), False
        elif _style(line) and _label(line).isdigit() and (are_bare or not _could_count(line)):
            in_a_list = in_a_list or _number(line) == 1
            if ahead and not in_a_list and 0 < room < _number(line) < ahead[-1]:
                room = _number(line)
                yield line.number


def _is_in_capitals(line: _Line) -> bool:
    return bool(line.opening and line.opening["rest"].partition(":")[0].isupper())


def _label(line: _Line) -> str:
    typed = line.opening["label"].replace("–", "-") if line.opening else ""
    return typed and tidy_label(re.sub(", | & | and ", "/", typed))


def _number(line: _Line) -> int:
    found = re.match("[0-9]+", _label(line))
    return int(found[0]) if found else 0


def _could_count(line: _Line) -> bool:
    """Whether its number is bare, as in "2 Ghouls"."""
    return bool(line.opening and _label(line).isdigit() and not (line.opening["mark"] or line.opening["word"]))


def _not_counts(headings: list[_Line]) -> Iterator[_Line]:
    """A lesser heading inside a room may count its monsters."""
    depth = 0
    for line in headings:
        if not (0 < depth < line.depth and _could_count(line)):
            depth = line.depth
            yield line


def _not_listed(lines: list[_Line], found: list[_Line]) -> Iterator[_Line]:
    """Leaves out the lists, which start again from 1 inside a room, or under words such as "rumours" or "roll d6"."""
    could_open = {line.number for line in found}
    room = item = faces = 0
    started = False
    # A sentence about dice does not make a list of the only run of numbers that is left to be rooms.
    breaks = (after.number for line, after in pairwise(found) if not 0 <= _number(after) - _number(line) <= 10)
    last_run = max(breaks, default=0)
    for before, line in zip([_Line(0, "", True), *lines], lines, strict=False):
        if line.number not in could_open:
            continue
        number, in_a_run = _number(line), before.number in could_open
        leads = not in_a_run and len(before.text) < 200 and bool(_LEADS_A_LIST.search(before.text))
        leads = leads and not (":" in line.text and _is_in_capitals(line))
        leads = leads and (started or line.number < last_run or not before.text.endswith("."))
        new_level = (before.depth or _LEADS_THE_ROOMS.match(before.text)) and not leads
        die = re.search(r"\b([1-3]?)d([0-9]{1,3})\b", before.text) if leads else None
        lowest = int(die[1] or 1) if die and number != room + 1 else 1
        first, _dash, last = _label(line).partition("-")
        reaches = int(last) if last.isdigit() else number
        if first in ("1", str(lowest)) and (leads or (started and not new_level)):
            item, faces = reaches, number * int(die[2]) if die else 0
        elif item and number == item + 1 and item != faces and (number != room + 1 or faces or not line.after_blank):
            item = reaches
        elif started or not before.text.startswith(f"{number - 1} "):
            room, item, started = number, 0, True
            yield line


def _unnumbered(key: Key, lines: list[_Line]) -> set[int]:
    """Headings with no numbers are rooms, if there are several of one rank."""
    headings = [line for line in lines if line.depth and not _LEADS_A_LIST.search(line.text)]
    ranks = ([line for line in headings if line.depth == depth] for depth in range(1, 7))
    rooms = next((rank for rank in ranks if len(rank) > 1), [])
    for number, line in enumerate(rooms, 1):
        line.opening = _OPENING.fullmatch(f"{number}. {line.text}")
    if rooms:
        key.doubts.append("No room has a number, so each heading was given one.")
    return {line.number for line in rooms}


def _sections(lines: list[_Line], openers: set[int]) -> Iterator[_Section]:
    section = _Section(0)
    for line in lines:
        stands_apart = (line.after_blank or not section.label) and not line.text.endswith(".")
        is_title = stands_apart and len(line.text) <= _TITLE_LENGTH and _is_no_room(line.text)
        if line.opening and line.number in openers:
            yield section
            title, rest = _title(line, line.opening)
            first = [_Line(line.number, rest, True)] if rest else []
            section = _Section(line.number, title, _label(line), line.depth, first)
        elif is_title or (line.depth and not (section.label and 0 < section.depth < line.depth)):
            if read_setting(Key(), line.text) and not line.depth:
                section.lines.append(line)
            else:
                yield section
                section = _Section(line.number, inline_text(line.text), depth=line.depth)
        else:
            section.lines.append(line)
    yield section


def _is_no_room(title: str) -> bool:
    return bool(_WANDERING.search(title[:30]) or _APPENDIX.match(title.lstrip("*_")))


def _title(line: _Line, opening: re.Match[str]) -> tuple[str, str]:
    """The words that head a room, and any that run on after them."""
    rest = opening["rest"].strip()
    if opening["bold"] and opening["bold"] in rest:
        title, _mark, rest = rest.partition(opening["bold"])
        if title.strip(" .:"):
            return inline_text(title).strip(" .:-–—"), rest.lstrip(" .:-–—")
    rest = rest.lstrip(" .:-–—|")
    if field_in(rest):
        return "", rest
    if line.depth:
        words = inline_text(rest).strip("*_")
        return re.sub(r"^\((.*)\)$", r"\1", words), "" if as_name(words) == words else words
    title, *after = _TITLE_END.split(words := inline_text(rest), maxsplit=1)
    return (title, "".join(after).strip()) if len(title) <= _TITLE_LENGTH else ("", words)


def _paragraphs(lines: list[_Line]) -> Iterator[tuple[str, str, int]]:
    """Each with the field that it fills, and its row. Lines that were wrapped are joined again."""
    blocks: list[list[_Line]] = []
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
        if block[0].text.startswith(">"):
            aside = _ASIDE.match(text) or prose.has_numbers(text)
            words = inline_text(re.sub(r"^\[![\w-]+\][-+]?", "", text)).strip()
            found = field_in(words)
            yield (*found, row) if found else ("notes" if aside else "players", words, row)
        elif found := field_in(text + (":" if block[0].depth else "")):
            pieces = [field_in(piece.strip()) or ("notes", piece.strip()) for piece in text.split("|")]
            yield from ((kind, inline_text(words), row) for kind, words in (pieces if found[1] else ()))
            waiting, in_a_list = "" if found[1] else found[0], False
            continue
        elif quoted := _QUOTED.fullmatch(words := inline_text(text)):
            yield "players", quoted[1], row
        elif waiting in ("treasure", "monsters") and (item := _BULLET.match(words)):
            # A list goes on filling the field that heads it.
            yield waiting, words[item.end() :], row
            in_a_list = True
            continue
        else:
            yield "notes" if in_a_list else waiting or "notes", words, row
        waiting = ""


def _runs_on(first: _Line, last: _Line, line: _Line) -> bool:
    """Never on to words for the players, unless their quotation mark is still open."""
    if last.text.startswith(">") and line.text.startswith(">"):
        return not (field_in(line.text.lstrip("> ")) or _ASIDE.match(line.text)) or bool(_ASIDE.match(first.text))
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


def _place(key: Key, section: _Section) -> Place:
    place = Place(title=as_name(section.title))
    told: dict[str, list[str]] = {"notes": [], "players": []}
    is_for_later = False
    for kind, words, row in _paragraphs(section.lines):
        if kind == "notes":
            is_for_later = bool(_LATER.search(words[-300:]))
        if kind in told:
            told["notes" if is_for_later or prose.gives_away(words) else kind].append(words)
        else:
            add_field(key, section.label, place, kind, words, row)
    what = f"the entry at row {section.row}"
    place.notes = as_notes("\n".join([*told["notes"], place.notes]), what)
    place.players = as_notes("\n".join(told["players"]), what)
    return place


def _rows(lines: list[_Line], pattern: re.Pattern[str]) -> dict[int, Wandering]:
    """A table's entries by their row, for as long as their numbers rise."""
    rows: dict[int, Wandering] = {}
    reached = last = 0
    for line in lines:
        if found := pattern.fullmatch(line.text):
            low, high = int(found[1]), int(found[2] or found[1])
            if not reached < low <= high:
                break
            reached, last = high, line.number
            rows[last] = low, high, inline_text(found[3]).strip("| ")
        elif rows and line.number == last + 1 and rows[max(rows)][2].endswith(","):
            low, high, words = rows[max(rows)]
            rows[max(rows)], last = (low, high, shorten(f"{words} {line.text}", limits.TEXT_LENGTH)), line.number
    return rows


def _outside_the_rooms(key: Key, section: _Section) -> list[str]:
    """Its words, less the title, the settings and the table of wandering monsters."""
    lines = [line for line in section.lines if not read_setting(key, line.text)]
    title = section.title
    if _WANDERING.search(title) and not key.wandering:
        rows = max((_rows(lines, pattern) for pattern in _ROWS), key=len)
        key.wandering = list(rows.values())
        lines = [line for line in lines if line.number not in rows and not (rows and line.text.startswith("|"))]
    elif not (key.title or key.places):
        if not title and lines and len(lines[0].text) <= 80 and not lines[0].text.endswith((".", ":")):
            title = lines.pop(0).text
        key.title, title = inline_text(title), ""
    return [words for words in (title, *(words for _kind, words, _row in _paragraphs(lines))) if words]
