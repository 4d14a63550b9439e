"""The conflict under way. Everything here is public; the scripts are kept apart."""

from typing import Literal

from pydantic import Field

from rules.characters import party
from rules.core.game import Game
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal, out_of_date
from rules.games.torchbearer.conflict.actions import Action
from rules.games.torchbearer.conflict.kinds import Kind
from rules.games.torchbearer.contests import Source

Side = Literal["party", "foes"]
SIDES: tuple[Side, ...] = ("party", "foes")

MOST_MEMBERS = 20
MOST_DISPOSITION = 999


class Member(Model):
    # A character's id, or a foe's number.
    key: int
    name: str
    hp: int = 0
    share: int = 0
    disarmed: bool = False
    acted: int = 0
    # The abilities already marked for advancement in this conflict.
    learnt: list[str] = Field(default_factory=list)
    # The dice and successes from gear that each action last had, which it keeps until changed.
    gear: dict[Action, tuple[int, int]] = Field(default_factory=dict)


class Team(Model):
    name: str
    members: list[Member]
    might: int
    # As rolled; 0 until then.
    disposition: int = 0
    # What maneuvers have done to its next action, and a margin of its own that it has yet to spend.
    next_dice: list[Source] = Field(default_factory=list)
    unspent: int = 0

    @property
    def hp(self) -> int:
        return sum(member.hp for member in self.members)

    @property
    def standing(self) -> list[Member]:
        return [member for member in self.members if member.hp]

    def member(self, key: int) -> Member | None:
        return next((member for member in self.members if member.key == key), None)


class Play(Model):
    action: Action
    actor: int


class Conflict(Part, name="conflict", scope="party"):
    kind: Kind
    party: Team
    foes: Team
    nature: int
    # The dice behind the foes' disposition, if it was rolled.
    foes_rolled: str = ""
    captain: int
    instinct: bool = False
    round: int = 1
    # Pairs revealed in this round, and the last of them.
    revealed: int = 0
    pair: dict[Side, Play] = Field(default_factory=dict)
    # The test that it waits on.
    contest: int = 0
    # Name this round and this pair, so that a button made for an earlier one can be told apart.
    round_stamp: int
    stamp: int

    def team(self, side: Side) -> Team:
        return self.party if side == "party" else self.foes


def opposite(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def current(game: Game) -> Conflict:
    conflict = game.find(Conflict)
    if conflict is None:
        game.ruleset.require("torchbearer")
        raise Refusal("No conflict is under way. A referee begins one with /conflict start.")
    return conflict


def at_stamp(game: Game, stamp: int | None) -> Conflict:
    conflict = current(game) if stamp is None else game.find(Conflict)
    if conflict is None or stamp not in (None, conflict.stamp):
        raise out_of_date("the conflict has moved on. /conflict status shows where it stands.")
    return conflict


def users_on(game: Game, conflict: Conflict, side: Side) -> list[int]:
    """A referee is on the party's side only if another runs the foes, or if nobody else plays at all."""
    owners = {one.owner for one in party.everyone(game) if conflict.party.member(one.id)}
    referees = set(game.campaign.referees)
    if side == "foes":
        return sorted(referees - owners or referees)
    return sorted(owners if referees - owners else owners - referees or owners)
