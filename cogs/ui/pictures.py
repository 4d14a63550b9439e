"""Pictures on their way in from an attachment, and out to a reply."""

from pathlib import PurePath

import discord

from bot import imaging
from cogs.ui.context import Interaction
from cogs.ui.messages import Upload
from cogs.ui.uploads import fetch
from rules.core import limits
from rules.core.pictures import Prepared


def is_picture(file: discord.Attachment) -> bool:
    return (file.content_type or "").startswith("image/") or PurePath(file.filename).suffix.lower() in imaging.ENDINGS


async def read_picture(interaction: Interaction, file: discord.Attachment) -> Prepared:
    return await interaction.client.workers.run(imaging.prepare, await fetch(interaction, file, limits.PICTURE_BYTES))


def as_upload(stem: str, data: bytes, alt_text: str) -> Upload:
    return Upload(f"{stem}.{imaging.ending(data)}", data, alt_text)
