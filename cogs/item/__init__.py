from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

item_group = group("item", "Gear, supplies and enchanted objects")


class ItemCog(Cog, name="item"):
    group = item_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(ItemCog(), override=True)
