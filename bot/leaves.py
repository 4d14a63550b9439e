"""A module's pages, or its pictures: kept when it is loaded, and drawn one by one. All of it runs in a worker."""

import io
import zipfile
import zlib
from contextlib import suppress
from typing import TYPE_CHECKING

from bot import imaging
from rules.core import limits
from rules.core.pictures import Picture, Prepared
from rules.core.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

# Maps are among a document's largest pictures, and ornaments among its smallest.
_MOST_PICTURES, _LEAST_SIDE = 12, 200
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_READING_SIDE = 1_800
_READING_BYTES = 500_000


def is_paged(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF")


def may_have_leaves(data: bytes) -> bool:
    return is_paged(data) or data.startswith(b"PK\x03\x04")


def gathered(data: bytes) -> Prepared | None:
    """Return a PDF's pages with nothing else of it, or a zip of another document's pictures as they are stored."""
    kept = io.BytesIO()
    count = _copy_pages(data, kept) if is_paged(data) else _copy_pictures(data, kept)
    return Prepared(Picture(size=len(kept.getvalue()), pages=count), kept.getvalue()) if count else None


def _copy_pages(data: bytes, kept: io.BytesIO) -> int:
    import pypdfium2

    with suppress(pypdfium2.PdfiumError), pypdfium2.PdfDocument(data) as given, pypdfium2.PdfDocument.new() as copy:
        copy.import_pages(given)
        copy.save(kept)
        return len(copy)
    return 0


def _copy_pictures(data: bytes, kept: io.BytesIO) -> int:
    found: dict[int, bytes] = {}
    with suppress(*_DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as given:
        members = [
            member
            for member in given.infolist()
            if member.filename.lower().endswith(imaging.ENDINGS)
            and "thumbnail" not in member.filename.lower()
            and member.file_size <= limits.PICTURE_BYTES
        ]
        for member in sorted(members, key=lambda member: -member.file_size)[:_MOST_PICTURES]:
            with suppress(Refusal):
                prepared = imaging.prepare(given.read(member))
                if min(prepared.picture.width, prepared.picture.height) >= _LEAST_SIDE:
                    found[members.index(member)] = prepared.data
    with zipfile.ZipFile(kept, "w") as archive:
        for number, place in enumerate(sorted(found), 1):
            archive.writestr(zipfile.ZipInfo(str(number)), found[place])
    return len(found)


def leaf(data: bytes, number: int, longest: int) -> "Image":
    """Draw one, counted from 1. An import may have put anything in `data`."""
    from rules.importers.documents.pdf import render_page

    if is_paged(data):
        return render_page(data, number, longest)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(str(number)) as member:
            image = imaging.opened(member.read(limits.PICTURE_BYTES)).convert("RGB")
    except (Refusal, MemoryError):
        raise
    except Exception:
        raise Refusal("That picture is damaged. /map load the module again.") from None
    image.thumbnail((longest, longest))
    return image


def to_read(data: bytes, number: int) -> bytes:
    return imaging.encoded(leaf(data, number, _READING_SIDE), _READING_BYTES)


def as_map(data: bytes, number: int) -> Prepared:
    """A page loses its white margins, so that the grid is spent on the map."""
    from PIL import ImageOps

    image = leaf(data, number, limits.PICTURE_SIDE)
    if is_paged(data) and (inked := image.convert("L").point(lambda level: 255 * (level < 240)).getbbox()):
        image = ImageOps.expand(image.crop(inked), 20, "white")
    return imaging.as_stored(image)
