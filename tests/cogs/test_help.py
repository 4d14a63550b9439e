import re

import pytest

from cogs.help.finding import matching, topics
from tests.manual import reference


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
        ("paralysed", "conditions"),
        ("energy drain", "monsters"),
        ("shop", "town"),
        ("retainers", "town"),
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


def commands_on(page):
    """A lone word, such as `set`, is a command of the group that was last named in full."""
    group = ""
    for words in map(str.split, re.findall("`([^`\n]+)`", page)):
        if words[0].startswith("/"):
            group = words.pop(0).removeprefix("/")
            yield group
        yield from (f"{group} {word}" for word in words[:1])


def test_every_command_is_in_a_topic():
    taught = {name for page in topics().values() for name in commands_on(page)}
    assert [one.qualified_name for one in reference.every_command() if one.qualified_name not in taught] == []


async def test_the_menu_holds_every_topic(stage):
    [(_message, menu)] = (await stage.referee("help")).components()
    assert [option["value"] for option in menu["options"]] == list(topics())
    assert len(topics()) <= 25


async def test_the_first_things_that_a_referee_reads_are_short(stage):
    for reply in (await stage.referee("help"), await stage.referee("campaign start")):
        assert len(reply.text) <= 600
        assert len(reply.buttons) <= 5
