from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

shop_group = group("shop", "Buy and sell weapons, armour and gear")


class ShopCog(Cog, name="shop"):
    group = shop_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(ShopCog(), override=True)
