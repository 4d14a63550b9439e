from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

initiative_group = group("initiative", "Run a fight: who is up, attacks, morale and the rest")


class InitiativeCog(Cog, name="initiative"):
    group = initiative_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(InitiativeCog(), override=True)
