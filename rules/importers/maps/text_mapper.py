"""Text Mapper's hex maps, which Hex Describe reads too. An `include` holds only how things look, and is passed over."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

from rules.core import data, limits, nouns
from rules.core.parts import Model
from rules.core.refusal import Refusal
from rules.core.text import capital, quote
from rules.explore.maps.cells import Cell, hexes_around, hexes_between
from rules.explore.maps.draft import Draft, as_name, check_places, check_side, some
from rules.explore.maps.layout import ROCK, Layout, Place
from rules.explore.maps.terrain import symbols_by_word

_NUMBER = r"(?:-?[0-9]{2}-?[0-9]{2}(?:[0-9]{2})?|-?[0-9]{1,3}\.-?[0-9]{1,3}(?:\.[0-9]{1,2})?)"
_HEX = re.compile(rf'({_NUMBER})(?:\s+([a-z"“].*))?', re.IGNORECASE)
_PATH = re.compile(rf"({_NUMBER}(?:-{_NUMBER})+)\s+([\w-]+).*")
_PLACE = re.compile(r"(-?[0-9]+)\.(-?[0-9]+)(?:\.([0-9]+))?|(-?[0-9]{2})(-?[0-9]{2})([0-9]{2})?")
_LOOKS = re.compile(r"#|```|<|(?:include|other|text|label|glow|url|license|option)\b|\S+ (?:attributes|path|lib|xml) ")
_LABEL = re.compile(r'["“]([^"”|]*)[^"”]*["”]?')
_OF_A_DUNGEON = re.compile(r"\b(?:door|stair|archway)(?:-\w+)?-[nesw]\b")
_LONGEST_LINE = 2_000
_MOST_ROAD_HEXES = 20_000
_TURNED = "Text Mapper's columns are turned to make rows, so its north is north-west here. Its hex numbers still work."


class _Words(Model):
    terrain: dict[str, list[str]]
    settlements: list[str]
    sites: list[str]
    colours: dict[str, list[str]]
    decoration: str


@cache
def _words() -> _Words:
    return data.load("text-mapper.toml", _Words)["words"]


def is_text_mapper(lines: list[str]) -> bool:
    """A printed key may number its hexes in the same way, but goes on in sentences."""
    said = [line for line in (line.strip()[:_LONGEST_LINE] for line in lines) if line and not _LOOKS.match(line)]
    hexes = [found for line in said if (found := _HEX.fullmatch(line))]
    terse = [found for found in hexes if re.fullmatch(r"[\w\s-]*", _LABEL.sub("", found[2] or ""))]
    bare = sum((found[2] or "").islower() or '"' in found[0] or "“" in found[0] for found in terse)
    return bare > 0 and (bare + sum(bool(_PATH.fullmatch(line)) for line in said)) * 2 > len(said)


def read_text_mapper(lines: list[str]) -> Draft:
    hexes: dict[Cell, str] = {}
    roads: list[list[Cell]] = []
    undrawn: dict[str, None] = {}
    skipped = []
    for number, raw in enumerate(lines, 1):
        line = raw.strip()[:_LONGEST_LINE]
        if path := _PATH.fullmatch(line):
            if path[2] == "road":
                stops = re.findall(rf"({_NUMBER})(?:-|$)", path[1])
                roads.append([_axial(at) for stop in stops if (at := _coordinates(stop))])
            else:
                undrawn[as_name(path[2])] = None
        elif (found := _HEX.fullmatch(line)) and (at := _coordinates(found[1])):
            hexes[at] = f"{hexes.get(at, '')} {found[2] or ''}"[:_LONGEST_LINE]
        elif line and not _LOOKS.match(line):
            skipped.append(str(number))
    if not hexes:
        raise Refusal("That map has no hexes on its top level. Write one on each line: 0101 forest.")
    if any(_OF_A_DUNGEON.search(_LABEL.sub("", said)) for said in hexes.values()):
        raise Refusal(
            "That is a Text Mapper dungeon in squares, and I read only its hex maps. Load its numbered rooms as a key"
            " with no grid, or redraw it; /help maps shows how."
        )
    layout, unknown = _layout(hexes, roads)
    warnings = [
        _TURNED,
        f"Not drawn, and no help or bar to travel: {some(undrawn)}." if undrawn else "",
        f"Words that name no terrain I know: {some(map(quote, unknown))}. Alone, one is clear." if unknown else "",
        f"Left out, as another level or no hex: row {some(skipped)}." if skipped else "",
    ]
    return Draft("", "wilderness", layout, warnings=tuple(filter(None, warnings)))


def _coordinates(number: str) -> Cell | None:
    """None for a hex on a lower level."""
    found = _PLACE.fullmatch(number)
    x, y, *level = (int(part) for part in found.groups() if part) if found else (0, 0, 1)
    return None if any(level) else (x, y)


def _axial(at: Cell) -> Cell:
    """Its even columns hang half a hex low. Along these two axes, hexes in columns and in rows have the same sides."""
    return at[0], at[1] - (at[0] + 1) // 2


def _layout(hexes: dict[Cell, str], roads: list[list[Cell]]) -> tuple[Layout, list[str]]:
    axes = {at: _axial(at) for at in hexes}
    top = min(down for _across, down in axes.values())
    left = min(across + (down - top) // 2 for across, down in axes.values())

    def cell_of(axial: Cell) -> Cell:
        return axial[0] + (axial[1] - top) // 2 - left, axial[1] - top

    spots = {"{:02}{:02}".format(*at) if max(at) < 100 else "{}.{}".format(*at): at for at in sorted(hexes)}
    cells = {label: cell_of(axes[at]) for label, at in spots.items()}
    width, height = (max(axis) + 1 for axis in zip(*cells.values(), strict=True))
    check_side(width, "columns")
    check_side(height, "rows")
    symbols, key, unknown = dict[Cell, str](), dict[str, Place](), list[str]()
    for label, at in spots.items():
        symbols[cells[label]], place = _read_hex(hexes[at], unknown)
        if place:
            key[label] = place
    check_places(len(key))
    terrain = symbols_by_word()
    for cell in _paved([[cell_of(stop) for stop in road] for road in roads]):
        if symbols.get(cell, ROCK) not in (ROCK, terrain["town"]):
            symbols[cell] = terrain["road"]
    rows = ["".join(symbols.get((x, y), ROCK) for x in range(width)).rstrip(ROCK) for y in range(height)]
    return Layout(rows=rows, key=key, spots=cells), list(dict.fromkeys(unknown))


@lru_cache(maxsize=1_024)
def _ground(words: tuple[str, ...]) -> str:
    """Of several that are named, the first in the list wins, so that a wooded mountain is a mountain."""
    known = _words()
    pieces = {piece.rstrip("0123456789") for word in words for piece in re.split("[-_]", word)}
    pieces |= {nouns.singular(piece) for piece in pieces}
    by_icon = (name for name, theirs in known.terrain.items() if pieces.intersection([name, *theirs]))
    by_colour = (name for name, theirs in known.colours.items() if pieces.intersection(theirs))
    return next(by_icon, "") or next(by_colour, "")


def _read_hex(said: str, unknown: list[str]) -> tuple[str, Place | None]:
    known, label = _words(), _LABEL.search(said)
    words = _LABEL.sub(" ", said).lower().split()
    words = [word.removesuffix("_small_scale") for word in words]
    towns = [word for word in words if word.rpartition("_")[2] in known.settlements]
    sites = towns + [word for word in words if word.rpartition("_")[2] in known.sites]
    rest = [word for word in words if word not in sites and not re.fullmatch(known.decoration, word)]
    unknown += [word for word in rest if not _ground((word,))]
    symbol = symbols_by_word()["town" if towns else _ground((*rest, *sites)) or "clear"]
    name = as_name((label[1] if label else "") or (capital(re.sub("[-_]", " ", sites[0])) if sites else ""))
    return symbol, Place(name=name, notes=limits.text(", ".join(rest + sites), "a hex")) if name else None


def _paved(roads: list[list[Cell]]) -> Iterator[Cell]:
    stretches = [stretch for road in roads for stretch in pairwise(road)]
    length = sum(hexes_between(*stretch) for stretch in stretches)
    limits.room_for(0, _MOST_ROAD_HEXES, "hexes of road", "Take some out.", length)
    for cell, end in stretches:
        yield cell
        while cell != end:
            cell = min((hexes_between(near, end), near) for near in hexes_around(cell))[1]
            yield cell
