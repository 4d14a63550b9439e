"""The host's commands other than `run`. Each prints what it did."""

import os
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot import backups, forgetting
from bot.client import system_dice
from bot.extensions import load_extensions
from bot.problems import Problem
from bot.running import token_of
from bot.service import CampaignService
from bot.settings import Settings
from bot.sharing import sqlite_warning
from bot.storage import servers
from bot.storage.database import Database
from bot.storage.files import require_stopped, snapshot
from bot.storage.room import Room
from bot.storage.schema import prepare, version_of, version_to_start_from
from rules.core.systems import load_all
from rules.core.text import counted

_SPARE_BYTES = 50 * 2**20


def back_up(settings: Settings, to: Path | None) -> None:
    print(f"Backed up to {backups.back_up(settings, to)}")


def restore(settings: Settings, backup: Path | None) -> None:
    if backup is None:
        found = "".join(f"\n  {path}" for path in backups.listed(settings))
        raise Problem(f"Name a backup. In {settings.backup_folder}, oldest first:{found or ' none.'}")
    aside = backups.restore(settings, backup)
    print(f"Restored {settings.database} from {backup}.")
    if aside:
        print(f"The database that it replaced is now {aside}.")


def adopt(settings: Settings, source: Path, guild: int) -> None:
    backups.require_database(source)
    require_stopped(settings.database)
    prepare(settings.database, settings.backup_folder)
    with TemporaryDirectory(dir=settings.database.parent) as folder:
        # A copy, since a file from an earlier version must be migrated first.
        copy = Path(folder) / "source.sqlite3"
        snapshot(source, copy)
        prepare(copy, Path(folder))
        count = servers.adopt(settings.database, copy, guild)
    if not count:
        raise Problem(f"{source} has no campaign of server {guild}.")
    print(f"Copied {counted(count, 'campaign')} of server {guild}.")


async def forget(settings: Settings, user: int | None, guild: int | None) -> None:
    backups.require_database(settings.database)
    require_stopped(settings.database)
    load_all()
    load_extensions(settings.extensions)
    database = Database(settings.database, settings.backup_folder)
    await database.open()
    try:
        service = CampaignService(database, system_dice, Room())
        if user:
            count = await forgetting.forget_user(service, user, await service.campaigns.ids())
            print(f"Forgot user {user} in {counted(count, 'campaign')}.")
        elif guild:
            print(f"Deleted {counted(await forgetting.forget_server(service, guild), 'campaign')} of server {guild}.")
    finally:
        await database.close()


def check(settings: Settings) -> None:
    """Nothing is changed, and Discord is not asked."""
    faults = 0
    for name, finding in (("config", _config), ("database", _database), ("disk", _disk), ("backups", _backups)):
        try:
            print(f"ok       {name}: {finding(settings)}")
        except Problem as problem:
            print(f"PROBLEM  {name}: {problem}")
            faults += 1
    if warning := sqlite_warning(settings):
        print(f"warning  sqlite: {warning}")
    if faults:
        raise Problem(f"{counted(faults, 'problem')} to put right.")


def _config(settings: Settings) -> str:
    if settings.token is None:
        return "valid, but `rushlight run` will need a token"
    token_of(settings)
    return "valid, with a token (not tried against Discord)"


def _database(settings: Settings) -> str:
    path = settings.database
    if not version_to_start_from(path, settings.backup_folder):
        return f"{path} will be created at the first start"
    if not os.access(path, os.W_OK):
        raise Problem(f"{path} is read-only.")
    campaigns, guilds = servers.count_campaigns(path)
    holds = f"{counted(campaigns, 'campaign')} in {counted(guilds, 'server')}"
    return f"{path} is sound, with {holds} ({_megabytes(path.stat().st_size)})"


def _disk(settings: Settings) -> str:
    folder = next(parent for parent in settings.database.resolve().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise Problem(f"Cannot write in {folder}.")
    free = shutil.disk_usage(folder).free
    if free < _SPARE_BYTES + (settings.database.stat().st_size if settings.database.exists() else 0):
        raise Problem(f"Only {_megabytes(free)} are free in {folder}, too little for play and a backup.")
    return f"{_megabytes(free)} free in {folder}"


def _backups(settings: Settings) -> str:
    found = backups.listed(settings)
    if not found:
        return f"none yet in {settings.backup_folder}"
    version_of(found[-1])
    days = int(time.time() - found[-1].stat().st_mtime) // 86_400
    return f"{len(found)} in {settings.backup_folder}; the newest is sound, and {counted(days, 'day')} old"


def _megabytes(size: int) -> str:
    return f"{size / 2**20:,.1f} MB"
