"""A player's move that holds something for the referees."""

import pytest

from cogs.ui.messages import FOR_REFEREE, message
from rules.core.events import Event, Offer
from tests.support.checks import pinged

ROOMS = b"#######\n#@.+1.#\n#######\n1: two ghouls"


async def test_every_referee_is_pinged_for_a_keyed_room_and_nobody_for_a_bare_corridor(stage, referee, ada, ben, dice):
    dice.always(3)
    await referee("campaign referee", user=ben)
    await referee("map load", file=("rooms.txt", ROOMS))
    await ada("turn light", kind="lantern")
    assert pinged(stage, await ada("map move", to="C2")) == []
    entered = await ada("map open")
    assert pinged(stage, entered) == [referee.id, ben.id] and "ghouls" not in entered.text
    assert "ghouls" in (await ben.tap(entered, "For the referee")).private


@pytest.mark.parametrize("choices", [(), (("a", "A"),)], ids=["buttons", "menus"])
async def test_the_referees_button_is_never_crowded_out(choices):
    crowd = tuple(Offer("roll", "Roll", (number,), choices=choices) for number in range(30))
    view = message([Event(offers=(*crowd, FOR_REFEREE))], 1, 7)["view"]
    assert view.children[-1].custom_id == "for-referee:1:7" and len(view.to_components()) == 5
