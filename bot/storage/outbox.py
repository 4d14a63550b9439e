"""What the bot owes to channels. A row is committed with its move, and deleted once it has been posted."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.storage.commits import Commit
from bot.storage.database import Database
from rules.parties.post.concluding import Post

_POST = TypeAdapter(Post)


@dataclass(frozen=True)
class Owed:
    campaign: int
    revision: int
    post: Post
    # What would mend it, if Discord has refused it.
    remedy: str = ""


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: dict[int, list[Owed]] = {}
        # Each campaign and party whose next reply must say what could not be posted.
        self.refused: set[tuple[int, int]] = set()

    def hold(self, commit: Commit) -> None:
        """Keep a committed move's posts at hand, until its reply has been given."""
        if commit.posts:
            held = self._held.setdefault(commit.interaction or commit.campaign, [])
            held += [Owed(commit.campaign, commit.revision, post) for post in commit.posts]

    def take(self, source: int) -> list[Owed]:
        """Return what an interaction's move owes, or by a campaign's id what the bot's own moves owe."""
        return self._held.pop(source, [])

    async def left_over(self) -> list[tuple[int, Owed]]:
        """Return all that was owed when the bot last stopped, oldest first, each with its server."""
        rows = await self._database.read(
            "SELECT guild, campaign, outbox.revision, post, remedy FROM outbox JOIN campaigns ON id = campaign"
            " WHERE guild > 0 ORDER BY outbox.revision"
        )
        return [(guild, _owed(*row)) for guild, *row in rows]

    async def settle(self, owed: Owed) -> None:
        await self._database.write("DELETE FROM outbox WHERE campaign = ? AND revision = ? AND party = ?", *_key(owed))

    async def note_refusal(self, owed: Owed, remedy: str) -> None:
        statement = "UPDATE outbox SET remedy = ? WHERE campaign = ? AND revision = ? AND party = ?"
        await self._database.write(statement, remedy, *_key(owed))
        self.refused.add((owed.campaign, owed.post.party))

    async def refused_of(self, campaign: int, party: int) -> list[Owed]:
        rows = await self._database.read(
            "SELECT campaign, revision, post, remedy FROM outbox WHERE campaign = ? AND party = ? AND remedy != ''"
            " ORDER BY revision",
            *(campaign, party),
        )
        return [_owed(*row) for row in rows]


def _owed(campaign: int, revision: int, post: str, remedy: str) -> Owed:
    return Owed(campaign, revision, _POST.validate_json(post), remedy)


def _key(owed: Owed) -> tuple[int, int, int]:
    return owed.campaign, owed.revision, owed.post.party
