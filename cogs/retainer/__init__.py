from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

retainer_group = group("retainer", "Hire porters and henchmen, and keep them")


class RetainerCog(Cog, name="retainer"):
    group = retainer_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(RetainerCog(), override=True)
