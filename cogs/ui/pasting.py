"""Text pasted into a form, which closes once it is sent."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from bot.service import Played
from cogs.ui.context import Interaction
from cogs.ui.messages import Upload
from cogs.ui.replies import send
from rules.core.events import Event
from rules.core.refusal import Refusal


@asynccontextmanager
async def handed_back(interaction: Interaction, played: Played[Any], text: str, filename: str) -> AsyncIterator[None]:
    """A refusal hands back what was typed."""
    try:
        yield
    except Refusal as refusal:
        files = [Upload(filename, text.encode(errors="replace"))] if text.strip() else []
        event = Event(refusal.sentence, "What you typed is attached." if files else "")
        await send(interaction, played, [event], files=files, private=True)
