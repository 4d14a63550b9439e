"""Exporting a campaign, and importing one."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.caller import Caller
from bot.channels import require_free, require_server
from bot.client import Rushlight
from bot.service import Played
from bot.storage import campaign_file
from bot.storage.room import MAKE_ROOM
from rules.core import limits
from rules.core.parts import PART_TYPES
from rules.core.refusal import Refusal
from rules.core.vetting import Trial


async def export(client: Rushlight, campaign: int, piece_bytes: int) -> list[bytes]:
    """One file, cut into pieces if it is larger than Discord will carry."""
    sealed = [name for name, kind in PART_TYPES.items() if kind.sealed]
    data = await client.workers.run(campaign_file.pack, client.database.path, campaign, sealed)
    size = min(piece_bytes, limits.EXPORT_PIECE_BYTES)
    if len(data) > size * limits.EXPORT_PIECES:
        raise Refusal(
            f"The limit is {limits.EXPORT_PIECES} files of {size // 2**20} MB for an export."
            " Whoever hosts the bot can move this campaign with `rushlight adopt`.",
            MAKE_ROOM,
        )
    return [data[start : start + size] for start in range(0, len(data), size)]


async def require_room(client: Rushlight, caller: Caller) -> None:
    guild = require_server(caller)
    require_free(caller, await client.service.in_channel(caller.channel))
    await client.service.campaigns.require_room(guild)


async def import_into(client: Rushlight, caller: Caller, data: bytes, trial: Trial) -> Played[None]:
    guild, database, service = require_server(caller), client.database, client.service
    # Beside the database, so that it is as private as that is, and on the same encrypted disk.
    with TemporaryDirectory(prefix="import-", dir=database.path.parent) as folder:
        unpacked = Path(folder) / "campaign.sqlite3"
        revision, events = await client.workers.run(
            campaign_file.unpack, data, unpacked, caller, trial, client.settings.extensions
        )
        async with service.reassigning(caller.channel) as playing, service.lock(caller.interaction):
            require_free(caller, playing)
            await service.campaigns.copy_in(unpacked, guild, caller.channel)
    await client.deadlines.read_the_earliest()
    looked = await service.look_at(caller.interaction, caller, lambda _game: None)
    return replace(looked, events=events, revision=revision)
