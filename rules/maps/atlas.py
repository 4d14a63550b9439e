"""A campaign's maps: loading them, choosing one, and going from one to another."""

from dataclasses import replace

from rules.clock import site
from rules.core import limits, names
from rules.core.actions import Button
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import quote, some_of, strong
from rules.core.vetting import Vetting, at_most, require
from rules.delve import lights
from rules.maps import chart, dangers, places
from rules.maps.board import SHOW_MAP, Board
from rules.maps.cells import Cell, name_of
from rules.maps.layout import Kind, Layout, Place
from rules.maps.reading import Draft
from rules.maps.samples import DUNGEON, WILDERNESS, samples
from rules.maps.state import Atlas, Journey, KnownMap, Mover, Progress
from rules.tables import shelf
from rules.tables.keeping import TableDeleted
from rules.tables.table import key_of

MAP_USE = Button[int]("map.use")


def loaded(game: Game) -> dict[str, KnownMap]:
    game.require_referee("list the maps")
    return {entry.name: entry for entry in game.part(Atlas).maps}


def usable(game: Game) -> list[str]:
    own = loaded(game)
    return [*own, *(name for name in samples() if not names.lookup(name, own))]


def load(game: Game, draft: Draft, name: str, level: int | None = None, *, at_the_table: bool = True) -> bool:
    """Loading under a name again replaces that map. Away from the table, the players see and hear nothing.

    Returns whether the table has a picture to see.
    """
    game.require_referee("load a map")
    atlas = game.part(Atlas)
    old = atlas.named(name := limits.name(name))
    level = draft.level if level is None else limits.within(level, 0, limits.LEVEL, "a dungeon level")
    draft, in_use = replace(draft, level=level), bool(old and old is atlas.in_use)
    if old and old.kind == draft.kind and game.part(Layout, old.id).rows == draft.layout.rows:
        entry, fate = old, "what was explored is kept"
        _rekey(game, old, draft)
    else:
        if in_use and not at_the_table:
            raise Refusal(f"The party is on {name}, whose grid this changes. Load it at the table, or rename it.")
        if old:
            _drop(game, old)
        entry, fate = _store(game, draft, name), "exploring starts afresh. /campaign undo brings it back"
    if known := names.lookup(name, {known.name: known for known in site.known_sites(game)}):
        known.level = known.level if level is None else level
        if old and old.encounters != draft.encounters:
            known.encounters = draft.encounters
    entry.level, entry.encounters = entry.level if level is None else level, draft.encounters
    shown = at_the_table and (in_use or not old or not atlas.in_use)
    if shown and entry is atlas.in_use:
        arrive(Board(game))
    elif shown:
        enter(game, entry, game.part(Progress, entry.id).left_at)
    elif not in_use:
        offer = MAP_USE.offer("Take the party there", entry.id)
        game.tell(f"{strong(name)} is stored. The party stays where it is.", secret=REFEREES, offers=[offer])
    if old:
        game.tell(f"This replaces the earlier {old.name}; {fate}.", secret=REFEREES)
    for warning in draft.warnings:
        game.tell(warning, secret=REFEREES)
    _tell_what_is_missing(game, draft)
    return shown


def _rekey(game: Game, entry: KnownMap, draft: Draft) -> None:
    """What has changed in a place is there to be fought, taken or sprung afresh."""
    earlier, progress = game.part(Layout, entry.id).key, game.part(Progress, entry.id)
    game.put(draft.layout, entry.id)
    changed = {label: dangers.changed(earlier.get(label, Place()), place) for label, place in draft.layout.key.items()}
    progress.done = [deed for deed in progress.done if deed.split()[0] not in changed.get(deed.split()[-1], ())]
    if entry is game.part(Atlas).in_use:
        board = Board(game)
        for label, place in draft.layout.key.items():
            if changed[label] and label in progress.met:
                game.tell(places.notes(label, place), secret=REFEREES, offers=places.offers(board, label))


def _store(game: Game, draft: Draft, name: str) -> KnownMap:
    maps = game.part(Atlas).maps
    limits.room_for(len(maps), limits.MAPS, "maps", "Delete one with /map delete.")
    entry = KnownMap(id=game.new_id(), name=name, kind=draft.kind, level=draft.level, encounters=draft.encounters)
    maps.append(entry)
    game.put(draft.layout, entry.id)
    return entry


