import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

import discord

from bot.delivery import UNDELIVERED
from cogs.ui.answering import answering
from cogs.ui.context import Interaction
from cogs.ui.replies import defer
from rules.core import limits
from rules.core.refusal import Refusal
from rules.core.text import quote
from rules.importers.files.unread import refuse_by_name

T = TypeVar("T")

PROGRESS_SECONDS = 4.0
_DOCUMENTS = (".pdf", ".docx", ".odt", ".html", ".htm", ".zip")


async def read_upload(
    interaction: Interaction, file: discord.Attachment, limit: int = limits.FILE_BYTES, *, reads_yaml: bool = False
) -> bytes:
    """Refuse a file by its name without fetching it, if nothing here reads its kind."""
    refuse_by_name(file.filename, reads_yaml=reads_yaml)
    return await fetch(interaction, file, limit)


async def fetch(interaction: Interaction, file: discord.Attachment, limit: int) -> bytes:
    """Refuse a file by its size without fetching it; otherwise defer, and fetch it."""
    if file.size > limit:
        raise Refusal(
            f"{quote(file.filename)} is over the limit of {limit // 2**20} MB for a file. Send a smaller one."
        )
    interaction.client.workers.require_room()
    await defer(interaction)
    try:
        return await file.read()
    except UNDELIVERED:
        raise Refusal(f"Discord would not give me {quote(file.filename)}. Attach it again.") from None


async def read_source(
    interaction: Interaction,
    source: discord.Attachment | str,
    reader: Callable[..., T],
    *more: object,
    reads_yaml: bool = False,
) -> T:
    """Give a reader the bytes of a file, in a worker, or of a paste, which is too short to need one."""
    workers = interaction.client.workers
    if isinstance(source, str):
        return await workers.run_quick(reader, source.encode(errors="replace"), *more)
    data = await read_any(interaction, source, reads_yaml=reads_yaml)
    return await with_progress(interaction, workers.run(reader, data, *more))


async def read_any(interaction: Interaction, file: discord.Attachment, *, reads_yaml: bool = False) -> bytes:
    """Fetch a file for a reader that takes documents, which may be larger than other files."""
    limit = limits.DOCUMENT_BYTES if file.filename.lower().endswith(_DOCUMENTS) else limits.FILE_BYTES
    return await read_upload(interaction, file, limit, reads_yaml=reads_yaml)


async def with_progress(interaction: Interaction, work: Awaitable[T]) -> T:
    """While the work lasts, the private message that awaits the reply says how long it has taken."""
    task, seconds = asyncio.ensure_future(work), 0.0
    try:
        while not (await asyncio.wait([task], timeout=PROGRESS_SECONDS))[0]:
            seconds += PROGRESS_SECONDS
            if answering(interaction).is_waiting_privately:
                with suppress(*UNDELIVERED):
                    await interaction.edit_original_response(content=f"Still reading, after {seconds:.0f} seconds…")
        return task.result()
    finally:
        task.cancel()
