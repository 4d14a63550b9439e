"""Handouts, and the stored pictures behind them."""

import base64
import gzip
import json
import struct
import zlib
from contextlib import suppress
from random import Random

import pytest
from PIL import Image

from bot import Settings, imaging
from bot.demo.stage import open_stage
from bot.storage import slices
from bot.storage.schema import prepare
from bot.storage.servers import adopt
from rules.core import limits
from rules.core.refusal import Refusal
from tests.support.by_post import Reader
from tests.support.checks import refused
from tests.support.database import query, totals_are_true
from tests.support.exports import exported, packed
from tests.support.maps import QUIET
from tests.support.pictures import file_of, noise, seen, sent

IDOL = file_of(Image.new("RGB", (60, 40), "red"), "raven_idol.png")
LETTER = ("letter.txt", b"Dear Raven,\r\n\r\nFly at once.")


def stored(stage):
    assert totals_are_true(stage.client.settings.database)
    return query(stage.client.settings.database, "SELECT count(DISTINCT id) FROM pictures")[0][0]


async def test_a_handout_is_secret_until_it_is_shown_and_is_then_the_players(stage, referee, ada):
    added = await referee("handout add", file=IDOL)
    assert not added.public and not await sent(added) and await sent(added, public=False)
    for command in ("handout list", "campaign log", "campaign recap"):
        assert "Raven" not in (await ada(command)).text
    assert await ada.suggestions("handout show", "name") == []
    assert "idol" not in (await refused(stage, ada("handout show", name="Raven"), "no handout")).text
    await refused(stage, ada("handout add", file=IDOL), "Only a referee")
    shown = await referee.tap(added, "Show the table")
    assert "**Raven idol**" in shown.public and (await seen(shown)).getpixel((5, 5)) == (255, 0, 0)
    again = await ada.choose(await ada("handout list"), "Raven idol")
    assert not again.public and not again.buttons and await sent(again, public=False) == await sent(shown)
    await refused(stage, ada("handout remove", name="Raven idol"), "Only a referee")
    await referee("campaign undo")
    await refused(stage, ada("handout show", name="Raven idol"), "no handout")


async def test_a_rooms_notes_offer_its_handout(stage, referee, ada, dice):
    dice.always(QUIET)
    await referee("map load", file=("vault.txt", b"1. Hall\nDust.\n\n2. Study\nA desk.\n"))
    await refused(stage, referee("handout add", file=LETTER, room="9"), "no place")
    await referee("handout add", file=LETTER, room="Study")
    await refused(stage, referee("handout add", file=LETTER, name="letter"), "already")
    assert "Show: Letter" not in (await referee("map move", to="1")).buttons
    assert "Dear Raven,\nFly at once." in (await referee.tap(await referee("map move", to="2"), "Show: Letter")).public
    assert "Fly at once." in (await ada("handout show", name="letter")).private
    await referee("map delete", name="Vault")
    assert "room" not in (await referee("handout list")).private


async def test_from_the_referees_channel_it_takes_a_tap_to_reach_the_table(stage, referee, ada):
    screen, table = referee.in_channel(await stage.private_channel("screen")), Reader(stage, stage.channel)
    await screen("campaign link", campaign="The Barrow")
    await screen("handout add", file=IDOL)
    looked = await screen("handout show", name="Raven idol")
    assert "Raven" not in table.news().text + (await ada("handout list")).text
    await screen.tap(looked, "Show the table")
    assert "Raven idol" in table.news().text
    assert (await table.tap(ada, "Look")).response.attachments


async def test_what_a_party_is_shown_in_its_private_thread_is_its_own(stage, referee, ada, ben):
    thread = await stage.thread("Tuesday", ada, private=True)
    await ada.in_channel(thread).tap(await referee.in_channel(thread)("party form", name="The Owls"), "Join")
    await referee("handout add", file=LETTER, name="Raven's letter")
    assert "Fly" in (await referee.in_channel(thread)("handout show", name="Raven's letter")).public
    assert "Fly" in (await ada("handout show", name="Raven's letter")).private
    for command in ("handout list", "campaign log", "campaign recap"):
        assert "Raven" not in (await ben(command)).text
    await ada.tap(await ada("campaign forget-me"), "Forget me in this campaign")
    assert not query(stage.client.settings.database, "SELECT 1 FROM parts WHERE instr(body, ?)", ada.id)


