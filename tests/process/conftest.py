import sys

import pytest

from tests.support.fake_discord import TOKEN, FakeDiscord
from tests.support.process import BotProcess, until


@pytest.fixture
async def discord():
    if sys.platform == "win32":
        pytest.skip("these tests stop the bot with POSIX signals")
    async with FakeDiscord() as fake:
        fake.slow_uploads = True
        yield fake


@pytest.fixture
async def host(discord, tmp_path):
    """Makes bot processes. None may log a token, even at the most talkative level."""
    made = []

    def make(**settings):
        made.append(BotProcess(discord, tmp_path, **{"log_level": "debug"} | settings))
        return made[-1]

    yield make
    for bot in made:
        await bot.kill()
        assert TOKEN not in bot.output and "reply-token" not in bot.output


@pytest.fixture
async def bot(discord, host):
    """Running, with a campaign in channel 1 whose turns roll no encounters."""
    running = await host().start()
    await discord("campaign start")
    await discord("turn site", name="Still halls", die="quiet, quiet")
    # What the table is told of that follows the private reply.
    await until(lambda: discord.messages)
    return running
