"""The simulated server that the demo and the tests share."""

import pytest
import simcord


async def test_only_those_named_can_read_a_private_channel_or_thread(stage, referee, ada, ben):
    for place in (await stage.private_channel("prep", referee, ada), await stage.thread("owls", ada, private=True)):
        await stage.client.get_partial_messageable(place.id).send("Psst")
        assert [place.history(viewer=one.actor)[-1].content for one in (referee, ada)] == ["Psst", "Psst"]
        with pytest.raises(simcord.SetupError):
            place.history(viewer=ben.actor)
