import discord

from bot.caller import Caller
from bot.client import Rushlight

Interaction = discord.Interaction[Rushlight]


def caller_of(interaction: Interaction) -> Caller:
    channel = interaction.channel
    # As a user-installed app, the bot also hears from servers that have not added it.
    visiting = interaction.is_user_integration() and not interaction.is_guild_integration()
    return Caller(
        interaction.id,
        interaction.user.id,
        interaction.channel_id or 0,
        None if visiting else interaction.guild_id,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        interaction.extras.get("campaign"),
        isinstance(channel, discord.Thread) and channel.is_private(),
    )
