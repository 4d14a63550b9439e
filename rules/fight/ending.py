"""Ending a fight, which takes one turn of the clock."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.clock import timers
from rules.clock.downtime import DowntimeActionSought
from rules.clock.state import Downtime
from rules.clock.turns import spend_turn
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, strong
from rules.fight import state
from rules.fight.state import Combatant, Fight

ROUNDS_A_TURN = 60


@dataclass
class FightEnded:
    """The fight is gone and its turn has been played, so a timer started now counts from the next."""

    combatants: list[Combatant]

    @property
    def defeated(self) -> list[Combatant]:
        """The foes that fell or were routed."""
        return [one for one in self.combatants if one.group.side == "foes" and (one.body.routed or not one.standing)]


def end(game: Game, stamp: int | None = None) -> None:
    game.require_referee("end a fight")
    fight = state.tapped(game, stamp, "fight")
    ended = _close(game, fight)
    spend_turn(game, "fighting")
    for effect in fight.effects:
        if effect.last_round > ROUNDS_A_TURN:
            timers.start(game, effect.name, (effect.last_round - 1) // ROUNDS_A_TURN)
    emit(game, ended)


def _close(game: Game, fight: Fight) -> FightEnded:
    everyone = [one for group in (*fight.groups, *fight.departed) for one in state.members(game, group)]
    game.drop(Fight)
    begun = fight.phase == "resolving" and (not fight.by_side or any(group.plan.acted for group in fight.groups))
    rounds = max(fight.round - (not begun and not any(one.body.attacked for one in everyone)), 1)
    foes = [one for one in everyone if one.group.side == "foes"]
    tallies = {
        "Foes down": _tally(one for one in foes if not one.standing),
        "Routed": _tally(one for one in everyone if one.standing and one.body.routed),
        "Foes still standing": _tally(one for one in foes if one.standing and not one.body.routed),
        "The party's fallen": _tally(one for one in everyone if one.group.side == "party" and not one.standing),
    }
    lines = [f"{label}: {who}." for label, who in tallies.items() if who]
    lines += ["Nobody fell."] if all(one.standing for one in everyone) else []
    game.tell("\n".join([f"{strong('The fight is over')} after {counted(rounds, 'round')}.", *lines]), recap=True)
    return FightEnded(everyone)


def _tally(some: Iterable[Combatant]) -> str:
    kinds = Counter(one.group.monster.name if one.group.monster else one.name for one in some)
    return listed(f"{name} × {count}" if count > 1 else name for name, count in kinds.items())


@on(Downtime, order=5)
def _end_with_the_delve(game: Game, _downtime: Downtime) -> None:
    if fight := state.running(game):
        emit(game, _close(game, fight))


@on(DowntimeActionSought)
def _too_busy(game: Game, _sought: DowntimeActionSought) -> None:
    if state.running(game):
        raise Refusal("That is a downtime action, and cannot be taken in a fight. /turn downtime ends the delve.")
