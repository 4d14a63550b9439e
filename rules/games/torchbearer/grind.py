"""The clock that rolls nothing, and wears everyone down."""

from rules.characters import party
from rules.clock.site import away_from_the_site
from rules.clock.state import Downtime, Turn, ahead, counts_turns
from rules.clock.turns import announce, clock_kind
from rules.core.actions import Button
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import listed, strong
from rules.delve.lights import other_lights
from rules.games.torchbearer import afflictions
from rules.games.torchbearer.journey import GRIND, Journey, plays_torchbearer, test_offer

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


def _is_in_town(game: Game) -> bool:
    return plays_torchbearer(game) and game.part(Journey).phase == "town"


@other_lights.answer
def _town_is_lit(game: Game) -> list[str]:
    return ["Town lamps"] if _is_in_town(game) else []


@on(Downtime)
def _start_the_count_again(game: Game, _downtime: Downtime) -> None:
    game.part(Journey).worn = 0


@counts_turns.answer
def _only_on_an_adventure(game: Game) -> bool:
    return not plays_torchbearer(game) or game.part(Journey).phase == "adventure"


@away_from_the_site.answer
def _in_town(game: Game) -> str | None:
    return "In town" if _is_in_town(game) else None