async def test_a_picture_is_kept_for_as_long_as_undo_can_reach_it(stage, referee, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_BYTES", 50)
    first = await sent(await referee("handout add", file=IDOL), public=False)
    await referee("handout remove", name="Raven idol")
    assert stored(stage) == 1
    await referee("campaign undo")
    assert await sent(await referee("handout show", name="Raven idol")) == first
    await referee("campaign undo")
    await referee("campaign undo")
    assert stored(stage) == 0


async def test_pictures_travel_with_their_campaign_and_go_with_it(stage, referee, tmp_path):
    await referee("handout add", file=file_of(noise(700)), name="Kept")
    await referee("handout add", file=IDOL, name="Removed")
    await referee("handout remove", name="Removed")
    (file,) = await exported(referee)
    prepare(tmp_path / "other.sqlite3", tmp_path)
    adopt(tmp_path / "other.sqlite3", stage.client.settings.database, stage.guild.id)
    assert len(query(tmp_path / "other.sqlite3", "SELECT 1 FROM pictures")) == 3
    await referee.tap(await referee("campaign delete"), "Delete for good")
    assert stored(stage) == 0
    await referee("campaign import", file=file)
    await referee("campaign undo")
    assert (await seen(await referee("handout show", name="Removed"))).size == (60, 40)
    assert (await seen(await referee("handout show", name="Kept"))).tobytes() == noise(700).tobytes()
    assert stored(stage) == 2


@pytest.mark.parametrize("damage", ["missing", "junk", "unlisted"])
async def test_an_import_vets_its_pictures(stage, referee, damage):
    await referee("handout add", file=IDOL)
    ((name, data),) = await exported(referee)
    *rows, piece = map(json.loads, gzip.decompress(data).splitlines())
    if damage == "junk":
        rows.append(piece | {"data": base64.b64encode(bytes(len(base64.b64decode(piece["data"])))).decode()})
    elif damage == "unlisted":
        rows = [row for row in (*rows, piece) if (row.get("kind"), row.get("address")) != ("part", "pictures")]
    there = referee.in_channel(stage.guild.create_text_channel("elsewhere"))
    await refused(stage, there("campaign import", file=(name, packed(*rows))), "damaged")


async def test_pictures_count_towards_the_campaigns_room_and_the_servers(tmp_path, dice, monkeypatch):
    settings = Settings(database=tmp_path / "small.sqlite3", rate_limit=0, server_megabytes=1)
    async with open_stage(settings, dice) as stage:
        referee, large = stage.referee, file_of(noise(450))
        await referee("campaign start")
        await referee("handout add", file=large)
        full = await refused(stage, referee("handout add", file=large), "1 MB for a server")
        assert stored(stage) == 1
        with monkeypatch.context() as patch:
            patch.setattr(limits, "ALBUM_BYTES", 2**20)
            await refused(stage, referee("handout add", file=large), "1 MB of pictures")
        await referee("handout remove", name="Picture")
        asked = await referee.tap(full, "Make room")
        await referee.tap(asked, asked.buttons[0])
        assert stored(stage) == 0
        assert "is kept" in (await referee("handout add", file=large)).private


def test_a_picture_is_stored_upright_within_the_limit_and_with_no_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Raven"
    for name in ("photo.jpg", "photo.png", "photo.webp"):
        _name, data = file_of(Image.new("RGB", (3_600, 120)), name, exif=exif, comment="Raven", icc_profile=b"Raven")
        prepared = imaging.prepare(data)
        assert (prepared.picture.width, prepared.picture.height) == (100, 3_000)
        assert b"Raven" in data and b"Raven" not in prepared.data
        assert imaging.is_as_stored(prepared.data, prepared.picture)


def test_what_is_transparent_is_stored_as_white():
    prepared = imaging.prepare(file_of(Image.new("RGBA", (9, 9), (200, 0, 0, 0)))[1])
    assert imaging.opened(prepared.data).getcolors() == [(81, (255, 255, 255))]


@pytest.mark.parametrize("side", [7_100, 12_000, 60_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    header = b"IHDR" + struct.pack(">II", side, side) + IDOL[1][24:29]
    with pytest.raises(Refusal, match="50 megapixels"):
        imaging.prepare(IDOL[1][:12] + header + struct.pack(">I", zlib.crc32(header)) + IDOL[1][33:])


async def test_a_file_that_is_no_handout_is_refused(stage, referee):
    await refused(stage, referee("handout add", file=("cut.png", IDOL[1][:60])), "can't read that as a picture")
    await refused(stage, referee("handout add", file=("huge.png", bytes(20 * 2**20 + 1))), "20 MB")
    await refused(stage, referee("handout add", file=("empty.txt", b" \n")), "1 to 4,000")


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.gif", "a.webp", "a.bmp", "a.tiff", "a.avif"])
def test_a_damaged_picture_is_read_or_refused(name):
    chance, (_name, whole) = Random(name), file_of(noise(24), name)
    assert imaging.prepare(whole).picture.width == 24
    for _ in range(40):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        data[chance.randrange(min(len(data), 200))] = chance.randrange(256)
        with suppress(Refusal):
            prepared = imaging.prepare(bytes(data))
            assert imaging.is_as_stored(prepared.data, prepared.picture)
