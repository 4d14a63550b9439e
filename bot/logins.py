"""Connecting to Discord's gateway no faster than it allows."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import aiohttp
from aiohttp.connector import Connection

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

    async def load(self) -> None:
        self._logins.rested_at = float(await self._database.meta(self._key) or 0)

    async def count(self) -> None:
        await self._wait_for_a_login()
        self._logins.take()
        with suppress(StorageError):
            await self._database.set_meta(self._key, str(self._logins.rested_at))

    async def wait_to_connect(self) -> None:
        await self._wait_for_a_login()
        await self._connections.wait_and_take()

    async def _wait_for_a_login(self) -> None:
        if delay := self._logins.delay():
            log.warning("Too many logins lately: waiting %d seconds, so that Discord does not reset the token", delay)
            await asyncio.sleep(delay)


class PacedConnector(aiohttp.TCPConnector):
    """The library resumes a dropped connection at once, however often it drops, and has no hook for that.

    Its `http_trace` would serve, but tracing every request costs a tenth of the bot's rate.
    """

    logins: Logins | None = None

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if self.logins and aiohttp.hdrs.UPGRADE in req.headers:
            await self.logins.wait_to_connect()
        return await super().connect(req, *args, **kwargs)
