"""Gaining and losing conditions."""

from collections.abc import Iterable
from typing import get_args

from rules.characters import party
from rules.characters.health import HitPointsChanged, set_hp
from rules.characters.party import Character
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import listed, strong
from rules.delve.fatigue import Exhausting
from rules.items.inventory import Ate
from rules.items.objects.body import Mended
from rules.torchbearer.journey import NEW_CHARACTER, Journey, plays_torchbearer, require_play
from rules.torchbearer.sheets import Condition, sheet_of

CONDITIONS: tuple[Condition, ...] = get_args(Condition)
GRIND_ORDER = CONDITIONS[1:]
EAT = Offer("tb.eat", "Eat a ration")

_EFFECTS: dict[Condition, str] = {
    "fresh": "+1D to every test",
    "hungry": "-1 to the team's disposition",
    "exhausted": "+1 Ob, and -1 to the team's disposition",
    "angry": "No wises, and no help from traits",
    "sick": "-1D, and no advancement",
    "injured": "-1D",
    "afraid": "No helping, and no Beginner's Luck",
    "dead": "",
}
_DEADLY_IN_WINTER = ("exhausted", "sick", "injured")


def holds(game: Game, character: Character | int, condition: Condition) -> bool:
    return condition in sheet_of(game, character).conditions


def next_for(game: Game, character: Character) -> Condition:
    return next((condition for condition in GRIND_ORDER if not holds(game, character, condition)), "dead")


def require_present(game: Game, character: Character) -> None:
    if not character.standing:
        state = "dead" if holds(game, character, "dead") else "down"
        raise Refusal(f"{character.name} is {state}, and can neither test nor help.")
    if character.away:
        raise Refusal(f"{character.name} is away. /character away brings them back.")


def actor(game: Game, name: str | int | None) -> Character:
    """The caller's character, fit to do something."""
    require_play(game)
    if name is None and party.active(game) is None and not game.is_referee:
        raise Refusal("You have no character here yet. Make one first.", NEW_CHARACTER)
    character = party.controlled(game, name)
    require_present(game, character)
    return character


def give(game: Game, characters: Iterable[Character], condition: Condition) -> None:
    struck = list(characters)
    for character in struck:
        sheet = sheet_of(game, character)
        held = {*sheet.conditions} - {"fresh"} | {condition}
        sheet.conditions = [each for each in CONDITIONS if each in held]
    who = f"{listed(character.name for character in struck)} {'is' if len(struck) == 1 else 'are'}"
    offers = [EAT] if condition == "hungry" else []
    game.tell(f"{who} {strong(condition)}.", _EFFECTS[condition], offers=offers, recap=condition == "dead")
    if condition in _DEADLY_IN_WINTER and game.part(Journey).winter:
        game.tell("", "Referee: in winter this can kill outright. If it does, use /torchbearer condition dead")
    for character in struck if condition == "dead" else ():
        set_hp(game, character, 0)


def lift(game: Game, character: Character, condition: Condition) -> None:
    sheet = sheet_of(game, character)
    sheet.conditions = [held for held in sheet.conditions if held != condition]
    sheet.lingering = [held for held in sheet.lingering if held != condition]
    game.tell(f"{character.name} is no longer {strong(condition)}.", recap=condition == "dead")
    if condition == "dead" and not character.standing:
        set_hp(game, character, character.max_hp)


def rule(game: Game, condition: Condition, name: str | int | None = None, *, remove: bool = False) -> None:
    """The referee gives or lifts a condition. With no name it is the whole party's."""
    require_play(game)
    game.require_referee("give or lift a condition")
    if name is None and condition == "dead":
        raise Refusal("Say who, in the character option.")
    named = party.present(game) if name is None else [party.named(game, name)]
    changed = [character for character in named if holds(game, character, condition) == remove]
    if not changed:
        who = "Nobody present is" if name is None else f"{named[0].name} is {'not' if remove else 'already'}"
        raise Refusal(f"{who} {'yet to be ' * (name is None and not remove)}{condition}.")
    if remove:
        for character in changed:
            lift(game, character, condition)
        return
    for character in changed if condition == "fresh" else ():
        if held := sheet_of(game, character).conditions:
            raise Refusal(f"{character.name} cannot be fresh while {listed(held)}. Lift that first.")
    give(game, changed, condition)


def condition_offer(game: Game, character: Character) -> list[Offer]:
    """A menu for the referee, after a failure."""
    choices = tuple((each, each.capitalize()) for each in GRIND_ORDER[:-1] if not holds(game, character, each))
    return (
        [Offer("tb.condition", f"Referee: a condition for {character.name}", (character.id,), choices=choices)]
        if choices
        else []
    )


@on(Exhausting)
def _exhaust(game: Game, exhausting: Exhausting) -> None:
    if plays_torchbearer(game):
        exhausting.handled = True
        if not holds(game, exhausting.character, "exhausted"):
            give(game, [exhausting.character], "exhausted")


@on(Ate)
def _eat(game: Game, ate: Ate) -> None:
    if holds(game, ate.character, "hungry"):
        lift(game, ate.character, "hungry")


@on(Mended)
def _mend(game: Game, mended: Mended) -> None:
    if holds(game, mended.character, "injured"):
        lift(game, mended.character, "injured")


@on(HitPointsChanged)
def _come_back(game: Game, changed: HitPointsChanged) -> None:
    if changed.rose and holds(game, changed.character, "dead"):
        lift(game, changed.character, "dead")
