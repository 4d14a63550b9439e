"""One interaction's answer: acknowledged in time, and never shown to more people than it is for."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, Literal

import discord

from bot.delivery import UNDELIVERED
from bot.panels import Posted
from cogs.ui.context import Interaction
from cogs.ui.messages import as_edit

log = logging.getLogger(__name__)

# Discord allows three seconds, and the rest is for the way there and back.
PATIENCE_SECONDS = 2.0

# The message that a defer leaves to be filled in: a new one, or the one that was pressed.
_Pending = Literal["private", "public", "pressed"]


class Answering:
    """Defers by itself if nothing has been sent in time. Every response goes through it, so only one is first."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._hold_on)
        self._deferring: asyncio.Task[None] | None = None
        self._pending: _Pending | None = None
        self._has_sent = False
        self.has_called_referees = False
        self.is_lost = False
        # Whether the table has had a new message, and whom those have pinged.
        self.has_posted = False
        self.pinged: set[int] = set()
        # The message that was delivered last, if it was a new one.
        self.posted: Posted | None = None

    def defer(self, *, private: bool) -> None:
        """Show that the bot is thinking, without waiting for Discord to agree."""
        self._start("private" if private else "public")

    def _hold_on(self) -> None:
        # Nothing is known of the reply yet. A press can be acknowledged unseen, and leave every way open.
        self._start("pressed" if self._interaction.message else "private")

    def _start(self, pending: _Pending) -> None:
        self._timer.cancel()
        if not (self._deferring or self._interaction.response.is_done()):
            self._deferring = asyncio.create_task(self._defer(pending))

    async def _defer(self, pending: _Pending) -> None:
        try:
            await self._interaction.response.defer(ephemeral=pending == "private", thinking=pending != "pressed")
            self._pending = pending
        except UNDELIVERED as error:
            log.warning("Could not defer interaction %d: %s", self._interaction.id, error)

    async def settle(self) -> None:
        """Stop waiting to defer, and let a defer that is on its way arrive."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    @property
    def is_first(self) -> bool:
        """Whether the next message is the one that carries the command, with its options."""
        return not self._has_sent

    @property
    def is_waiting_privately(self) -> bool:
        return self._pending == "private"

    async def deliver(self, arguments: dict[str, Any], *, private: bool, in_place: bool = False) -> None:
        """`in_place` rewrites the pressed message, unless something else has been sent already."""
        await self.settle()
        interaction, pending = self._interaction, self._pending
        self.posted = None
        if not interaction.response.is_done():
            if in_place:
                await interaction.response.edit_message(**as_edit(arguments))
            else:
                sent = await interaction.response.send_message(**arguments, ephemeral=private)
                self.posted = Posted(sent.message_id, interaction.followup) if sent.message_id else None
        elif pending in ("private", "public"):
            await self._fill_in(arguments, private)
        elif pending and in_place:
            await interaction.edit_original_response(**as_edit(arguments))
        else:
            await self._follow_up(arguments, private)
        self._pending, self._has_sent = None, True
        if not (private or in_place):
            self.has_posted = True
            if mentions := arguments.get("allowed_mentions"):
                self.pinged |= {user.id for user in mentions.users}

    async def _follow_up(self, arguments: dict[str, Any], private: bool) -> None:
        sent = await self._interaction.followup.send(**arguments, ephemeral=private, wait=True)
        self.posted = Posted(sent.id, self._interaction.followup)

    async def rewrite(self, edit: dict[str, Any]) -> Posted | None:
        """Answer by editing the pressed message. None if the answer has been given to another."""
        await self.settle()
        interaction = self._interaction
        if not interaction.response.is_done():
            await interaction.response.edit_message(**edit)
        elif self._pending == "pressed":
            await interaction.edit_original_response(**edit)
        else:
            return None
        self._pending, self._has_sent = None, True
        return Posted(interaction.message.id, interaction.followup) if interaction.message else None

    async def _fill_in(self, arguments: dict[str, Any], private: bool) -> None:
        """A defer fixes who sees its message, and an edit pings nobody. So that message may have to give way."""
        interaction = self._interaction
        if private == self.is_waiting_privately and "allowed_mentions" not in arguments:
            sent = await interaction.edit_original_response(**as_edit(arguments))
            self.posted = Posted(sent.id, interaction.followup)
            return
        # Until it is edited, Discord would turn a follow-up into that message, whatever the follow-up's flags.
        await interaction.edit_original_response(content="…")
        await self._follow_up(arguments, private)
        with suppress(*UNDELIVERED):
            await interaction.delete_original_response()

    async def clear_buttons(self) -> None:
        """Take the buttons off the pressed message. If that fails, the reply still has its chance."""
        await self.settle()
        with suppress(*UNDELIVERED):
            if self._pending == "pressed":
                self._pending = None
                await self._interaction.edit_original_response(view=None)
            elif self._interaction.message and not self._interaction.response.is_done():
                await self._interaction.response.edit_message(view=None)

    async def open(self, form: discord.ui.Modal) -> bool:
        """False if it is too late, since a form can only be the first response."""
        await self.settle()
        if self._interaction.response.is_done():
            return False
        await self._interaction.response.send_modal(form)
        return True


def answering(interaction: Interaction) -> Answering:
    found: Answering = interaction.extras["answering"]
    return found
