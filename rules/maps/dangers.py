"""What the key says of a place's monsters and its trap, played by the referee's taps."""

import re

from rules.characters import health, party
from rules.characters.abilities import ABILITIES
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import capital, quote, shorten
from rules.encounters.encounters import Wanderer
from rules.fight import bestiary, meeting, roster, state
from rules.maps.board import Board
from rules.maps.layout import Place
from rules.saves import calls
from rules.saves.dangers import category_of, mentions
from rules.saves.rolls import Save

_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?"
_BETWEEN_KINDS = re.compile(r"(?:[;,](?: and)?| and(?= (?:an?\b|[0-9])))(?![^(]*\))", re.IGNORECASE)
_COUNTED = re.compile(rf"(?:({_DICE}|[0-9]{{1,3}}) (?:[x×] )?|an? )?(.+?)\.?", re.IGNORECASE)
_SAVE = re.compile(r"\bsav(?:es?|ing)\b", re.IGNORECASE)
_HD = re.compile(r"\b([0-9]{1,2}) ?HD\b|\bHD ?([0-9]{1,2})\b", re.IGNORECASE)
_DAMAGE = re.compile(rf"\b{_DICE}\b(?![+-]| (?:rounds?|turns?|hours?|days?|weeks?|feet|ft)\b)", re.IGNORECASE)
_MENU_CHOICES = 25


def changed(before: Place, after: Place) -> set[str]:
    """The deeds that a new key lets the referee do again."""
    deeds = {"fight": "monsters", "loot": "treasure", "save": "trap", "hurt": "trap"}
    return {deed for deed, field in deeds.items() if getattr(before, field) != getattr(after, field)}


def fight_offers(board: Board, label: str) -> list[Offer]:
    monsters = board.layout.key[label].monsters
    if not monsters or f"fight {label}" in board.progress.done:
        return []
    return [Offer("map.fight", f"Fight: {shorten(monsters, 25)}", (board.entry.id, label), "danger")]


def trap_offers(board: Board, label: str) -> list[Offer]:
    trap, where, offers = board.layout.key[label].trap, (board.entry.id, label), []
    if _SAVE.search(trap):
        offers.append(Offer("map.save", "Call the save", where, "main"))
    victims = tuple((str(one.id), one.name) for one in party.present(board.game))[:_MENU_CHOICES]
    if victims and (damage := _DAMAGE.search(trap)):
        offers.append(Offer("map.hurt", f"{damage[0]} damage to…", where, choices=victims))
    return offers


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
        roster.start(game)
    for piece in _BETWEEN_KINDS.split(place.monsters):
        if found := _COUNTED.fullmatch(piece.strip()):
            monster = meeting.monster_of(game, Wanderer(name=capital(found[2])))
            if monster is None:
                raise Refusal(f"The bestiary has no {quote(found[2])}. Add it with /monster add, and tap again.")
            roster.add_monsters(game, monster, bestiary.roll_number(game, found[1] or ""))


def call_save(game: Game, map_id: int, label: str) -> calls.Call:
    """Where the key names no ability or category, the players pick one on the call."""
    game.require_referee("call for a save")
    trap = once(game, map_id, label, "save", "that save has been called. /save call calls another.").trap
    terms = _SAVE.split(trap, maxsplit=1)[-1]
    ability, hd = next((one for one in ABILITIES if mentions(terms, one)), None), _HD.search(terms)
    category = None if ability else category_of(terms)
    return calls.call(game, Save(against="the trap", ability=ability, category=category, hd=hd and (hd[1] or hd[2])))


def hurt(game: Game, map_id: int, label: str, victim: int) -> None:
    game.require_referee("deal a trap's damage")
    trap = once(game, map_id, label, f"hurt {victim}", "that damage has been dealt. /character damage deals more.").trap
    damage, character = _DAMAGE.search(trap), party.with_id(game, victim)
    if damage is None or character is None:
        raise out_of_date("that character has left, or the key has changed.")
    health.damage(game, damage[0], None, character.name)
