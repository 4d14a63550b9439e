"""Committing moves. Those that arrive while the disk is busy share the next transaction."""

import asyncio
import sqlite3
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain

import aiosqlite

from bot.storage.database import Database
from bot.storage.entries import dump_events, dump_plain, entry_size
from rules.core.events import Event
from rules.core.parts import HOME, type_at
from rules.dice.fairness import banded
from rules.parties.post.concluding import Post

# Each size is a statement, which keeps a copy of the whole trigger. So there are few, filled up with empty rows.
_BATCHES = (1, 4, 16, 64)
_LARGEST_BATCH = _BATCHES[-1]


class Repeated(Exception):
    """This interaction has been committed before."""


@dataclass(slots=True)
class Commit:
    campaign: int
    revision: int
    last_id: int
    interaction: int
    user: int
    events: Sequence[Event]
    rolls: Sequence[tuple[int, int]]
    changes: Mapping[str, str | None]
    undoable: bool = True
    undoes: int | None = None
    # What the campaign's server may hold afterwards, unless the move frees room. 0 is no limit.
    server_bytes: int = 0
    frees_room: bool = False
    party: int = HOME
    # The key of the button that this move spends.
    tap: int = 0
    relied_on: Sequence[str] = ()
    posts: Sequence[Post] = ()
    due: int | None = None
    pictures: Mapping[int, bytes] = field(default_factory=dict)

    def row(self) -> tuple[object, ...]:
        changes = ",".join([f"{dump_plain(address)}:{body or 'null'}" for address, body in self.changes.items()])
        events = dump_events(self.events)
        changed = dump_plain([address for address in self.changes if not type_at(address).outside_undo])
        return (
            *(self.campaign, self.revision, self.last_id, self.interaction or None, self.user, int(time.time())),
            any(event.recap for event in self.events),
            dump_plain(banded(self.rolls)),
            *(events, changed, entry_size(changed, events)),
            f"{{{changes}}}",
            *(self.undoable, self.undoes, self.server_bytes, self.frees_room, self.party),
            *(self.tap or None, dump_plain(self.relied_on), dump_plain(self.posts)),
        )


async def insert(connection: aiosqlite.Connection, rows: Sequence[tuple[object, ...]]) -> None:
    size, width = next(size for size in _BATCHES if size >= len(rows)), len(rows[0])
    marks = ",".join([f"({','.join('?' * width)})"] * size)
    values = [*chain.from_iterable(rows), *[None] * width * (size - len(rows))]
    statement = f"INSERT INTO commits SELECT * FROM (VALUES {marks}) WHERE column1 IS NOT NULL"
    await connection.execute_fetchall(statement, values)


_Waiting = tuple[tuple[object, ...], asyncio.Future[None]]


class Committer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[_Waiting] = []
        self._flushing: asyncio.Task[None] | None = None

    async def commit(self, commit: Commit) -> None:
        """Return once the move is on disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((commit.row(), done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await done

    async def _flush(self) -> None:
        while self._waiting:
            async with self._database.write_lock:
                batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
                await self._write(batch)

    async def _write(self, batch: list[_Waiting]) -> None:
        failure: Exception | None = None
        try:
            await insert(self._database.writer, [row for row, _done in batch])
        except Exception as error:
            # A lock fails them all alike. Anything else may be one move's fault, so each is tried alone.
            if len(batch) > 1 and "database is locked" not in str(error):
                for waiting in batch:
                    await self._write([waiting])
                return
            repeated = isinstance(error, sqlite3.IntegrityError) and "journal.interaction" in str(error)
            failure = Repeated() if repeated else error
        for _row, done in batch:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)


async def commit_rewriting_steps(
    database: Database, steps: Mapping[int, Mapping[str, str | None]], commit: Commit
) -> None:
    """Commit a move together with new bodies for some undo steps, each by its revision and address."""
    async with database.transaction() as connection:
        await connection.executemany(
            "UPDATE undo SET body = ?, size = ? WHERE campaign = ? AND revision = ? AND address = ?",
            [
                (body, len((body or "").encode()), commit.campaign, revision, address)
                for revision, bodies in steps.items()
                for address, body in bodies.items()
            ],
        )
        await insert(connection, [commit.row()])
