"""Turns played on a wilderness map, as when a fight ends there: there is no darkness, and no dungeon's creatures."""

from rules.clock.site import Surroundings
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.delve.lights import OtherLights
from rules.encounters.encounters import WandererSought
from rules.maps.board import Board
from rules.maps.state import is_on


@on(Surroundings)
def _under_the_sky(game: Game, around: Surroundings) -> None:
    around.outdoors |= is_on(game, "wilderness")


@on(OtherLights)
def _open_sky(game: Game, others: OtherLights) -> None:
    if is_on(game, "wilderness"):
        others.names.append("Open sky")


@on(WandererSought, Stage.FIRST)
def _of_the_wilds(game: Game, sought: WandererSought) -> None:
    if is_on(game, "wilderness") and not sought.wilderness:
        board = Board(game)
        sought.wilderness, sought.terrain = True, board.looks(board.atlas.party.at)
