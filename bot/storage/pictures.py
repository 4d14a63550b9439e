"""The bytes of pictures. They are kept in pieces, so that no other campaign's move waits for a large one."""

from collections.abc import Iterator, Mapping

from bot.storage import slices
from bot.storage.database import Database
from rules.core.pictures import Album
from rules.core.refusal import Refusal

ADD_PIECE = "INSERT INTO pictures (campaign, id, piece, size, data) VALUES (?, ?, ?, ?, ?)"
# The rows of the campaign ?1 that neither its album nor any of its undo steps lists.
UNREACHABLE = f"""campaign = ?1 AND id NOT IN (
    SELECT CAST(key AS INTEGER) FROM (
        SELECT body FROM parts WHERE campaign = ?1 AND address = '{Album.address()}'
        UNION ALL SELECT body FROM undo WHERE campaign = ?1 AND address = '{Album.address()}'
    ), json_each(body, '$.held')
)"""


def pieces(campaign: int, picture: int, data: bytes) -> Iterator[tuple[int, int, int, int, bytes]]:
    for number, start in enumerate(range(0, len(data), slices.SLICE_BYTES)):
        piece = data[start : start + slices.SLICE_BYTES]
        yield campaign, picture, number, len(piece), piece


class Pictures:
    """Whoever adds or sweeps holds the campaign's lock."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, campaign: int, picture: int) -> bytes:
        query = "SELECT data FROM pictures WHERE campaign = ? AND id = ? AND piece = ?"
        found: list[bytes] = []
        while rows := await self._database.read(query, campaign, picture, len(found)):
            found.append(rows[0][0])
        if not found:
            raise Refusal("That picture has just been removed.")
        return b"".join(found)

    async def add(self, campaign: int, pictures: Mapping[int, bytes]) -> None:
        """Write them ahead of the move that lists them. If that move is lost, a sweep takes them away."""
        await self.sweep(campaign)
        for picture, data in pictures.items():
            for row in pieces(campaign, picture, data):
                await self._database.write(ADD_PIECE, *row)

    async def sweep(self, campaign: int) -> None:
        await slices.delete_rows(self._database, "pictures", UNREACHABLE, campaign)
