"""What is stored is bounded: undo history, fairness tallies, and each server's campaigns."""

import asyncio
import shutil
from pathlib import Path

import discord
import pytest

from bot import Settings
from bot.channels import finish_erasing
from bot.demo.stage import open_stage
from bot.storage import slices
from bot.storage.schema import prepare
from bot.storage.servers import adopt
from rules.core import limits
from rules.dice import fairness
from tests.support.checks import refused
from tests.support.database import dump, query, totals_are_true
from tests.support.exports import exported

RELEASED = Path(__file__).parents[1] / "released/format-1/campaigns.sqlite3"


def table_file(kilobytes):
    rows = [f"{number},{'word ' * 199}end" for number in range(1, kilobytes + 1)]
    return "table.csv", "\n".join([f"d{kilobytes},Result", *rows]).encode()


def elsewhere(stage, name="elsewhere"):
    return stage.referee.in_channel(stage.guild.create_text_channel(name))


@pytest.fixture
async def small(tmp_path, dice):
    """A server that may keep two campaigns and one megabyte."""
    settings = Settings(database=tmp_path / "small.sqlite3", rate_limit=0, server_megabytes=1, server_campaigns=2)
    async with open_stage(settings, dice) as stage:
        await stage.referee("campaign start", name="The Barrow")
        yield stage
    assert totals_are_true(settings.database)


async def test_undo_history_of_a_large_table_stops_at_thirty_megabytes(stage, referee):
    database = stage.client.settings.database
    await referee("tables import", name="Big", file=table_file(2_000))
    for edit in range(20):
        await referee("tables edit", name="Big", number=1, text=f"Edit {edit}")
    ((steps, size),) = query(database, "SELECT count(DISTINCT revision), sum(length(body)) FROM undo")
    assert steps == 15 and size <= limits.UNDO_BYTES
    for _ in range(steps):
        await referee("campaign undo")
    await refused(stage, referee("campaign undo"), "30 MB")
    assert "Edit 4" in (await referee("tables roll", name="Big", lookup=1)).text
    assert totals_are_true(database)


async def test_a_server_has_only_so_many_campaigns(small):
    second, third = elsewhere(small, "second"), elsewhere(small, "third")
    await second("campaign start")
    (file,) = await exported(second)
    await refused(small, third("campaign start"), "2 campaigns", "/campaign delete")
    await refused(small, third("campaign import", file=file), "2 campaigns")
    await second.tap(await second("campaign delete"), "Delete for good")
    assert "imported" in (await third("campaign import", file=file)).public


async def test_deleting_a_table_makes_room_for_another(small):
    referee = small.referee
    await referee("tables import", name="First", file=table_file(700))
    await refused(small, referee("tables import", name="Second", file=table_file(700)), "1 MB", "delete tables")
    (file,) = await exported(referee)
    await refused(small, elsewhere(small)("campaign import", file=file), "1 MB")
    assert query(small.client.settings.database, "SELECT count(*) FROM campaigns") == [(1,)]
    await referee("tables delete", name="First")
    assert "700 entries" in (await referee("tables import", name="Second", file=table_file(700))).text
    await referee("campaign undo")
    await refused(small, referee("campaign undo"), "nothing to undo")


async def fill_the_log(stage, dice):
    dice.otherwise = lambda sides: sides
    await stage.referee("tables import", name="Big", file=table_file(1_000))
    for _ in range(100):
        if "1 MB" in (reply := await stage.referee("roll", dice="100d1000000", label="x" * 80)).private:
            return reply
    raise AssertionError("the log never filled the server")


async def test_a_full_server_can_still_be_read_exported_left_and_deleted(small, dice):
    referee, ada = small.referee, small.seat("Ada")
    await ada("character create", name="Brand", class_="fighter", hp=8)
    await fill_the_log(small, dice)
    await refused(small, ada("roll", dice="999d999"), "1 MB")
    assert "**Turn 0**" in (await ada("turn status")).public
    assert "**Log**" in (await ada("campaign log")).private
    assert "d1000000" in (await ada("dice fairness")).public
    assert await exported(referee)
    assert "Forgotten" in (await ada.tap(await ada("campaign forget-me"), "Forget me in this campaign")).private
    role = small.guild.create_role("Keepers", permissions=discord.Permissions(manage_guild=True))
    heir = small.seat("Heir", roles=[role])
    assert "now a referee" in (await heir("campaign referee", user=heir)).public
    assert "is deleted" in (await heir("tables delete", name="Big")).text
    assert "deleted" in (await heir.tap(await heir("campaign delete"), "Delete for good")).public


