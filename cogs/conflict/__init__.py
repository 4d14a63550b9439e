from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

conflict_group = group("conflict", "Torchbearer's conflicts: script three actions in secret, then reveal them")


class ConflictCog(Cog, name="conflict"):
    group = conflict_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(ConflictCog(), override=True)
