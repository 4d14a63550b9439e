"""The referee's own calendar, and dated events."""

import pytest

from tests.support.checks import refused

MONTHS = "Frost 30, Thaw (28 days), High Sun: 1, Reaping"


async def test_dates_take_the_place_of_day_numbers(stage, referee, ada):
    assert "**Day 1**" in (await ada("calendar show")).public
    await refused(stage, ada("calendar set"), "Only a referee")
    form = await referee("calendar set")
    told = await referee.submit(form, months=MONTHS, weekdays="Sun, Moon, Forge", today="Moon, 27th of Thaw, 412")
    assert "It is **Moon, 27 Thaw, year 412**" in told.public and "89 days a year" in told.public
    assert "it is Sun, 1 High Sun, year 412" in (await referee("turn downtime", days=2)).public
    await referee("turn downtime", days=31)
    for command in ("turn status", "party list", "calendar show"):
        assert "Moon, 1 Frost, year 413" in (await ada(command)).public
    assert "Forge, 1 High Sun, year 413" in (await referee("calendar set", today="forge high sun 1")).public
    assert "Forge, 1 High Sun, year 413" in (await referee("calendar set", months="High Sun 9, Dark")).public
    assert "It is **Forge, day 34**" in (await referee("calendar set", months="none")).public
    assert "It is **day 34**" in (await referee.submit(await referee("calendar set"), weekdays="")).public


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"months": "Frost Thaw Reaping"}, "commas"),
        ({"months": "Frost, 30, Thaw, 28"}, "can't read “30”"),
        ({"months": "Frost 30 Thaw 28, Sun"}, "can't read"),
        ({"months": "Month 1, Month 2"}, "Two months"),
        ({"months": "Frost 0, Thaw"}, "from 1 to"),
        ({"months": MONTHS, "today": "29 Thaw"}, "from 1 to 28"),
        ({"months": MONTHS, "today": "3 Marsh"}, "Write it as 3 Frost 412"),
        ({"today": "3 Thaw"}, "Name the months"),
    ],
)
async def test_a_calendar_that_is_unclear_is_refused(stage, referee, options, why):
    await refused(stage, referee("calendar set", **options), why)


async def test_events_fall_due_in_order_of_date_inside_a_downtime(stage, referee, ada):
    await referee("calendar event", name="Fair", days=10)
    await referee("calendar event", name="Market", days=3, repeat=4)
    before = (await ada("calendar show")).text
    assert not (await referee("calendar event", name="Cult", days=5, repeat=5, secret=True)).public
    assert (await ada("calendar show")).text == before == (await referee("calendar show")).public
    await stage.restart()
    passed = await referee("turn downtime", days=12)
    assert passed.public.splitlines()[2:] == [
        "Day 4: **Market**.",
        "Day 8: **Market**.",
        "Day 11: **Fair**.",
        "Day 12: **Market**.",
        "-# Every 4 days · 3 times so far · next on day 16",
    ]
    assert passed.private.startswith("Day 6: **Cult**.\nDay 11: **Cult**.")
    assert "Cult" not in (await ada("campaign log")).text + (await ada("campaign recap")).text
    assert "Fair" not in (await referee("calendar show")).text
    await referee("campaign undo")
    assert "**Fair** · in 10 days" in (await ada("calendar show")).public


async def test_an_event_falls_due_on_the_turn_that_begins_its_day(referee, dice):
    await referee("campaign set", rule="clock", value="wandering")
    await referee("calendar event", name="Dawn", days=1)
    dice.always(6)
    assert "Dawn" not in (await referee("turn next", count=143)).public
    assert "Day 2: **Dawn**" in (await referee("turn next")).public


async def test_a_repeating_event_over_years_is_summed_up(referee):
    await referee("calendar event", name="Bell", days=1, repeat=1)
    assert "Day 2: **Bell**, 3,650 times up to day 3651." in (await referee("turn downtime", days=3_650)).public


async def test_an_event_falls_due_once_for_the_first_party_to_reach_it(stage, referee):
    owls = referee.in_channel(await stage.thread("Tuesday"))
    await owls("party form", name="The Owls")
    await referee("calendar event", name="Fair", days=3)
    assert "Day 4: **Fair**" in (await owls("turn downtime", days=5)).public
    assert "Fair" not in (await referee("turn downtime", days=9)).text + (await owls("party return")).text


async def test_only_a_referee_adds_and_cancels_events(stage, referee, ada):
    added = await referee("calendar event", name="Fair", days=3)
    await referee("calendar event", name="Cult", days=3, secret=True)
    await refused(stage, ada("calendar event", name="Feast", days=3), "Only a referee")
    await refused(stage, ada.tap(added, "Cancel it"), "Only a referee")
    await refused(stage, referee("calendar event", name="fair", days=9), "already has")
    await refused(stage, referee("calendar event", name="Feast", days=0), "from 1 to 36,500")
    assert await ada.suggestions("calendar cancel", "name") == []
    assert not (await referee("calendar cancel", name="cult")).public
    assert "is cancelled" in (await referee.tap(added, "Cancel it")).public
    assert "Fair" not in (await referee("turn downtime")).text
