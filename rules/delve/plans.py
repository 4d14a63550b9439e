"""For play by post: what each character means to do next turn."""

from pydantic import Field

from rules.characters import party
from rules.characters.party import ByCharacter, Character
from rules.clock.state import Turn, next_turn_offer
from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.core.parts import Part
from rules.core.refusal import Refusal
from rules.core.text import listed


class Plans(Part, name="plans", scope="delve"):
    by_character: ByCharacter[str] = Field(default_factory=dict)


def planned(game: Game) -> list[tuple[Character, str]]:
    plans = game.part(Plans).by_character
    return [(one, plans[one.id]) for one in party.everyone(game) if one.id in plans and not one.away] if plans else []


def plan(game: Game, action: str, name: str | None = None) -> None:
    character = party.controlled(game, name)
    if character.away:
        raise Refusal(f"{character.name} is away. /character away brings them back.")
    plans = game.part(Plans).by_character
    plans[character.id] = limits.name(action, "that plan", limits.TEXT_LENGTH)
    waiting = [other.name for other in party.present(game) if other.id not in plans]
    game.tell(
        f"{character.name} plans: {plans[character.id]}",
        f"No plan yet from {listed(waiting)}" if waiting else "Everyone has a plan",
        offers=[] if waiting else [next_turn_offer(game)],
    )


@on(Turn, Stage.FIRST)
def _carry_out(game: Game, _turn: Turn) -> None:
    for character, action in planned(game):
        game.tell(f"{character.name}: {action}")
    game.part(Plans).by_character.clear()
