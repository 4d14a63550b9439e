from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

pack_group = group("pack", "Your own classes, spells, monsters and house rules, and packs of them")


class PackCog(Cog, name="pack"):
    group = pack_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(PackCog(), override=True)
