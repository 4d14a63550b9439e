"""/roll and /dice."""

from discord.ext.commands import AutoShardedBot, Cog

from cogs.dice import reports, roll


class DiceCog(Cog, name="dice"):
    dice = reports.dice_group
    roll = roll.roll


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(DiceCog(), override=True)
