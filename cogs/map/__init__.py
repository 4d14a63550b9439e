from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

map_group = group("map", "Explore a dungeon square by square, or the wilderness hex by hex")


class MapCog(Cog, name="map"):
    group = map_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(MapCog(), override=True)
