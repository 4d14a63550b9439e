"""For play by post: what each character means to do next turn."""

from pydantic import Field

from rules.characters import party
from rules.characters.party import ByCharacter, Character, CharacterIds
from rules.clock.state import Turn, next_turn_offer
from rules.core import limits
from rules.core.events import Secret
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.core.parts import Part
from rules.core.refusal import Refusal
from rules.core.text import listed


class Plans(Part, name="plans", scope="delve"):
    by_character: ByCharacter[str] = Field(default_factory=dict)
    secret: CharacterIds = Field(default_factory=list)


def planned(game: Game) -> list[tuple[Character, str]]:
    plans = held.by_character if (held := game.find(Plans)) else {}
    return [(one, plans[one.id]) for one in party.everyone(game) if one.id in plans and not one.away] if plans else []


def audience(game: Game, character: Character, *, quiet: bool = False) -> Secret | None:
    return Secret(users=(character.owner,), quiet=quiet) if character.id in game.part(Plans).secret else None


def plan(game: Game, action: str, name: str | None = None, secret: bool = False) -> None:
    character = party.controlled(game, name)
    if character.away:
        raise Refusal(f"{character.name} is away. /character away brings them back.")
    plans = game.part(Plans).by_character
    plans[character.id] = limits.name(action, "that plan", limits.TEXT_LENGTH)
    hidden = game.part(Plans).secret
    hidden[:] = [other for other in hidden if other != character.id] + ([character.id] if secret else [])
    said = f"{character.name} plans: {plans[character.id]}"
    if secret:
        game.tell(said, secret=audience(game, character, quiet=True))
    waiting = [other.name for other in party.present(game) if other.id not in plans]
    game.tell(
        f"{character.name} has a plan." if secret else said,
        f"No plan yet from {listed(waiting)}" if waiting else "Everyone has a plan",
        offers=[] if waiting else [next_turn_offer(game)],
    )


@on(Turn, Stage.FIRST)
def _carry_out(game: Game, _turn: Turn) -> None:
    for character, action in planned(game):
        game.tell(f"{character.name}: {action}", secret=audience(game, character))
    game.drop(Plans)
