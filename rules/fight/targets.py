"""Who can be aimed at. Attacks, powers, parting blows, standing orders and spells all ask here."""

from rules.characters import party
from rules.core.game import Game
from rules.creatures import conditions, creature
from rules.fight import blows, order, reach, state
from rules.fight.state import Combatant


def at_hand(game: Game) -> list[Combatant]:
    """Return those in the fight, and whoever else is here: the dead, latecomers, and a genie between fights."""
    fighting = state.combatants(game)
    ids = {one.id for one in fighting}
    characters = (one for one in party.living_first(game) if one.id not in ids and not (one.away or one.left_at))
    others = (one for one in creature.others_about(game) if isinstance(one, Combatant) and one.id not in ids)
    here = (one for one in fighting if one.body.routed != "fled")
    return [*here, *(state.combatant_of(game, one) for one in characters), *others]


def opponents(game: Game, who: Combatant) -> list[Combatant]:
    """Return those who stand and fight on the other side."""
    opposed = (one for one in state.combatants(game) if one.group.side != who.group.side)
    return [one for one in opposed if one.standing and one.body.routed != "fled" and not order.is_kept_out(game, one)]


def targets(game: Game, who: Combatant) -> list[Combatant]:
    """Return the opponents whom nothing forbids it to attack."""
    return [one for one in opponents(game, who) if not blows.barred(game, who, one)]


def within_reach(game: Game, who: Combatant, among: list[Combatant]) -> list[Combatant]:
    """Return those of them whom it might pick for itself: the nearest that it can see."""
    return reach.exposed(game, who, [one for one in among if not _is_overlooked(game, one)])


def _is_overlooked(game: Game, who: Combatant) -> bool:
    return any(one.kind.overlooked for one in conditions.of(game, who))


def any_of(game: Game, some: list[Combatant]) -> Combatant:
    return some[game.dice(len(some)) - 1 if len(some) > 1 else 0]
