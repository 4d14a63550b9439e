"""B/X by the book: a 1-in-6 check every second turn, and a rest every sixth."""

from rules.clock.prompts import Prompt, die_audience, land
from rules.clock.state import Turn
from rules.clock.turns import CLOCK, announce, clock_kind
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.delve import fatigue

_TURNS_BETWEEN_RESTS = 5


@clock_kind("wandering")
def _check_for_wanderers(game: Game, turn: Turn) -> None:
    if turn.number % 2:
        announce(game, turn, detail="Wandering monsters are checked for next turn")
        return
    face = game.dice(6)
    announce(game, turn, "Encounter" if face == 1 else "Quiet", f"d6 ({face}), 1 in 6", die_audience(game))
    if face == 1:
        land(game, turn, Prompt(result="encounter"))


@on(Turn, Stage.LATE)
def _call_for_rest(game: Game, turn: Turn) -> None:
    due = CLOCK.of(game) == "wandering" and turn.number - game.part(fatigue.Fatigue).rested_on >= _TURNS_BETWEEN_RESTS
    if due and not fatigue.weariness(game):
        fatigue.tire(game, turn)
