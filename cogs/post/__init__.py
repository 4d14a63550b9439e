from bot.client import Rushlight
from cogs.post import delivery


async def setup(bot: Rushlight) -> None:
    bot.deadlines.fire = lambda campaign, party: delivery.fire(bot, campaign, party)
    bot.before_each = [delivery.catch_up]
    bot.after_each = [delivery.follow_up]
