import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot import Settings, backups
from bot.storage.schema import prepare
from tests.support.database import query

STORED_TURN = "SELECT json_extract(body, '$.turn') FROM parts WHERE address = 'clock'"


async def assert_told_and_unchanged(discord, bot, cause, turn):
    told = await discord("turn next")
    assert told.private and "nothing has changed" in told.text and cause in told.text
    assert (await discord("turn status")).text.startswith(f"**Turn {turn}**")
    assert query(bot.database, STORED_TURN) == [(turn,)]


@pytest.mark.skipif(sys.platform != "linux", reason="another process's limits can be set only on Linux")
async def test_a_disk_that_takes_no_more_loses_nothing(discord, bot):
    import resource

    await discord("turn next")
    written = bot.database.with_name("rushlight.sqlite3-wal").stat().st_size
    limits = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    # Room for part of the next commit, so that it is torn.
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (written + 6000, limits[1]))
    await assert_told_and_unchanged(discord, bot, "disk", turn=1)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, limits)
    assert (await discord("turn next")).text.startswith("**Turn 2**")
    assert query(bot.database, "PRAGMA integrity_check") == [("ok",)]


async def test_a_locked_or_read_only_database_can_still_be_read(discord, bot):
    await discord("turn next")
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await assert_told_and_unchanged(discord, bot, "locked", turn=1)
    assert (await discord("turn next")).text.startswith("**Turn 2**")

    await bot.stop()
    # File modes do not bind root. SQLite opens a file read-only if its header has a later write version.
    with bot.database.open("rb+") as file:
        file.seek(18)
        file.write(b"\3")
    await bot.start()
    await assert_told_and_unchanged(discord, bot, "readonly", turn=2)


async def test_one_failing_command_of_a_shared_commit_harms_no_other(discord, host):
    bot, channels = await host().start(), range(1, 13)
    for channel in channels:
        await discord("campaign start", channel=channel)
    query(
        bot.database,
        "CREATE TRIGGER poison AFTER INSERT ON parts WHEN new.campaign = (SELECT campaign FROM channels WHERE id = 7)"
        " BEGIN SELECT RAISE(ABORT, 'poisoned'); END",
    )
    with closing(sqlite3.connect(bot.database)) as other:
        # While the first commit waits for this lock, the rest gather into one.
        other.execute("BEGIN IMMEDIATE")
        asked = [await discord.ask("turn next", channel=channel) for channel in channels]
        await discord("roll", dice="d6", channel=99)
    for channel, answer in zip(channels, await asyncio.gather(*asked), strict=True):
        assert ("poisoned" if channel == 7 else "**Turn 1**") in answer.text
        assert (await discord("turn status", channel=channel)).text.startswith(f"**Turn {int(channel != 7)}**")
    assert query(bot.database, STORED_TURN) == [(1,)] * 11


def scramble_a_page(path):
    with path.open("rb+") as file:
        file.seek(3 * 4096)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        pytest.param(scramble_a_page, "is damaged", id="damaged"),
        pytest.param(lambda path: path.write_bytes(path.read_bytes()[:-100]), "cut off", id="cut"),
        pytest.param(lambda path: query(path, "PRAGMA user_version = 999"), "later version", id="later"),
        pytest.param(lambda path: query(path, "PRAGMA application_id = 7"), "another program", id="foreign"),
    ],
)
async def test_a_database_that_cannot_be_trusted_stops_the_start_untouched(discord, host, tmp_path, spoil, cause):
    bot = host()
    prepare(bot.database, tmp_path)
    spoil(bot.database)
    before = bot.database.read_bytes()
    assert await (await bot.launch()).exited() == 2
    assert cause in bot.output and "Traceback" not in bot.output
    assert bot.database.read_bytes() == before
    assert discord.requests == []


@pytest.mark.parametrize("state", ["empty", "missing"])
async def test_a_database_that_has_backups_never_starts_as_new(discord, host, tmp_path, state):
    bot = host()
    prepare(bot.database, tmp_path)
    backups.back_up(Settings(database=bot.database))
    for path in tmp_path.glob("rushlight.sqlite3*"):
        path.unlink()
    if state == "empty":
        bot.database.touch()
    assert await (await bot.launch()).exited() == 2
    assert f"is {state}" in bot.output and "`rushlight restore`" in bot.output
    assert not bot.database.exists() or bot.database.read_bytes() == b""
    assert discord.requests == []
