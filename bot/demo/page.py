"""`rushlight demo`: the sample party in a Discord-like page on loopback."""

import webbrowser
from pathlib import Path

import discord
from discord import app_commands

from bot.client import system_dice
from bot.demo.party import begin, catch_up, come_to_the_locked_door, has_begun, open_table
from bot.demo.stage import Stage
from bot.problems import Problem
from rules.core.text import counted

_QUIET = 5
_HOW_TO_BEGIN = (
    "The party is at a locked door. Tap Pick, or unlock it under Referee…, and go in.\n"
    'Type / for commands. "Viewing as" changes seat. Ctrl+C stops.'
)


async def add_wait_command(stage: Stage) -> None:
    """Only the demo has it, so that a game by post can be tried in minutes."""

    @stage.client.tree.command(name="wait", description="Demo: let hours pass, to see a reminder or a deadline")
    @app_commands.describe(hours="How many")
    async def wait(interaction: discord.Interaction, hours: app_commands.Range[int, 1, 1_000]) -> None:
        await interaction.response.send_message(f"-# Time passes: {counted(hours, 'hour')}")
        await stage.pass_hours(hours)

    await stage.client.tree.sync()


async def serve(port: int, open_browser: bool, keep: Path | None = None) -> None:
    import simcord

    is_open = False

    def dice(sides: int) -> int:
        """Until the visitor takes over, every turn is a quiet one."""
        return system_dice(sides) if is_open else min(sides, _QUIET)

    async with open_table(dice, keep) as (stage, players):
        if await has_begun(stage):
            await catch_up(stage)
        else:
            await begin(stage, players)
            await come_to_the_locked_door(stage, players)
        is_open = True
        await add_wait_command(stage)
        viewers = [person.actor for person in (stage.referee, *players)]
        try:
            async with stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}", flush=True)
                print(_HOW_TO_BEGIN, flush=True)
                if open_browser:
                    webbrowser.open(preview.url)
                await preview.wait_closed()
        except (simcord.SetupError, OSError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
