"""`rushlight demo`: the sample party in a Discord-like page on loopback."""

import webbrowser
from pathlib import Path

from bot.client import system_dice
from bot.demo.party import begin, catch_up, has_begun, open_table
from bot.problems import Problem
from rules.maps import samples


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
