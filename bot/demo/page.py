"""`rushlight demo`: the sample party in a Discord-like page on loopback."""

import webbrowser
from pathlib import Path

import discord
import simcord
from discord import app_commands

from bot.client import system_dice
from bot.demo.party import (
    THREAD,
    begin,
    catch_up,
    channels_of,
    come_to_the_locked_door,
    has_begun,
    link_the_referees_channel,
    open_table,
)
from bot.demo.stage import Stage
from bot.demo.window import open_window
from bot.problems import Problem
from rules.core.text import counted

_QUIET = 5
_HOW_TO_BEGIN = (
    "The party is at a locked door. Tap Pick, or unlock it under Referee…, and go in.\n"
    'Type / for commands. "Viewing as" changes seat. Ctrl+C stops.\n'
    "The page shows one channel at a time. These links change it, and /channels lists them:"
)


async def add_wait_command(stage: Stage) -> None:
    """Only the demo has it, so that a game by post can be tried in minutes."""

    @stage.client.tree.command(name="wait", description="Demo: let hours pass, to see a reminder or a deadline")
    @app_commands.describe(hours="How many")
    async def wait(interaction: discord.Interaction, hours: app_commands.Range[int, 1, 1_000]) -> None:
        await interaction.response.send_message(f"-# Time passes: {counted(hours, 'hour')}")
        await stage.pass_hours(hours)

    await stage.client.tree.sync()


async def add_channels_command(stage: Stage, links: dict[str, str]) -> None:
    """Only the demo has it, since its page has no list of channels."""

    @stage.client.tree.command(name="channels", description="Demo: go to the referee's channel, a thread or the table")
    async def channels(interaction: discord.Interaction) -> None:
        listed = "\n".join(f"[#{name}]({link})" for name, link in links.items())
        await interaction.response.send_message(f"{listed}\n-# One is open at a time", ephemeral=True)

    await stage.client.tree.sync()


async def serve(port: int, open_browser: bool, keep: Path | None = None) -> None:
    is_open = False

    def dice(sides: int) -> int:
        """Until the visitor takes over, every turn is a quiet one."""
        return system_dice(sides) if is_open else min(sides, _QUIET)

    async with open_table(dice, keep) as (stage, players):
        if await has_begun(stage):
            await catch_up(stage)
            await catch_up(stage, channels_of(stage)[THREAD])
        else:
            await begin(stage, players)
            await link_the_referees_channel(stage)
            await come_to_the_locked_door(stage, players)
        is_open = True
        await add_wait_command(stage)
        try:
            async with open_window(stage, players, port) as window:
                await add_channels_command(stage, window.links)
                address = await window.show(stage.channel)
                print(f"The demo is at {address}", flush=True)
                print(_HOW_TO_BEGIN, flush=True)
                print("\n".join(f"  #{name}: {link}" for name, link in window.links.items()), flush=True)
                if open_browser:
                    webbrowser.open(address)
                await window.wait_closed()
        except (simcord.SetupError, OSError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
