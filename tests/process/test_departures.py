"""Which servers are taken to have removed the bot."""

import pytest

from tests.support.database import query
from tests.support.fake_discord import guild_id
from tests.support.process import until

MONTH = 31 * 86_400
COMMANDS_ONLY = guild_id(7)


@pytest.fixture
async def bot(discord, host):
    """With a campaign in each of two servers that have the bot, and in one that has only its commands."""
    running = await host(program=("tests.support.hurried", "run")).start()
    for channel, guild in enumerate([*discord.guilds, COMMANDS_ONLY], 1):
        await discord("campaign start", channel=channel, guild=guild)
    await until(lambda: guilds(running, "memberships") == set(discord.guilds))
    return running


def guilds(bot, table):
    return {guild for (guild,) in query(bot.database, f"SELECT guild FROM {table}")}


async def test_a_server_that_left_during_a_drop_goes_and_one_in_an_outage_or_with_only_commands_stays(discord, bot):
    left, unavailable = discord.guilds
    discord.guilds, discord.in_outage = [unavailable], {unavailable}
    await discord.forget_session()
    await until(lambda: guilds(bot, "departures"))
    assert guilds(bot, "departures") == {left}
    query(bot.database, "UPDATE journal SET at = at - ?", MONTH)
    query(bot.database, "UPDATE departures SET at = at - ?", MONTH)
    await until(lambda: not guilds(bot, "departures"))
    assert guilds(bot, "campaigns") == {unavailable, COMMANDS_ONLY}


async def test_a_server_that_left_while_the_bot_was_stopped_is_noticed(discord, bot):
    await bot.stop()
    left = discord.guilds.pop()
    await bot.start()
    await until(lambda: guilds(bot, "departures"))
    assert guilds(bot, "departures") == {left}


async def test_a_commands_only_server_that_the_first_format_took_for_departed_is_kept(discord, bot):
    query(bot.database, "INSERT INTO departures VALUES (?, unixepoch() - ?)", COMMANDS_ONLY, MONTH)
    await until(lambda: not guilds(bot, "departures"))
    assert COMMANDS_ONLY in guilds(bot, "campaigns")


async def test_a_commands_only_server_is_told_why_it_has_no_board(discord, bot):
    discord.fail("POST /channels/3/messages", 403, 50001)
    assert "commands without me" in (await discord("campaign board", channel=3, guild=COMMANDS_ONLY)).text
