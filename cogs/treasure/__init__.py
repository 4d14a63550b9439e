from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

treasure_group = group("treasure", "The party's treasure: finding it, selling it, and splitting it for experience")


class TreasureCog(Cog, name="treasure"):
    group = treasure_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(TreasureCog(), override=True)
