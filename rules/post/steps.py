"""Who is awaited now. Pings, nudges and deadlines all ask here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.characters import party
from rules.characters.party import Character
from rules.clock.state import Clock, next_turn_offer
from rules.conflict import scripts
from rules.conflict.state import Conflict, users_on
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import Stage, emit, on
from rules.delve import plans
from rules.fight import order, state
from rules.flight import chase
from rules.maps import movers
from rules.maps.board import SHOW_MAP
from rules.maps.state import Atlas, is_on
from rules.post import orders
from rules.saves import calls
from rules.torchbearer import contests


@dataclass
class Step:
    """Something that the game waits for. Each person is pinged once for one `key`."""

    key: str
    # To follow "to".
    deed: str
    # Each user, with those of theirs who have yet to act.
    players: dict[int, list[str]] = field(default_factory=dict)
    # The referee has a part in it too. A step with no players is always theirs.
    referee: bool = False
    offers: Sequence[Offer] = ()
    # What the bot plays for the silent. Without it, a missed deadline leaves the step to the referee.
    lapse: Callable[[Game], None] | None = None
    # A new one begins the deadline again, and pings nobody.
    progress: int = 0
    # Play has not begun, so only a nudge pings.
    idle: bool = False


@dataclass
class Awaiting:
    """A query: listeners add what the game waits for, and tell nothing. The first step is the one in hand."""

    steps: list[Step] = field(default_factory=list)


def current(game: Game) -> Step:
    return emit(game, Awaiting()).steps[0]


def _players_of(characters: Iterable[Character]) -> dict[int, list[str]]:
    players: dict[int, list[str]] = {}
    for character in characters:
        players.setdefault(character.owner, []).append(character.name)
    return players


@on(Awaiting, Stage.FIRST)
def _saves(game: Game, awaiting: Awaiting) -> None:
    """A referee who has moved the game on has passed over their own call, but never one that the rules made."""
    fight = state.running(game)
    since = max(game.part(Clock).stamp, fight.step_stamp if fight else 0)
    made = [one for one in game.part(calls.Calls).calls if (one.by_the_rules or one.id > since)]
    if made := [one for one in made if calls.awaited(game, one)]:
        owing = {one.id: one for call in made for one in calls.awaited(game, call)}
        decided = [call for call in made if call.save.decided]
        awaiting.steps.append(
            Step(
                f"save {made[-1].id}",
                f"save against {named}" if len(made) == 1 and (named := made[0].save.against) else "save",
                _players_of(owing.values()),
                offers=calls.offers(made[-1]),
                lapse=partial(calls.roll_unanswered, made=decided) if decided else None,
            )
        )


@on(Awaiting)
def _chase(game: Game, awaiting: Awaiting) -> None:
    if game.part(chase.Flight).chase and (run := chase.flight_of(game).chase):
        awaiting.steps.append(Step("chase", "run", _players_of(party.present(game)), progress=run.stamp))


@on(Awaiting)
def _fight(game: Game, awaiting: Awaiting) -> None:
    if not (fight := state.running(game)):
        return
    key = f"fight {fight.id} {fight.round} {fight.phase} {fight.at}"
    step = Step(key, "declare" if fight.phase == "declaring" else "act", lapse=orders.follow)
    if order.beaten(game, fight):
        step.key, step.deed = f"fight {fight.id} won", "end the fight"
    elif not fight.has_had_foes:
        step.key, step.deed = f"fight {fight.id}", "add the monsters"
    else:
        for group in orders.awaited(game):
            if (player := state.player_of(game, group)) is None:
                # Foes declare by themselves once the players have.
                step.referee = fight.phase == "resolving"
            else:
                step.players.setdefault(player, []).append(state.group_name(game, group))
        if not orders.awaited(game):
            step.deed = "move the fight on"
    awaiting.steps.append(step)


@on(Awaiting)
def _conflict(game: Game, awaiting: Awaiting) -> None:
    if not (conflict := game.find(Conflict)):
        return
    ours = users_on(game, conflict, "party")
    team = _players_of(one for one in party.everyone(game) if conflict.party.member(one.id) and one.owner in ours)
    if contest := contests.with_id(game, conflict.contest):
        rolling = filter(None, (pool.who(game) for pool in contest.pools))
        step = Step(f"test {contest.id}", "roll", _players_of(rolling))
    elif conflict.party.unspent or conflict.foes.unspent:
        players = team if conflict.party.unspent else {}
        step = Step(f"maneuver {conflict.stamp}", "pick an effect", players, bool(conflict.foes.unspent))
    elif sides := scripts.waiting_for(game):
        step = Step(f"script {conflict.round_stamp}", "script", team if "party" in sides else {}, "foes" in sides)
    else:
        step = Step(f"reveal {conflict.stamp}", "reveal the next action")
    awaiting.steps.append(step)


@on(Awaiting, Stage.LATE)
def _hold(game: Game, awaiting: Awaiting) -> None:
    if hold := movers.hold(game):
        awaiting.steps.append(Step(f"hold {hold.id}", "see what the party has come upon", offers=[movers.look(hold)]))


@on(Awaiting, Stage.LAST)
def _exploring(game: Game, awaiting: Awaiting) -> None:
    atlas, clock = game.part(Atlas), game.part(Clock)
    planned = {character.id for character, _action in plans.planned(game)}
    unplanned = [one for one in party.present(game) if one.id not in planned]
    walking = movers.of_the_party(game) if is_on(game, "dungeon") else []
    if not unplanned:
        step = Step(f"turn {clock.stamp}", "play the turn", offers=[next_turn_offer(game)], idle=not planned)
    elif walking:
        step = Step("move", "move the party", _players_of(walking), offers=[SHOW_MAP], progress=atlas.stamp)
    else:
        step = Step(f"plan {clock.stamp}", "plan the turn", _players_of(unplanned))
        step.idle = not (clock.turn or planned or atlas.current)
    awaiting.steps.append(step)
