from discord.ext.commands import Cog

from bot.client import Rushlight
from cogs.post import delivery


class PostCog(Cog, name="post"):
    """Its commands are in other cogs' groups. It fires deadlines, and follows replies with their pings."""

    def __init__(self, bot: Rushlight) -> None:
        bot.deadlines.fire = lambda campaign, party: delivery.fire(bot, campaign, party)
        bot.deadlines.post = lambda owed: delivery.post(bot, owed)
        bot.before_each = [delivery.catch_up]
        bot.after_each.append(delivery.follow_up)


async def setup(bot: Rushlight) -> None:
    await bot.add_cog(PostCog(bot), override=True)
