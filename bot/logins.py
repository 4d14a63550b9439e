"""Connecting to Discord's gateway no faster than it allows."""

import asyncio
import logging
import time
from contextlib import suppress

import aiohttp

from bot.pace import Pace
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

# Discord resets the token at 1,000 logins a day. These are shared out among the shards.
_LOGIN_BURST, _LOGINS_A_DAY = 100, 800
_DAY_SECONDS = 86_400


class Logins:
    """The count of logins is stored, because a crash loop is the likeliest way to run out of them."""

    def __init__(self, database: Database, shards: list[int], shard_count: int) -> None:
        self._database = database
        self._key = f"logins {shards[0]}"
        share = len(shards) / shard_count
        burst = max(int(_LOGIN_BURST * share), 2 * len(shards))
        self._logins = Pace(burst, _DAY_SECONDS / (_LOGINS_A_DAY * share), clock=time.time)
        self._connections = Pace(5 * len(shards), 5 / len(shards))
        # The library resumes a dropped connection at once, however often it drops. Its hook for logins is not
        # called for that, but its `http_trace` is, and is awaited before each request.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._pace)

    async def load(self) -> None:
        self._logins.rested_at = float(await self._database.meta(self._key) or 0)

    async def count(self) -> None:
        self._logins.take()
        with suppress(StorageError):
            await self._database.set_meta(self._key, str(self._logins.rested_at))

    async def _pace(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        if aiohttp.hdrs.UPGRADE not in request.headers:
            return
        if delay := self._logins.delay():
            log.warning("Too many logins lately: waiting %d seconds, so that Discord does not reset the token", delay)
            await asyncio.sleep(delay)
        await self._connections.wait_and_take()
