"""The hosting guide's "What to try in a real server", row by row."""

import re

import pytest

from tests.support.fake_discord import REFEREE
from tests.support.process import until

PLAYER = REFEREE + 1
PHONE_COLUMNS = 34


@pytest.fixture(autouse=True)
async def brand(discord, bot):
    await discord("character create", user=PLAYER, name="Brand", class_="fighter", hp=8)
    yield
    assert "Traceback" not in bot.output


async def test_private_replies(discord):
    secret = await discord("roll", dice="1d20", secret=True)
    assert secret.private and "1d20" in secret.text
    assert "1d20" in (await discord("campaign log")).text
    assert "1d20" not in (await discord("campaign log", user=PLAYER)).text


async def test_a_ping(discord):
    await discord("initiative add", name="Ogre", hd="4")
    tracker = await discord("initiative status")
    nudge = await discord.tap(await discord.tap(tracker, "Referee…"), "Nudge")
    assert nudge.pings == [PLAYER] and not nudge.private
    assert (await discord("roll", dice="1d6", label=f"<@{PLAYER}>")).pings == []


async def test_the_pin(discord):
    assert "The board is pinned" in (await discord("campaign board")).text
    (pinned,) = discord.pinned
    await discord("turn next")
    await until(lambda: "**Turn 1**" in discord.messages[pinned])


async def test_a_file_each_way(discord):
    (exported,) = (await discord("tables export", name="Dungeon dressing")).files.values()
    assert "Clutter" in (await discord("tables import", file=bytes(exported), name="Clutter")).text
    assert "Clutter" in (await discord("tables roll", name="Clutter")).text


async def test_a_form(discord):
    before = await discord("character show", user=PLAYER)
    form = await discord("character edit", user=PLAYER)
    assert form.boxes["name"] == "Brand"
    await discord.submit(form, user=PLAYER, name="Brandt")
    assert (await discord("character show", user=PLAYER)).text == before.text.replace("Brand", "Brandt")


async def test_a_phone(discord):
    status, sheet = await discord("turn status"), await discord("character show", user=PLAYER)
    turn = await discord.tap(status, "Next turn")
    assert turn.text.startswith("**Turn 1**")
    save = await discord.tap(sheet, "Poison", user=PLAYER)
    assert re.match(r"\W*(Success|Failure)", save.text)
    for answer in (status, sheet, turn, save):
        fixed_width = [line for block in answer.text.split("```")[1::2] for line in block.splitlines()]
        assert [text for text in (*fixed_width, *answer.buttons) if len(text) > PHONE_COLUMNS] == []
