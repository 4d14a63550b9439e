"""The referee's damage and healing in a fight, and what a fall there allows."""

from rules.characters.health import DamageKind
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.creatures import health
from rules.creatures.health import Fell
from rules.fight import finding, state


@on(Fell, Stage.FIRST)
def _allow_a_last_blow(game: Game, fell: Fell) -> None:
    if not (who := state.with_id(game, fell.who.id)):
        return
    fight = state.current(game)
    equals = [group for group in fight.groups if group.plan.acting and group is not who.group]
    if fight.by_side:
        equals = [group for group in equals if group.side != who.group.side]
    who.body.last_blow = who.group.plan.acting and bool(equals) and not who.body.attacked


def damage(game: Game, target: str, amount: str, kind: DamageKind | None = None, each: bool = False) -> None:
    """With `each`, one roll lands on everyone who stands in the named group."""
    game.require_referee("deal damage outright")
    struck = [one for one in finding.find_all(game, target) if one.standing]
    finding.require_standing(finding.find(game, target))
    rolled = health.roll_hp_amount(game, amount)
    for index, one in enumerate(struck if each else [finding.find(game, target)]):
        health.harm(game, one, rolled.total, kind, "" if index else rolled.working)


def heal(game: Game, target: str, amount: str) -> None:
    game.require_referee("heal a combatant")
    who, rolled = finding.find(game, target), health.roll_hp_amount(game, amount)
    health.heal(game, who, rolled.total, rolled.working)
