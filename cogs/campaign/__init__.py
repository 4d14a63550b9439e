from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group

campaign_group = group("campaign", "Start a campaign in this channel, set its rules, and look back over it")


class CampaignCog(Cog, name="campaign"):
    group = campaign_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(CampaignCog(), override=True)
