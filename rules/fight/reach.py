"""Whom a foe can get at: the marching order's front rank, or its rear if the party is met from behind."""

from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.delve import marching
from rules.fight import state
from rules.fight.numbers import numbers
from rules.fight.state import Combatant


def exposed(game: Game, striker: Combatant, ours: list[Combatant]) -> list[Combatant]:
    """A missile reaches any of them. An ally has no rank, and is always in the thick of it."""
    routine = numbers(game, striker).routine or []
    if not marching.is_set(game) or (routine and all(weapon.use == "missile" for weapon in routine)):
        return ours
    ranks = marching.in_ranks(game, [one.character for one in ours if one.character])
    nearest = ranks[-1 if state.current(game).from_behind else 0] if ranks else []
    by_id = {one.id: one for one in ours}
    return [*(by_id[one.id] for one in nearest), *(one for one in ours if not one.character)]


def meet_from_behind(game: Game, behind: bool, stamp: int | None = None) -> None:
    game.require_referee("say where the foes are")
    fight = state.tapped(game, stamp, "fight")
    if not marching.is_set(game):
        raise Refusal("The party has no marching order, and so no rear. Set one with /party order.")
    fight.from_behind = behind
    game.tell(f"The foes are at the party's {strong('rear' if behind else 'front')}.")
