"""The two answers to a blow that a shield could turn."""

from cogs.initiative.replies import record
from cogs.ui.buttons import action
from cogs.ui.context import Interaction
from rules.fight import shields


@action(shields.SHIELD_SPLINTER)
async def splinter(interaction: Interaction, blow: int) -> None:
    await record(interaction, lambda game: shields.choose(game, blow, splinters=True))


@action(shields.SHIELD_KEEP)
async def take_the_blow(interaction: Interaction, blow: int) -> None:
    await record(interaction, lambda game: shields.choose(game, blow, splinters=False))
