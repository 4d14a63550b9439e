"""`rushlight demo`: the sample party in a Discord-like page on loopback."""

import webbrowser
from pathlib import Path

import discord
from discord import app_commands

from bot.client import system_dice
from bot.demo.party import begin, catch_up, has_begun, open_table
from bot.demo.stage import Stage
from bot.problems import Problem
from rules.core.text import counted
from rules.maps import samples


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

    async with open_table(system_dice, keep) as (stage, players):
        if await has_begun(stage):
            await catch_up(stage)
        else:
            await begin(stage, players)
            await players[0]("turn light", kind="torch")
            await stage.referee("map use", name=samples.DUNGEON)
            # By a player, so that the page ends on the picture and its doors, and not on the referee's notes.
            await players[0]("map move", to="north 4")
        await add_wait_command(stage)
        viewers = [person.actor for person in (stage.referee, *players)]
        try:
            async with stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
                print(f"The demo is at {preview.url}", flush=True)
                print(
                    'Tap a door or For the referee, or type / for commands. "Viewing as" changes seat. Ctrl+C stops.',
                    flush=True,
                )
                if open_browser:
                    webbrowser.open(preview.url)
                await preview.wait_closed()
        except (simcord.SetupError, OSError) as error:
            raise Problem(f"The demo cannot start: {error}") from None
