"""The demo's other channels, and the links that lead its page to them."""

import asyncio

import aiohttp

from bot.demo.party import REFEREES_CHANNEL, THREAD, begin, channels_of, link_the_referees_channel, open_table
from bot.demo.window import open_window


async def test_the_referees_channel_and_a_second_party_are_kept(tmp_path, dice):
    dice.always(3)
    async with open_table(dice, tmp_path / "kept") as (stage, players):
        await begin(stage, players)
        await link_the_referees_channel(stage)
        thread = channels_of(stage)[THREAD]
        await stage.referee.in_channel(thread)("party form", name="The Owls")
        await players[0].in_channel(thread)("party join")
    async with open_table(dice, tmp_path / "kept") as (stage, players):
        places = channels_of(stage)
        assert "Wren" in (await stage.referee.in_channel(places[REFEREES_CHANNEL])("turn status")).text
        out = (await stage.referee.in_channel(places[THREAD])("turn status")).text
        assert "Brannoch" in out and "Wren" not in out


async def test_each_link_leads_to_a_page_and_the_demo_goes_on(dice):
    async with (
        open_table(dice) as (stage, players),
        open_window(stage, players, 0) as window,
        aiohttp.ClientSession() as browser,
    ):
        addresses = [await window.show(stage.channel)]
        closed = asyncio.create_task(window.wait_closed())
        for name in (stage.channel.name, REFEREES_CHANNEL, THREAD, stage.channel.name):
            async with browser.get(window.links[name]) as page:
                assert page.status == 200
                addresses.append(page.history[0].headers["Location"])
        assert addresses[0] == addresses[1] and len(set(addresses)) == 4 and not closed.done()
        async with browser.get(window.links[THREAD] + "x") as page:
            assert page.status == 404
        await window.close()
        await closed
