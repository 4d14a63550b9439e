"""Exhaustion: the party rests next turn, or fights at a penalty until it does."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from rules.characters.party import Character, CharacterLeft
from rules.clock.prompts import Memo, Result
from rules.clock.state import Clock, Downtime, Turn
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.parts import Part
from rules.core.text import strong

PENALTY = "-1 to hit and damage"


class Fatigue(Part, name="fatigue"):
    state: Literal["rested", "tired", "exhausted"] = "rested"
    # The turn of the last rest, and the turn on which the party last grew tired.
    rested_on: int = 0
    tired_on: int = 0
    # Characters who are exhausted whatever the party's state.
    spent: list[int] = Field(default_factory=list)


@dataclass
class Exhausting:
    """One character is worn out. A system with an exhaustion of its own applies that, and sets `handled`."""

    character: Character
    handled: bool = False


def penalty(game: Game, character: Character | None = None) -> int:
    """To hit and to damage. A tired party that fights is not resting, so it counts too."""
    held = game.part(Fatigue)
    return -1 if held.state != "rested" or (character and character.id in held.spent) else 0


def exhaust(game: Game, character: Character) -> None:
    if not emit(game, Exhausting(character)).handled:
        held = game.part(Fatigue)
        held.spent = sorted({*held.spent, character.id})
        game.tell(
            f"{character.name} is {strong('exhausted')}: {PENALTY} until the party rests.", offers=[rest_offer(game)]
        )


def rest_offer(game: Game) -> Offer:
    return Offer("turn.rest", "Rest", (game.part(Clock).stamp,))


def tire(game: Game, turn: Turn) -> Memo | None:
    held = game.part(Fatigue)
    if turn.resting:
        game.tell("The party is resting already, so it means nothing.")
        return None
    if held.state == "exhausted" or (held.state == "tired" and held.tired_on < turn.number):
        return None
    before: Memo = {"state": held.state}
    held.state, held.tired_on = "tired", turn.number
    game.tell(f"The party must rest next turn, or take {PENALTY}.")
    return before


def _refresh(game: Game, memo: Memo) -> None:
    game.part(Fatigue).state = Fatigue.model_validate(memo).state
    game.tell("No rest is needed yet.")


@on(Turn, order=10)
def _rest_or_suffer(game: Game, turn: Turn) -> None:
    held = game.part(Fatigue)
    if turn.resting:
        if held.state != "rested" or held.spent:
            game.tell("The party is rested.")
        held.state, held.rested_on, held.spent = "rested", turn.number, []
    elif held.state == "tired" and held.tired_on < turn.number:
        held.state = "exhausted"
        game.tell(f"The party presses on, {strong('exhausted')}: {PENALTY} until it rests.")


@on(Turn, order=90)
def _offer_rest(game: Game, _turn: Turn) -> None:
    if penalty(game) or game.part(Fatigue).spent:
        game.offer(rest_offer(game))


@on(Downtime)
def _recover(game: Game, _downtime: Downtime) -> None:
    game.put(Fatigue())


@on(CharacterLeft)
def _drop_exhaustion(game: Game, left: CharacterLeft) -> None:
    held = game.part(Fatigue)
    held.spent = [spent for spent in held.spent if spent != left.character.id]


Result("exhaustion", tire, _refresh, graced=True)
