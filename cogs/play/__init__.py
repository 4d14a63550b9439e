"""/play: a player's private card, from which they can do everything."""

from discord.ext.commands import AutoShardedBot, Cog

from cogs.play.card import play_command


class PlayCog(Cog, name="play"):
    play = play_command


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(PlayCog(), override=True)
