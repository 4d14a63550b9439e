"""How much one server may store, and the refusals that say how to make room."""

from dataclasses import dataclass

import aiosqlite

from rules.core.actions import Button
from rules.core.events import Offer
from rules.core.refusal import Refusal
from rules.core.text import counted

CAMPAIGN_ROOM = Button[()]("campaign.room")

# What the commit trigger aborts with.
SERVER_FULL = "the server is full"
MAKE_ROOM = CAMPAIGN_ROOM.offer("Make room")


@dataclass(frozen=True)
class Room:
    """0 is no limit."""

    megabytes: int = 0
    campaigns: int = 0

    @property
    def size(self) -> int:
        return self.megabytes * 2**20

    async def require_for_campaign(self, connection: aiosqlite.Connection, guild: int, size: int = 0) -> None:
        """Refuse, unless the server can take one more campaign of this size."""
        ((count, held),) = await connection.execute_fetchall(
            "SELECT count(*), total(size) FROM campaigns WHERE guild = ?", (guild,)
        )
        if self.campaigns and count >= self.campaigns:
            raise Refusal(
                f"The limit is {counted(self.campaigns, 'campaign')} in a server. To make room, a referee can"
                " /campaign export one that is over, and then /campaign delete it."
            )
        if self.size and held + size > self.size:
            raise server_full(self.size)


def server_full(size: int, *offers: Offer) -> Refusal:
    return Refusal(
        f"The limit is {size // 2**20:,} MB for a server's campaigns, and that would pass it. To make room, a referee"
        " can delete tables, maps or handouts, or /campaign export a campaign and then /campaign delete it.",
        *offers,
    )
