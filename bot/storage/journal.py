"""Reading a campaign's history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from pydantic_core import to_json

from bot.storage import slices
from bot.storage.database import Database
from rules.core.events import Event
from rules.core.parts import BULK_PREFIX
from rules.dice.fairness import Band, Tally

NEWEST = 2**62

# What a row and its indexes take, beside its words.
_ROW_BYTES = 100
_BATCH_BYTES = 2**20
_EVENTS = TypeAdapter(list[Event])


@dataclass(frozen=True)
class JournalEntry:
    """Its events are unfiltered: pass them through `visible` before anyone sees them."""

    revision: int
    user: int
    at: int
    undone: bool
    events: list[Event]
    party: int


@dataclass(frozen=True)
class LastStep:
    revision: int
    # The parts as they were before it.
    earlier: dict[str, str | None]
    # Whether other parties have moved since, and the revisions at which they changed those parts, with what they found.
    is_overtaken: bool
    later: list[tuple[int, str, str | None]]


def dump_events(events: Sequence[Event]) -> str:
    # Public buttons are on their message already. A secret's are kept for when the referee opens it.
    kept = [event for event in events if event.text or event.detail or event.secret]
    return _EVENTS.dump_json(kept, exclude_defaults=True).decode()


def dump_plain(value: object) -> str:
    return to_json(value).decode()


def load_events(stored: str) -> list[Event]:
    return _EVENTS.validate_json(stored)


def entry_size(changed: str, events: str) -> int:
    return len(changed) + len(events.encode()) + _ROW_BYTES


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def entries(
        self, campaign: int, count: int, before: int = NEWEST, *, recap: bool = False
    ) -> list[JournalEntry]:
        """Newest first, and fewer than `count` if they are very long."""
        rows = await self._database.read(
            "SELECT revision, user, at, undone, events, party FROM journal WHERE rowid IN (SELECT id FROM ("
            " SELECT id, sum(size) OVER (ORDER BY revision DESC) - size AS newer FROM ("
            "  SELECT rowid AS id, revision, size FROM journal WHERE campaign = ? AND revision < ?"
            "  AND (NOT ? OR recap AND NOT undone) ORDER BY revision DESC LIMIT ?"
            ")) WHERE newer < ?) ORDER BY revision DESC",
            *(campaign, before, recap, count, _BATCH_BYTES),
        )
        return [
            JournalEntry(revision, user, at, bool(undone), load_events(events), party)
            for revision, user, at, undone, events, party in rows
        ]

    async def entry(self, campaign: int, revision: int) -> JournalEntry | None:
        entries = await self.entries(campaign, 1, before=revision + 1)
        return entries[0] if entries and entries[0].revision == revision else None

    async def last_step(self, campaign: int, party: int) -> LastStep | None:
        """The one that this party's undo would take back. A step whose entry is gone counts as the home party's."""
        steps = await self._database.read(
            "SELECT DISTINCT revision, coalesce(party, 0) FROM undo LEFT JOIN journal USING (campaign, revision)"
            " WHERE campaign = ? ORDER BY revision DESC",
            campaign,
        )
        revision = next((revision for revision, whose in steps if whose == party), None)
        if revision is None:
            return None
        rows = await self._database.read(
            "SELECT revision, address, CASE WHEN revision = ?2 OR address NOT LIKE ?3 THEN body END FROM undo"
            " WHERE campaign = ?1 AND revision >= ?2"
            " AND address IN (SELECT address FROM undo WHERE campaign = ?1 AND revision = ?2) ORDER BY revision",
            *(campaign, revision, BULK_PREFIX + "%"),
        )
        earlier = {address: body for at, address, body in rows if at == revision}
        return LastStep(revision, earlier, revision != steps[0][0], [row for row in rows if row[0] != revision])

    async def tallies(self, campaign: int) -> list[Tally]:
        """Each size of die that has been rolled in the open, the most rolled first."""
        rows = await self._database.read("SELECT sides, band, rolls, total FROM tallies WHERE campaign = ?", campaign)
        by_sides: dict[int, list[Band]] = defaultdict(list)
        for band in map(Band._make, rows):
            by_sides[band.sides].append(band)
        tallies = [
            Tally(sides, {band.band: band.rolls for band in bands}, sum(band.total for band in bands))
            for sides, bands in by_sides.items()
        ]
        return sorted(tallies, key=lambda tally: (-tally.rolls, tally.sides))

    async def shorten(self, campaign: int, kept: int) -> None:
        """Drop the undo history, and all of the log but its newest `kept` entries or its newest megabyte."""
        rows = await self._database.read(
            "SELECT min(revision) FROM (SELECT revision, sum(size) OVER (ORDER BY revision DESC) AS held FROM ("
            " SELECT revision, size FROM journal WHERE campaign = ? ORDER BY revision DESC LIMIT ?"
            ")) WHERE held <= ?",
            *(campaign, kept, _BATCH_BYTES),
        )
        # A whole step at a time and oldest first, so that what a crash leaves can still be undone.
        steps = "SELECT DISTINCT revision FROM undo WHERE campaign = ? ORDER BY revision"
        for (revision,) in await self._database.read(steps, campaign):
            await self._database.write("DELETE FROM undo WHERE campaign = ? AND revision = ?", campaign, revision)
        older = "campaign = ? AND revision < ?"
        await slices.delete_rows(self._database, "journal", older, campaign, rows[0][0] or NEWEST)
