"""The clock that rolls nothing, and wears everyone down."""

from rules.characters import party
from rules.clock.site import Surroundings
from rules.clock.state import Downtime, Turn, TurnWanted, ahead
from rules.clock.turns import announce, clock_kind
from rules.core.actions import Button
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import listed, strong
from rules.delve.lights import OtherLights
from rules.torchbearer import afflictions
from rules.torchbearer.journey import GRIND, Journey, plays_torchbearer, test_offer

TB_STATUS = Button[()]("tb.status", "torchbearer")


@clock_kind(GRIND)
def _grind(game: Game, turn: Turn) -> None:
    journey = game.part(Journey)
    game.offer(test_offer(), TB_STATUS.offer("Status"))
    if journey.phase != "adventure":
        announce(game, turn, f"In {journey.phase}", "The grind waits until /torchbearer phase adventure")
    elif journey.grind_in > 1:
        journey.worn += 1
        announce(game, turn, detail=f"The grind comes {ahead(journey.grind_in)}" if journey.grind_in > 1 else "")
        if journey.grind_in == 1:
            _warn(game)
    else:
        journey.worn = 0
        announce(game, turn, "The grind")
        due = [(character, afflictions.next_for(game, character)) for character in party.present(game)]
        for condition in afflictions.GRIND_ORDER:
            if struck := [character for character, next_one in due if next_one == condition]:
                afflictions.give(game, struck, condition)
        turn.stop = bool(due)


def _warn(game: Game) -> None:
    doomed = [one.name for one in party.present(game) if afflictions.next_for(game, one) == "dead"]
    game.tell(f"The grind comes {strong('next turn')}{f', and will kill {listed(doomed)}' if doomed else ''}.")


@on(OtherLights)
def _town_is_lit(game: Game, other: OtherLights) -> None:
    if plays_torchbearer(game) and game.part(Journey).phase == "town":
        other.names.append("Town lamps")


@on(Downtime)
def _start_the_count_again(game: Game, _downtime: Downtime) -> None:
    game.part(Journey).worn = 0


@on(TurnWanted)
def _only_on_an_adventure(game: Game, turn: TurnWanted) -> None:
    turn.wanted &= not plays_torchbearer(game) or game.part(Journey).phase == "adventure"


@on(Surroundings)
def _in_town(game: Game, around: Surroundings) -> None:
    if plays_torchbearer(game) and game.part(Journey).phase == "town":
        around.called = "In town"
