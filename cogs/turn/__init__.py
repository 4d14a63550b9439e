from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

turn_group = group("turn", "The dungeon clock: turns, light, and whatever waits on time")


class TurnCog(Cog, name="turn"):
    group = turn_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(TurnCog(), override=True)
