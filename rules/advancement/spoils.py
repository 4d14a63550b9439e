"""Experience for the foes that fell or fled, as in B/X. The referee gives it with a tap, or lets it go."""

from functools import cache

from pydantic import Field

from rules.advancement import experience
from rules.characters import party
from rules.core import data
from rules.core.actions import Button
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.refusal import out_of_date
from rules.creatures.hit_dice import HitDice
from rules.fight.ending import FightEnded
from rules.fight.monsters import Monster

FIGHT_XP = Button[int]("fight.xp", "fights")

_AWARDS_KEPT = 100


class Worth(Model):
    """For monsters of `hd` or more, where a half stands for any plus."""

    hd: float
    base: int
    star: int
    each_die_more: int = 0


class Spoils(Part, name="spoils", scope="party"):
    """The latest award that is on offer, and the earlier ones by id."""

    id: int = 0
    xp: int = 0
    earlier: dict[int, int] = Field(default_factory=dict)

    @property
    def waiting(self) -> dict[int, int]:
        return self.earlier | ({self.id: self.xp} if self.id else {})


@cache
def _table() -> list[Worth]:
    return list(data.load("monster-xp.toml", Worth).values())


def worth(hd: HitDice) -> int:
    rank = max(hd.dice + (hd.plus > 0) / 2 - (hd.dice == 1 and hd.plus < 0), 0)
    row = max((row for row in _table() if row.hd <= rank), key=lambda row: row.hd)
    more = row.each_die_more * int(rank - row.hd)
    return row.base + more + hd.stars * (row.star + more)


def worth_of(monster: Monster) -> int:
    return worth(monster.hit_dice) if monster.xp is None else monster.xp


@on(FightEnded)
def _offer_experience(game: Game, ended: FightEnded) -> None:
    xp = sum(worth_of(one.group.monster) for one in ended.defeated if one.group.monster)
    if 0 < len(party.present(game)) <= xp:
        earlier = dict(list(game.part(Spoils).waiting.items())[-_AWARDS_KEPT:])
        game.put(spoils := Spoils(id=game.new_id(), xp=min(xp, experience.MOST_AT_ONCE), earlier=earlier))
        game.offer(FIGHT_XP.offer(f"Award {spoils.xp:,} XP", spoils.id))


def award(game: Game, spoils_id: int) -> None:
    game.require_referee("award experience")
    waiting = game.part(Spoils).waiting
    if spoils_id not in waiting:
        raise out_of_date("that experience has been given, or has lapsed. /character xp gives any amount.")
    xp = waiting.pop(spoils_id)
    game.put(Spoils(earlier=waiting))
    experience.award(game, xp)
