"""Spells that work a map's doors."""

from rules.characters import party
from rules.core.game import Game
from rules.explore.maps import doors
from rules.fight.state import Combatant
from rules.spells.landing import work_a_door


@work_a_door.answer
def _work_the_door(game: Game, caster: Combatant, opens: bool, until: int | None) -> bool | None:
    if not (character := caster.character or party.with_id(game, caster.group.master)):
        return None
    return doors.unlock_at_hand(game, character) if opens else doors.hold_at_hand(game, character, until)
