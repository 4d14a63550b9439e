import re

import pytest

from cogs.help.finding import matching, topics


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("torch", "clock"),
        ("Torches", "clock"),
        ("light", "clock"),
        ("how do I light a torch?", "clock"),
        ("roll", "dice"),
        ("odds", "dice"),
        ("undo", "campaigns"),
        ("/campaign undo", "campaigns"),
        ("save", "saves"),
        ("rush", "fights"),
        ("Getting started", "start"),
        ("torchbearer", "torchbearer"),
        ("torchb", "torchbearer"),
    ],
)
async def test_a_word_opens_the_topic_that_covers_it_and_suggests_it_first(stage, typed, topic):
    assert (await stage.referee("help", topic=typed)).private == topics()[topic]
    assert (await stage.referee.suggestions("help", "topic", typed))[0] == topic


async def test_suggestions_begin_with_every_topic_and_a_torch_is_not_torchbearer(stage):
    assert await stage.referee.suggestions("help", "topic") == list(topics())
    assert "torchbearer" not in await stage.referee.suggestions("help", "topic", "torch")


@pytest.mark.parametrize("topic", topics())
def test_a_topic_is_first_for_its_name_and_found_by_any_word_in_it(topic):
    assert matching(topic)[0] == topic
    assert [word for word in re.findall(r"\b[A-Za-z]{2,}\b", topics()[topic]) if topic not in matching(word)] == []
