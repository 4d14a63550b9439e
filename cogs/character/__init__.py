from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

character_group = group("character", "Make a character, and keep its sheet")


class CharacterCog(Cog, name="character"):
    group = character_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(CharacterCog(), override=True)
