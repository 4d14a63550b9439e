"""The hosting guide's "What to try in a real server", row by row."""

import re

import pytest

from tests.support.fake_discord import APPLICATION, REFEREE
from tests.support.process import until

PLAYER = REFEREE + 1
PHONE_COLUMNS = 34
ASIDE = 2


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


async def test_a_map(discord):
    await discord("initiative add", name="Ogre", hd="4")
    await discord("initiative end")
    await discord("turn light", kind="torch", user=PLAYER)
    here = await discord("map use", name="The Barrow of the Tallow King")
    moved = await discord.tap(here, "North N23", PLAYER)
    assert list(here.files) == list(moved.files) == ["map.png"] and not moved.private


async def test_the_same_choice_twice(discord):
    await discord("treasure add", amount=2, character="Brand")
    shop = await discord("shop list", user=PLAYER)
    for _ in range(2):
        assert "Iron spikes ×12 for" in (await discord.choose(shop, "Iron spikes", PLAYER)).text


async def test_a_private_channel(discord):
    await discord.hide(ASIDE)
    assert "A server" in (await discord("campaign start", channel=ASIDE)).text
    await until(lambda: any("I cannot see this channel" in one["content"] for one in discord.shown.values()))
    assert "I cannot see" not in "".join(one["content"] for one in discord.screen(ASIDE))


async def test_a_private_thread(discord):
    discord.private_thread(ASIDE)
    assert "@mention me" in (await discord("campaign board", channel=ASIDE)).text
    discord.chat(f"<@{APPLICATION}>", ASIDE)
    assert "The board is pinned" in (await discord("campaign board", channel=ASIDE)).text
