"""Databases of many campaigns: one is played through the real bot, and then copied."""

import sqlite3
from contextlib import closing

from tests.benchmark.load import running
from tests.support.fake_discord import REFEREE

PLAYER = REFEREE + 1
_PARTY = (("Brand", "fighter"), ("Wren", "thief"), ("Ysolde", "magic-user"), ("Osric", "cleric"))


def table_file(entries, width=40):
    rows = (f"{face},{f'Entry {face} of a long table '.ljust(width, 'x')}" for face in range(1, entries + 1))
    return "\n".join([f"d{entries},Result", *rows]).encode()


async def build(folder, campaigns, turns=100, tables=5, fighting=False):
    async with running(folder, 1) as subject:
        discord = subject.discord
        await discord("campaign start")
        for seat, (name, kind) in enumerate(_PARTY):
            await discord("character create", user=PLAYER + seat, name=name, class_=kind, level=2)
        for number in range(tables):
            await discord("tables import", name=f"Table {number}", file=table_file(100))
        for _ in range(turns):
            await discord("turn next")
        await discord("turn light", user=PLAYER, kind="lantern")
        await discord("turn effect", name="A long curse", turns=100_000)
        if fighting:
            await discord("initiative start")
            await discord("initiative add", name="Giant", hd="8", hp=9999)
        await subject.bot.stop()
    _copy(subject.bot.database, campaigns)
    return folder


def _copy(database, campaigns):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TEMP TABLE copies (n)")
        connection.executemany("INSERT INTO copies VALUES (?)", [(n,) for n in range(2, campaigns + 1)])
        connection.executescript(
            """
            INSERT INTO campaigns (id, guild, revision, last_id) SELECT n, n, revision, last_id FROM campaigns, copies;
            INSERT INTO channels SELECT n, n FROM copies;
            INSERT INTO parts SELECT n, address, size, body FROM copies CROSS JOIN parts;
            INSERT INTO undo SELECT n, revision, address, body, size FROM undo CROSS JOIN copies;
            INSERT INTO journal SELECT n, revision, journal.rowid * 100000 + n, user, at, recap, undone,
                size, changed, party, events FROM journal CROSS JOIN copies;
            """
        )
