"""/turn step-up and daylight."""

from cogs.turn import turn_group
from cogs.ui.buttons import action
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.options import OWN_CHARACTER
from cogs.ui.replies import play
from rules.core.actions import Button
from rules.delve import coverage

TURN_STEP_UP = Button[()]("turn.step-up", spent="by each")


@command(turn_group, "step-up", "Take a place in the light, when it cannot cover everyone", character=OWN_CHARACTER)
async def step_up(interaction: Interaction, character: str | None = None) -> None:
    await play(interaction, lambda game: coverage.step_up(game, character))


@action(TURN_STEP_UP)
async def step_up_by_button(interaction: Interaction) -> None:
    await play(interaction, coverage.step_up)


@command(turn_group, "daylight", "Referee: the party comes into daylight, or leaves it")
async def daylight(interaction: Interaction) -> None:
    await play(interaction, coverage.toggle_daylight)
