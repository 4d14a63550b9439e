"""What the manual offers to those who add to the game."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from discord.ext import commands

from bot import Settings, create_bot
from bot.problems import Problem
from cogs.post.delivery import play_unprompted
from cogs.ui.buttons import ACTIONS
from rules.core.actions import DECLARED
from rules.creatures import health
from tests.manual.reference import top_level

ROOT = Path(__file__).parents[2]

# The paths at which the first release offered these names.
IMPORTS = """
from discord.ext import commands
from cogs.turn import turn_group
from cogs.ui.buttons import action
from cogs.ui.cards import SheetCard, StatusCard
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.replies import play
from rules.campaign import UserForgotten
from rules.characters.classes import CharacterClass
from rules.characters.health import Harm
from rules.characters.party import CharacterLeft
from rules.clock import timers
from rules.clock.prompts import Result
from rules.clock.state import Downtime, TimePassed, Turn
from rules.clock.timers import TimerEnded
from rules.clock.turns import spend_days, spend_turn
from rules.core import limits
from rules.core.events import Event, Offer, visible
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Bulk, Part
from rules.core.settings import Setting
from rules.core.text import block, mention, strong
from rules.items.objects.kinds import Kind
from rules.items.objects.signals import Deed, DeedsListed, Describing, Identified, Parting, Readying, Using
from rules.items.objects.state import Held
from rules.saves.rolls import Saving
import larder
"""
MORE = """
@on(Harm, order=60)
def _toughen(game, harm):
    harm.amount -= len(harm.character.name)

@on(StatusCard, order=85)
def _offer(game, card):
    card.lines.append(Event(offers=(Offer("larder.more", "More", (2,)),)))

@action("larder.more")
async def more(interaction: Interaction, count: int):
    await play(interaction, lambda game: stock(game, count))

class Pantry(commands.Cog):
    pass

async def setup(bot):
    await bot.add_cog(Pantry())
"""
PLAY = """
import asyncio, sys
from bot import Settings
from bot.demo.stage import open_stage

async def main():
    async with open_stage(Settings(database=sys.argv[1]), lambda sides: 3) as stage:
        referee = stage.referee
        await referee("campaign start")
        await referee("character create", name="Bo", class_="fighter", hp=8)
        await referee("turn stock", count=5)
        await stage.restart()
        print((await referee.tap(await referee("turn status"), "More")).text)
        print((await referee("character damage", amount="5")).text)
        await referee("initiative add", name="Orc", hd="1", hp=8)
        print((await referee("initiative damage", target="Orc", amount="5")).text)
        export = (await referee("campaign export")).messages[-1].attachments[0]
        elsewhere = referee.in_channel(stage.guild.create_text_channel("elsewhere"))
        await elsewhere("campaign import", file=("a.rushlight", await export.read()))
        print((await elsewhere("turn downtime")).text, "Pantry" in stage.client.cogs)

asyncio.run(main())
"""


def test_the_manuals_larder_runs_as_a_hosts_extension(tmp_path):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rule, cog = (code for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "arder" in code)
    cog = cog.replace("async def stock", "async def stock_command")
    (tmp_path / "larder.py").write_text(IMPORTS + rule + cog + MORE)
    path = os.pathsep.join(map(str, (ROOT, tmp_path)))
    environment = os.environ | {"PYTHONPATH": path, "RUSHLIGHT_EXTENSIONS": "larder"}
    ran = subprocess.run(
        [sys.executable, "-c", PLAY, tmp_path / "game.sqlite3"], env=environment, capture_output=True, text=True
    )
    for words in ("**7** rations", "Bo takes **3**", "Orc takes **5**", "The rations have spoiled.", "True"):
        assert words in ran.stdout, ran.stderr


def test_an_extension_that_is_not_there_is_named(tmp_path):
    with pytest.raises(Problem, match="No module named 'nowhere'"):
        create_bot(Settings(database=tmp_path / "never.sqlite3", extensions="nowhere"))


async def test_every_package_is_a_cog_and_every_command_has_one(stage):
    cogs = stage.client.cogs
    assert {path.parent.name for path in ROOT.glob("cogs/*/__init__.py")} <= cogs.keys()
    assert all(isinstance(cog, commands.Cog) for cog in cogs.values())
    held = {command.name for cog in cogs.values() for command in cog.get_app_commands()}
    assert held == {command.name for command in top_level()}


async def test_every_action_is_declared_and_handled(stage):
    assert DECLARED.keys() == ACTIONS.keys()


async def test_the_bot_plays_a_move_with_no_caller(stage, referee, ada):
    (campaign,) = await stage.client.service.campaigns.ids()
    await play_unprompted(
        stage.client, campaign, stage.channel.id, lambda game: health.damage_character(game, "2", None, "Brand")
    )
    assert stage.channel.last_message.content == "Brand takes **2** damage · HP 6/8"
    assert "↩ Brand takes **2** damage" in (await referee("campaign undo")).public
