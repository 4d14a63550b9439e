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
        interaction.extras.get("press"),
        _room_of(channel) if interaction.guild_id and not visiting else 0,
        interaction.extras.get("shows", False),
    )


def _room_of(channel: object) -> int:
    if isinstance(channel, discord.Thread):
        return channel.id if channel.is_private() else 0 if is_open(channel.parent) else channel.parent_id
    return 0 if is_open(channel) else getattr(channel, "id", 0)


def is_open(channel: object) -> bool:
    """Whether everyone in the server can read a channel. Where Discord has not said, they cannot."""
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    everyone = channel.guild.get_role(channel.guild.id)
    return everyone is not None and channel.permissions_for(everyone).view_channel
