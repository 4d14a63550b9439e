from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

calendar_group = group("calendar", "The date, and the events that lie ahead")


class CalendarCog(Cog, name="calendar"):
    group = calendar_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(CalendarCog(), override=True)
