from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

party_group = group("party", "Marching order, running away, and several parties in one world")


class PartyCog(Cog, name="party"):
    group = party_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(PartyCog(), override=True)
