"""/referee: the referee's private screen, and the tools on it."""

from discord.ext.commands import AutoShardedBot, Cog

from cogs.referee.screen import referee


class RefereeCog(Cog, name="referee"):
    referee = referee


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(RefereeCog(), override=True)
