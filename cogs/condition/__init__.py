from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

condition_group = group("condition", "Conditions on characters and monsters: asleep, paralysed, or one of your own")


class ConditionCog(Cog, name="condition"):
    group = condition_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(ConditionCog(), override=True)