async def test_a_referee_makes_room_by_shortening_the_log(small, dice, monkeypatch):
    monkeypatch.setattr("bot.channels.LOG_KEPT", 2)
    referee, ada = small.referee, small.seat("Ada")
    await fill_the_log(small, dice)
    full = await ada("roll", dice="999d999")
    await refused(small, ada.tap(full, "Make room"), "Only a referee")
    asked = await refused(small, referee.tap(await referee("roll", dice="999d999"), "Make room"), "undo history")
    assert "made room" in (await referee.tap(asked, "Drop for good")).public
    assert query(small.client.settings.database, "SELECT count(*) FROM journal") == [(3,)]
    assert (await ada("roll", dice="999d999")).public
    assert "word" in (await referee("tables roll", name="Big")).text


async def test_another_campaign_plays_while_a_large_one_is_deleted(stage, referee, dice, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_BYTES", 1)
    for turns in range(1, 20):
        await referee("turn effect", name="Fog", turns=turns)
    database, campaigns = stage.client.database, stage.client.service.campaigns
    (campaign,) = await campaigns.ids()
    await campaigns.disown(campaign)
    purging = asyncio.create_task(campaigns.purge(campaign))
    left = set()
    while not purging.done():
        await database.set_meta("another", "write")
        left.add((await database.read("SELECT count(*) FROM journal"))[0][0])
    assert left == set(range(21))


async def test_a_deletion_that_was_cut_short_is_finished_later(stage, referee):
    service = stage.client.service
    (campaign,) = await service.campaigns.ids()
    await service.campaigns.disown(campaign)
    service.evict(campaign)
    await refused(stage, referee("turn status"), "no campaign yet")
    await finish_erasing(service, lambda guild: False)
    assert "The Barrow" in dump(stage.client.settings.database)
    await finish_erasing(service, lambda guild: guild == stage.guild.id)
    assert "The Barrow" not in dump(stage.client.settings.database)


async def test_tallies_stay_small_and_travel_with_the_campaign(stage, referee, dice, tmp_path):
    database = stage.client.settings.database
    dice.script(*range(500, 1_000_000, 1_000))
    await referee("roll", dice="1000d1000000")
    dice.always(3)
    for sides in range(101, 131):
        await referee("roll", dice=f"d{sides}+d6")
    assert query(database, "SELECT count(*) FROM tallies") == [(fairness.BANDS + fairness.LARGE_DICE,)]
    report = (await referee("dice fairness")).public
    assert "**d1000000** · 1,000 rolls · average 500000.00, expected 500000\n-# Nothing unusual" in report
    assert "**d6** · 30 rolls · average 3.00" in report

    prepare(tmp_path / "adopter.sqlite3", tmp_path)
    adopt(tmp_path / "adopter.sqlite3", database, stage.guild.id)
    assert query(tmp_path / "adopter.sqlite3", "SELECT * FROM tallies") == query(database, "SELECT * FROM tallies")
    assert totals_are_true(tmp_path / "adopter.sqlite3")

    (file,), importer = await exported(referee), elsewhere(stage)
    await importer("campaign import", file=file)
    assert (await importer("dice fairness")).public == report
    assert totals_are_true(database)


async def test_the_first_formats_rolls_become_tallies(stage, tmp_path):
    database = Path(shutil.copy(RELEASED, tmp_path))
    rolled = query(
        database,
        "SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), count(*)"
        " FROM journal, json_each(rolls) GROUP BY 1, 2",
    )
    prepare(database, tmp_path)
    await stage.referee("campaign import", file=("t.rushlight", RELEASED.with_name("tallow.rushlight").read_bytes()))
    for holder in (database, stage.client.settings.database):
        assert query(holder, "SELECT sides, band, rolls FROM tallies") == rolled != []
        assert totals_are_true(holder)


def test_an_upgrade_bands_large_dice_as_play_does_and_trims_undo(tmp_path):
    database = Path(shutil.copy(RELEASED, tmp_path))
    rolls = [(101, 1), (101, 2), (101, 3), (101, 101), (1_000_000, 10_000), (1_000_000, 10_001)]
    query(database, "UPDATE journal SET rolls = iif(revision = 1, ?, '[[0,0]]')", str([list(roll) for roll in rolls]))
    ((campaign, last),) = query(database, "SELECT id, revision FROM campaigns")
    for revision in range(last + 1, last + 5):
        query(database, "INSERT INTO undo VALUES (?, ?, 'bulk:map/1', ?)", campaign, revision, "x" * 11 * 2**20)
    prepare(database, tmp_path)
    assert query(database, "SELECT sides, band, rolls, total FROM tallies") == fairness.banded(rolls)
    assert query(database, "SELECT revision FROM undo ORDER BY 1") == [(last + 3,), (last + 4,)]
    assert totals_are_true(database)
