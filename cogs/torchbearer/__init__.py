from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

torchbearer_group = group("torchbearer", "Torchbearer: sheets, tests, conditions, camp and town")


class TorchbearerCog(Cog, name="torchbearer"):
    group = torchbearer_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(TorchbearerCog(), override=True)
