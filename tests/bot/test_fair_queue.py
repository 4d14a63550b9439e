import asyncio

import pytest

from bot.fair_queue import Asker, FairQueue
from rules.core.refusal import Refusal


class Jobs:
    """Jobs that run until they are told to end."""

    def __init__(self, places):
        self.queue, self.started, self._ends, self._tasks = FairQueue(places, 3), [], {}, {}

    async def add(self, name, user, server):
        async def job():
            async with self.queue.turn(Asker(user, server)):
                self.started.append(name)
                await self._ends[name].wait()

        self._ends[name], self._tasks[name] = asyncio.Event(), asyncio.create_task(job())
        await asyncio.sleep(0)

    async def end(self, name):
        self._ends[name].set()
        await self._tasks[name]
        await asyncio.sleep(0)


async def test_a_server_holds_one_place_and_its_users_take_turns():
    jobs = Jobs(places=2)
    for name, user, server in [("a1", 1, 100), ("a2", 1, 100), ("b1", 2, 100), ("small", 3, 200)]:
        await jobs.add(name, user, server)
    assert jobs.started == ["a1", "small"]
    for name in ("small", "a1", "b1", "a2"):
        await jobs.end(name)
    assert jobs.started == ["a1", "small", "b1", "a2"]


async def test_servers_take_turns_however_many_users_one_has():
    jobs = Jobs(places=1)
    for name, user, server in [("a", 1, 100), ("b", 2, 100), ("c", 3, 100), ("other", 4, 200)]:
        await jobs.add(name, user, server)
    for name in ("a", "other", "b", "c"):
        await jobs.end(name)
    assert jobs.started == ["a", "other", "b", "c"]


async def test_a_user_has_one_job_and_three_waiting_across_all_servers():
    jobs = Jobs(places=3)
    for number in range(5):
        await jobs.add(number, 1, 100 + number)
    assert jobs.started == [0]
    with pytest.raises(Refusal, match="3 waiting"):
        await jobs.end(4)
    await jobs.end(0)
    await jobs.add(5, 1, 100)
    for number in (1, 2, 3, 5):
        await jobs.end(number)
