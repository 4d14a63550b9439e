"""What the key says of a place's monsters and its trap, played by the referee's taps."""

from dataclasses import dataclass, field

from rules.characters import party
from rules.core.actions import Button, Menu
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import quote, shorten
from rules.effects import interpreter
from rules.effects.vocabulary import CallSave, Damage, Scene
from rules.encounters.encounters import Wanderer
from rules.encounters.reactions import TALK
from rules.fight import bestiary, meeting, roster, state
from rules.maps import springing
from rules.maps.board import Board
from rules.maps.layout import Layout, Place
from rules.saves import calls

MAP_FIGHT = Button[int, str]("map.fight", "fights")
MAP_FLEE = Button[int, str]("map.flee", "fights")
MAP_SAVE = Button[int, str]("map.save", "saves")
MAP_HURT = Menu[int, str, int]("map.hurt", "hit-points")

_MENU_CHOICES = 25


@dataclass
class DangerFound:
    """The party has come upon a key's monsters, or its trap. Another rule set adds the buttons that play it there."""

    is_trap: bool = False
    offers: list[Offer] = field(default_factory=list)


def changed(before: Place, after: Place) -> set[str]:
    """The deeds that a new key lets the referee do again."""
    deeds = {"fight": "monsters", "loot": "treasure", "save": "trap", "hurt": "trap"}
    return {deed for deed, part in deeds.items() if getattr(before, part) != getattr(after, part)}


def fight_offers(board: Board, label: str) -> list[Offer]:
    monsters = board.layout.key[label].monsters
    if not monsters or f"fight {label}" in board.progress.done:
        return []
    return [
        MAP_FIGHT.offer(f"Fight: {shorten(monsters, 25)}", board.entry.id, label, style="danger"),
        TALK,
        MAP_FLEE.offer("Flee", board.entry.id, label),
        *emit(board.game, DangerFound()).offers,
    ]


def trap_offers(board: Board, label: str) -> list[Offer]:
    where, offers = (board.entry.id, label), []
    victims = [(one.id, one.name) for one in springing.likely_victims(board, label)][:_MENU_CHOICES]
    for effect in board.layout.key[label].effects:
        if isinstance(effect, CallSave):
            offers.append(MAP_SAVE.offer("Call the save", *where, style="main"))
        elif isinstance(effect, Damage) and victims:
            offers.append(MAP_HURT.offer(f"{effect.amount} damage to…", *where, choices=victims))
    return [*offers, *emit(board.game, DangerFound(is_trap=True)).offers]


def once(game: Game, map_id: int, label: str, deed: str, done: str) -> Place:
    """The place, for something that a button does there only once."""
    board = Board(game)
    if board.entry.id != map_id or label not in board.layout.key:
        raise out_of_date("the party has left that map.")
    if f"{deed} {label}" in board.progress.done:
        raise out_of_date(done)
    board.progress.done.append(f"{deed} {label}")
    return board.layout.key[label]


def fight(game: Game, map_id: int, label: str) -> None:
    """They join a fight that is already running."""
    game.require_referee("start a fight")
    place = once(game, map_id, label, "fight", "those monsters have been fought. /initiative add brings in more.")
    if not state.running(game):
        roster.start(game).place = map_id, label
    for number, name in place.foes:
        monster = meeting.monster_of(game, Wanderer(name=name))
        if monster is None:
            raise Refusal(f"The bestiary has no {quote(name.lower())}. Add it with /monster add, and tap again.")
        roster.add_monsters(game, monster, bestiary.roll_number(game, number))


def unknown_foes(game: Game, layout: Layout) -> list[str]:
    named = dict.fromkeys(name for place in layout.key.values() for _number, name in place.foes)
    return [name for name in named if not meeting.monster_of(game, Wanderer(name=name))]


def call_save(game: Game, map_id: int, label: str) -> calls.Call:
    game.require_referee("call for a save")
    place = once(game, map_id, label, "save", "that save has been called. /save call calls another.")
    for effect in place.effects:
        if isinstance(effect, CallSave):
            return calls.call(game, effect, springing.caught_by(Board(game), label) or None)
    raise out_of_date("the key has changed.")


def hurt(game: Game, map_id: int, label: str, victim: int) -> None:
    game.require_referee("deal a trap's damage")
    place = once(game, map_id, label, f"hurt {victim}", "that damage has been dealt. /character damage deals more.")
    damage = [effect for effect in place.effects if isinstance(effect, Damage)]
    if not (damage and party.with_id(game, victim)):
        raise out_of_date("that character has left, or the key has changed.")
    interpreter.run(game, damage, Scene(targets=[victim]))
