"""A queue in which servers take turns, and within each server its users."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from rules.core.refusal import Refusal


@dataclass(frozen=True)
class Asker:
    user: int = 0
    # Outside a server, someone is a server of their own.
    server: int = 0


@dataclass(eq=False)
class _Ticket:
    asker: Asker
    called: asyncio.Event = field(default_factory=asyncio.Event)


class FairQueue:
    """A server or a user holds one place at most, so the others stay free for everyone else."""

    def __init__(self, places: int, waiting_each: int) -> None:
        self._places, self._waiting_each = places, waiting_each
        self._tickets: list[_Ticket] = []
        # When each server and user that has a ticket was last served.
        self._served: dict[int, int] = {}
        self._count = itertools.count(1)

    def require_room(self, asker: Asker) -> None:
        if sum(ticket.asker.user == asker.user for ticket in self._tickets) > self._waiting_each:
            raise Refusal(
                f"The limit is one picture, file or report at a time for each person, and {self._waiting_each} waiting."
                " Try again when yours are done."
            )

    @asynccontextmanager
    async def turn(self, asker: Asker) -> AsyncIterator[None]:
        self.require_room(asker)
        self._tickets.append(ticket := _Ticket(asker))
        try:
            self._call_next()
            await ticket.called.wait()
            yield
        finally:
            self._tickets.remove(ticket)
            present = {key for one in self._tickets for key in (one.asker.server, one.asker.user)}
            self._served = {key: when for key, when in self._served.items() if key in present}
            self._call_next()

    def _call_next(self) -> None:
        """One ticket comes or goes at a time, but one that goes may free both its user and its server."""
        while len(running := [one.asker for one in self._tickets if one.called.is_set()]) < self._places:
            busy = {key for asker in running for key in (asker.server, asker.user)}
            ready = [one for one in self._tickets if busy.isdisjoint((one.asker.server, one.asker.user))]
            if not ready:
                return
            ticket = min(ready, key=self._last_served)
            self._served[ticket.asker.server] = self._served[ticket.asker.user] = next(self._count)
            ticket.called.set()

    def _last_served(self, ticket: _Ticket) -> tuple[int, int]:
        return self._served.get(ticket.asker.server, 0), self._served.get(ticket.asker.user, 0)
