"""What must hold for every command: order, repeats, the rate limit, and old buttons."""

import asyncio
import logging
import threading

import pytest

from bot import Settings
from bot.caller import Caller
from bot.demo.stage import Reply, open_stage
from bot.recent import Recent
from bot.storage.commits import Repeated
from rules.clock import turns
from rules.clock.state import Clock
from rules.tables.table import Entry, Table
from tests.support.checks import refused, stored_parts
from tests.support.database import query


def caller(stage, interaction):
    return Caller(interaction, stage.referee.id, stage.channel.id, stage.guild.id)


async def test_commands_at_once_all_count_and_a_repeat_counts_once(stage, referee, dice):
    dice.always(3)
    service = stage.client.service
    played = await asyncio.gather(*(service.play(caller(stage, number), turns.advance) for number in range(1, 11)))
    assert sorted(one.revision for one in played) == list(range(2, 12))
    with pytest.raises(Repeated):
        await service.play(caller(stage, 10), turns.advance)
    assert (await service.look(caller(stage, 11), lambda game: game.part(Clock).turn)).value == 10


async def test_an_idle_campaign_leaves_memory_and_comes_back_whole(stage, referee):
    service = stage.client.service
    await referee("turn status")
    query(stage.client.settings.database, "UPDATE parts SET body = replace(body, 'The Barrow', 'From disk')")
    service.evict_idle()
    assert "The Barrow" in (await referee("campaign settings")).text
    service.evict_idle()
    service.evict_idle()
    assert "From disk" in (await referee("campaign settings")).text


async def test_a_die_that_is_stuck_on_four_shows_the_top_of_a_smaller_one(stage, dice):
    dice.otherwise = lambda sides: 4
    assert "1d2 (2) + 1d6 (4)" in (await stage.referee("roll", dice="1d2+1d6")).public


def test_a_cache_drops_the_longest_unused_first():
    cache = Recent(10)
    cache.put("a", 1, 4)
    cache.put("b", 2, 4)
    cache.get("a")
    cache.put("c", 3, 4)
    assert cache.keys() == ["a", "c"]


async def test_the_thirty_first_command_in_ten_seconds_is_refused(tmp_path, dice, monkeypatch):
    dice.always(1)
    monkeypatch.setattr("bot.gate.time", clock := type("Clock", (), {"monotonic": lambda: 0}))
    async with open_stage(Settings(database=tmp_path / "test.sqlite3"), dice) as stage:
        assert all([(await stage.referee("roll", dice="d6")).public for _ in range(30)])
        await refused(stage, stage.referee("roll", dice="d6"), "30 commands in 10 seconds")
        assert (await stage.seat("Ada")("roll", dice="d6")).public
        clock.monotonic = lambda: 10
        assert (await stage.referee("roll", dice="d6")).public


async def test_a_button_that_this_version_does_not_know_says_so(stage, referee, dice):
    dice.script(3)
    turn = await referee("turn next")
    message, button = next(turn.components())
    button["custom_id"] = "gone:0:1"
    stage.env.backend.get_message(message.channel_id, message.id).components[0]["components"][0] |= button
    assert "out of date" in Reply(await referee.actor.click(message, custom_id="gone:0:1")).private


async def test_a_bug_gets_an_apology_with_an_id_that_is_in_the_log(stage, referee, dice, caplog):
    before = stored_parts(stage)
    dice.otherwise = lambda sides: 1 // 0
    reply = await referee("turn next")
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert reply.private.startswith("Sorry") and record.args[0] in reply.private and "division" not in reply.text
    assert stored_parts(stage) == before
    caplog.clear()


async def test_a_move_is_played_only_twice_however_many_tables_it_must_load(stage, referee, dice):
    service, keys, plays = stage.client.service, range(400), []

    def shelve(game):
        for key in keys:
            game.put(Table(entries=(Entry(1, 1, (str(key),)),)), key)

    def read(game):
        plays.append((threading.current_thread(), game.dice(6)))
        return [game.part(Table, key).entries[0].cells[0] for key in keys]

    service.evict((await service.play(caller(stage, 1), shelve)).campaign)
    dice.script(5)
    assert (await service.look(caller(stage, 2), read)).value == list(map(str, keys))
    assert [(thread is threading.main_thread(), face) for thread, face in plays] == [(True, 5), (False, 5)]
    dice.script(2)
    await service.look(caller(stage, 3), read)
    assert plays[2:] == [(threading.main_thread(), 2)]


async def test_a_move_that_takes_time_is_played_off_the_loop_on_the_same_dice(stage, referee, dice):
    def slow(game):
        face = game.dice(6)
        game.take_time()
        return face, threading.current_thread() is threading.main_thread()

    dice.script(5)
    assert (await stage.client.service.play(caller(stage, 1), slow)).value == (5, False)
