from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

note_group = group("note", "Keep notes on people, places and rumours, and find them again")


class NoteCog(Cog, name="note"):
    group = note_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(NoteCog(), override=True)