def fetch(game: Game, name: str) -> KnownMap | None:
    """One of the campaign's maps, or a sample, which then becomes one."""
    if entry := game.part(Atlas).named(name):
        return entry
    sample = names.lookup(name, samples())
    return _store(game, sample, sample.name) if sample else None


def _tell_what_is_missing(game: Game, draft: Draft) -> None:
    if draft.encounters and not shelf.find(game, draft.encounters):
        missing = f"There is no table called {quote(draft.encounters)}."
        game.tell(missing, "Until you add it, encounters come from a starter table.", secret=REFEREES)
    if unknown := [quote(name) for name in dangers.unknown_foes(game, draft.layout)]:
        game.tell(f"The bestiary has no {some_of(unknown, 8)}.", "/monster add puts one in.", secret=REFEREES)


def use(game: Game, name: str) -> None:
    game.require_referee("choose the map")
    entry = fetch(game, name)
    if entry is None:
        raise names.unknown(name, usable(game), "map")
    if entry is game.part(Atlas).in_use:
        raise Refusal(f"{entry.name} is in use already.", SHOW_MAP)
    enter(game, entry, game.part(Progress, entry.id).left_at)


def use_stored(game: Game, map_id: int) -> None:
    entry = next((entry for entry in loaded(game).values() if entry.id == map_id), None)
    if entry is None:
        raise out_of_date("that map has been replaced or deleted. /map use has the others.")
    use(game, entry.name)


def try_sample(game: Game, kind: Kind) -> None:
    """One tap from a new campaign to something worth looking at, so a party in darkness is given a torch."""
    use(game, DUNGEON if kind == "dungeon" else WILDERNESS)
    if kind == "dungeon" and lights.is_dark(game):
        lights.light(game, "torch")


def enter(game: Game, entry: KnownMap, at: Cell | None, deed: str = "is in", level: int | None = None) -> Board:
    """Put the whole party on a map. `level` overrules that of a site which it has been in before."""
    atlas = game.part(Atlas)
    if atlas.in_use:
        game.part(Progress, atlas.current).left_at = atlas.party.at
    atlas.current, atlas.scouts, game.part(Journey).lost = entry.id, {}, None
    board = Board(game)
    atlas.party = Mover(at=at or board.layout.entrance, used=max(atlas.party.used, 0))
    is_new = not names.lookup(entry.name, {known.name: known for known in site.known_sites(game)})
    here = site.move_to(game, entry.name)
    if (level := entry.level if is_new else level) is not None:
        here.level = level
    if not board.count_seen():
        here.encounters = here.encounters or entry.encounters
    where = (f"Dungeon level {here.level} · " if board.is_dungeon else "") + f"at {name_of(atlas.party.at)}"
    game.tell(f"The party {deed} {strong(entry.name)}.", where, recap=True)
    arrive(board)
    return board


def arrive(board: Board) -> None:
    """The party has been set down somewhere, rather than walking there."""
    board.see([board.atlas.party.at])
    if board.is_dungeon:
        places.look_around(board)
    else:
        places.describe(board, chart.survey(board))
    board.restamp()


def delete(game: Game, name: str) -> None:
    game.require_referee("delete a map")
    entry = names.pick(name, loaded(game), "map", "/map list shows them.")
    _drop(game, entry)
    game.tell(f"{strong(entry.name)} is deleted. /campaign undo brings it back.", secret=REFEREES)


def _drop(game: Game, entry: KnownMap) -> None:
    atlas = game.part(Atlas)
    atlas.maps.remove(entry)
    game.drop(Layout, entry.id)
    game.drop(Progress, entry.id)
    if atlas.current == entry.id:
        atlas.current, atlas.scouts, atlas.stamp = 0, {}, game.new_id()


@on(TableDeleted)
def _name_its_maps(game: Game, deleted: TableDeleted) -> None:
    deleted.places += [entry.name for entry in game.part(Atlas).maps if key_of(entry.encounters) == deleted.key]


@on(Vetting)
def _vet(game: Game, vetting: Vetting) -> None:
    maps = game.part(Atlas).maps
    at_most(len(maps), limits.MAPS, "maps")
    require({str(entry.id) for entry in maps} <= set(game.keys(Layout)), "a map that has lost its layout")
    require(all(any(layout.rows) for layout in vetting.each(Layout).values()), "an empty map")
