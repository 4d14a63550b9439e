"""/help. Each topic is a short page of Discord markdown in `topics/`, with its title on the first line."""

import discord
from discord import app_commands
from discord.ext.commands import AutoShardedBot, Cog

from cogs.help.finding import FIRST_TOPIC, matching, title, topics
from cogs.ui.answering import answering
from cogs.ui.buttons import action
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.messages import message
from rules.core import limits, names
from rules.core.actions import Menu
from rules.core.events import Event

SHOW_HELP = Menu[str]("help")

_PRIVACY = "privacy"


@action(SHOW_HELP)
async def show_topic(interaction: Interaction, topic: str) -> None:
    found = matching(topic)
    if not found:
        raise names.unknown(topic, topics(), "help topic")
    page = topics()[found[0]]
    if found[0] == _PRIVACY and (contact := interaction.client.settings.contact):
        page += f"\nContact: {discord.utils.escape_markdown(contact)}"
    choices = tuple((key, title(key)) for key in topics())
    arguments = message([Event(offers=(SHOW_HELP.offer("Another topic", choices=choices),))], 0)
    arguments["content"] = page
    await answering(interaction).deliver(arguments, private=True, in_place=bool(interaction.message))


@command(None, "help", "How to play, one short topic at a time", topic="Which topic, or any word, such as torch")
async def show_help(interaction: Interaction, topic: str = FIRST_TOPIC) -> None:
    await show_topic(interaction, topic)


@show_help.autocomplete("topic")
async def _suggest(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Not the usual ranking, which goes by the letters of a name and would put Torchbearer first for "torch"."""
    found = matching(typed) or names.closest(typed[:100], topics(), limits.MENU_CHOICES) or list(topics())
    return [app_commands.Choice(name=topic, value=topic) for topic in found[: limits.MENU_CHOICES]]


class HelpCog(Cog, name="help"):
    help = show_help


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(HelpCog(), override=True)
