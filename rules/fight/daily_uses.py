"""A monster that outlives a fight, and is met again that day, has only the breaths that it had left."""

from pydantic import Field

from rules.clock.state import TURNS_A_DAY, Clock
from rules.core import limits, names
from rules.core.actions import Button
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.refusal import out_of_date
from rules.core.text import listed
from rules.fight import power_use, state
from rules.fight.ending import FightEnded
from rules.fight.state import Group

FIGHT_FRESH = Button[int]("fight.fresh", "fights")


class Survivor(Model):
    # Its kind's folded name.
    kind: str
    day: int
    used: dict[str, int]


class Survivors(Part, name="survivors", scope="party"):
    spent: list[Survivor] = Field(default_factory=list, max_length=limits.COMBATANTS)


def _today(game: Game) -> int:
    return game.part(Clock).elapsed // TURNS_A_DAY


@on(FightEnded)
def _remember(game: Game, ended: FightEnded) -> None:
    spent = [
        Survivor(kind=names.fold(one.group.monster.kind), day=_today(game), used=used)
        for one in ended.combatants
        if one.standing and one.group.monster and not one.group.lair and (used := _counted_uses(one))
    ]
    if spent:
        held = game.part(Survivors)
        held.spent = [*(one for one in held.spent if one.day == _today(game)), *spent][-limits.COMBATANTS :]


def _counted_uses(who: state.Combatant) -> dict[str, int]:
    counted = {power.name for power in power_use.powers_of(who, "act") if power.uses}
    return {name: times for name, times in who.body.used.items() if name in counted}


def recall(game: Game, group: Group) -> None:
    """Those of a group that has just come in are taken for the day's survivors of their kind."""
    if not (group.monster and (held := game.find(Survivors))):
        return
    alike = [one for one in held.spent if (one.kind, one.day) == (names.fold(group.monster.kind), _today(game))]
    for body, survivor in zip(group.bodies, alike, strict=False):
        held.spent.remove(survivor)
        body.used = survivor.used
        game.tell(
            f"{body.name} was met earlier today, and has used: "
            f"{listed(f'{name} × {times}' for name, times in body.used.items())}.",
            secret=REFEREES,
            offers=[FIGHT_FRESH.offer(f"{body.name} is another", body.id)],
        )


def take_for_another(game: Game, body_id: int) -> None:
    game.require_referee("rule on a monster's powers")
    who = state.with_id(game, body_id)
    if not (who and who.body.used):
        raise out_of_date("that monster has left the fight, or has used no power.")
    who.body.used = {}
    game.tell(f"{who.name} has all its powers.", secret=REFEREES)
