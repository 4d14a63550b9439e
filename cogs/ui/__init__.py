"""What every cog shares: declaring commands and buttons, and turning events into messages."""

from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui import buttons
from cogs.ui.context import Interaction


class UiCog(Cog, name="ui"):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        await buttons.route(interaction)


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(UiCog(), override=True)
