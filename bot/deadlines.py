"""Waking when a deadline falls due. Only the earliest is kept in memory, however many are waiting."""

import logging
from collections.abc import Awaitable, Callable
from math import inf

from discord.ext import tasks

from bot.service import CampaignService
from bot.storage.database import StorageError
from bot.storage.outbox import Owed
from bot.storage.waits import Waits
from rules.core.refusal import Refusal

log = logging.getLogger(__name__)

# The clock can jump, as when a host wakes from sleep. So it is read again, less often as the quiet goes on.
_FIRST_SECONDS, _LAST_SECONDS, _SLOWING = 1.0, 60.0, 1.1
_IDLE_SECONDS, _RETRY_SECONDS = 86_400.0, 300


class Deadlines:
    # Set by the cog, which plays the move and posts it.
    fire: Callable[[int, int], Awaitable[None]]
    post: Callable[[Owed], Awaitable[None]]

    def __init__(self, service: CampaignService, waits: Waits) -> None:
        self._service = service
        self._waits = waits
        self._earliest = inf
        self._watch = tasks.loop(seconds=_FIRST_SECONDS)(self._tick)
        self._left_over: list[Owed] = []
        service.on_due.append(self.expect)

    async def start(self, serves: Callable[[int], bool]) -> None:
        """Whatever was owed to a channel when the bot last stopped is due at once."""
        for guild, owed in await self._service.outbox.left_over():
            if serves(guild) and owed.remedy:
                self._service.outbox.refused.add((owed.campaign, owed.post.party))
            elif serves(guild):
                self._left_over.append(owed)
                self.expect(0)
        await self.read_the_earliest()

    async def read_the_earliest(self) -> None:
        self.expect(await self._waits.first_after(-1))

    def stop(self) -> None:
        self._watch.cancel()

    def expect(self, due: int | None) -> None:
        if due is not None:
            self._earliest = min(self._earliest, due)
            self._watch.change_interval(seconds=_FIRST_SECONDS)
            if not self._watch.is_running():
                self._watch.start()

    @property
    def is_behind(self) -> bool:
        return self._earliest != inf and self._earliest <= self._service.seconds()

    async def catch_up(self, campaign: int | None = None) -> None:
        """Fire what is overdue, in every campaign or in one. A firing that comes second finds nothing to do."""
        while self._left_over:
            await self.post(self._left_over.pop(0))
        now = self._service.seconds()
        for key in await self._waits.due_by(now):
            if campaign in (None, key[0]):
                try:
                    await self.fire(*key)
                except Refusal as refusal:
                    # Its server is full, or it has just been deleted.
                    log.warning("The deadline of campaign %d was refused: %s", key[0], refusal.sentence)
                    self.expect(now + _RETRY_SECONDS)
                except Exception:
                    log.exception("The deadline of campaign %d failed, and will be tried again", key[0])
                    self.expect(now + _RETRY_SECONDS)

    async def _tick(self) -> None:
        if self.is_behind:
            await self._fire_all()
        slower = min((self._watch.seconds or _FIRST_SECONDS) * _SLOWING, _LAST_SECONDS)
        self._watch.change_interval(seconds=_IDLE_SECONDS if self._earliest == inf else slower)

    async def _fire_all(self) -> None:
        now, self._earliest = self._service.seconds(), inf
        try:
            self.expect(await self._waits.first_after(now))
            await self.catch_up()
        except StorageError as error:
            log.error("Could not read the deadlines, and will try again: %s", error)
            self.expect(now + _RETRY_SECONDS)
