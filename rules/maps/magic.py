"""What spells do on a map."""

from rules.characters import party
from rules.core.game import Game
from rules.core.hooks import on
from rules.creatures import conditions
from rules.creatures.creature import Creature
from rules.maps import doors
from rules.maps.pace import Pace
from rules.spells.landing import DoorSpell


@on(DoorSpell)
def _work_the_door(game: Game, spell: DoorSpell) -> None:
    caster = spell.caster.character or party.with_id(game, spell.caster.group.master)
    if caster:
        spell.played = (
            doors.unlock_at_hand(game, caster) if spell.opens else doors.hold_at_hand(game, caster, spell.until)
        )


@on(Pace)
def _hasten(game: Game, pace: Pace) -> None:
    if pace.character and (speed := conditions.speed(game, Creature(pace.character))) > 1:
        pace.squares, pace.why = pace.squares * speed, ", ".join(filter(None, (pace.why, "haste")))
