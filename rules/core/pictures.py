"""A campaign's pictures. Their bytes are stored beside the game, which holds only the id and the size of each.

Bytes stay for as long as the album lists them, now or in any state that undo can reach.
"""

from dataclasses import dataclass

from pydantic import Field

from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal
from rules.core.vetting import Vetting, at_most


class Picture(Model):
    """One picture, or a module's file with so many `pages`, each of which is drawn when it is asked for."""

    size: int = Field(ge=1)
    width: int = Field(default=0, ge=0, le=limits.PICTURE_SIDE)
    height: int = Field(default=0, ge=0, le=limits.PICTURE_SIDE)
    pages: int = Field(default=0, ge=0, le=limits.PICTURES)


@dataclass(frozen=True)
class Prepared:
    """A picture that is ready to be stored."""

    picture: Picture
    data: bytes


class Album(Part, name="pictures"):
    merges = True

    held: dict[int, Picture] = Field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(picture.size for picture in self.held.values())


def keep(game: Game, prepared: Prepared) -> int:
    """Return the picture's id. It has one owner, who drops it."""
    album, remedy = game.part(Album), "Remove some handouts, or delete a map."
    limits.room_for(len(album.held), limits.PICTURES, "pictures in a campaign", remedy)
    if album.size + prepared.picture.size > limits.ALBUM_BYTES:
        raise Refusal(f"The limit is {limits.ALBUM_BYTES // 2**20} MB of pictures in a campaign. {remedy}")
    made = game.new_id()
    album.held[made], game.new_pictures[made] = prepared.picture, prepared.data
    return made


def drop(game: Game, picture: int) -> None:
    game.part(Album).held.pop(picture, None)


def is_picture(game: Game, picture: int) -> bool:
    found = game.part(Album).held.get(picture)
    return bool(found and found.width and found.height)


@on(Vetting)
def _vet(_game: Game, vetting: Vetting) -> None:
    for album in vetting.each(Album).values():
        at_most(album.size, limits.ALBUM_BYTES, "bytes of pictures")
