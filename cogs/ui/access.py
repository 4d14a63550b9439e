"""What the bot itself can see and do in the channel of an interaction, where a reply needs no permission."""

import discord

from cogs.ui.context import Interaction

# What the gateway calls a channel that the bot cannot view. The library prefers that to the interaction's own word.
_HIDDEN = "___hidden___"


def _is_member(interaction: Interaction) -> bool:
    """Commands also come from direct messages, and from servers that have not added the bot."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def is_hidden(interaction: Interaction) -> bool:
    """The bot hears of no message in such a channel, so it cannot tell which is the newest."""
    granted = interaction.app_permissions
    # No permissions at all is what the library gives when Discord did not say.
    is_denied = not granted.view_channel if granted.value else getattr(interaction.channel, "name", "") == _HIDDEN
    return is_denied and _is_member(interaction)


def may_post(interaction: Interaction, *, files: bool) -> bool:
    """Discord may still refuse, as in a private thread that the bot has not been let into."""
    granted, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    may_send = granted.send_messages_in_threads if in_thread else granted.send_messages
    return _is_member(interaction) and granted.view_channel and may_send and (granted.attach_files or not files)


def channel_name(interaction: Interaction) -> str | None:
    """A channel whose name is kept from the bot goes by its server's."""
    name: str | None = getattr(interaction.channel, "name", None)
    return interaction.guild.name if name == _HIDDEN and interaction.guild else name
