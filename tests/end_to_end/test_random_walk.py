"""Every command and button at random, with hostile text. RUSHLIGHT_WALKS=200 takes that many walks."""

import os
import re

import pytest

from rules.core.parts import type_at
from rules.core.rulesets import packs
from rules.core.text import plain
from tests.support.checks import pinged, stored_parts
from tests.support.exports import exported
from tests.support.walker import CANARY, Walker

STEPS = 420
ENDS_THE_WALK = {"campaign.delete", "campaign.forget", "reveal"}
PRESETS = sorted(packs())
_UNESCAPED = re.compile(r"(?<!\\)(@everyone|@here|<@&|</roll|\[a\]\(|\|\|)|https://")


def undoable_parts(stage):
    """A wait by post is worked out afresh."""
    return {key: body for key, body in stored_parts(stage).items() if not type_at(key[1]).outside_undo}


def check(stage, walker, person, reply):
    assert reply.result.acknowledged and reply.messages
    assert "something went wrong" not in reply.text
    assert not (walker.was_fresh and "out of date" in reply.text)
    assert plain(reply.text) == reply.text
    assert not _UNESCAPED.search(re.sub("```.*?```|`[^`]*`", "", reply.text.replace("\\`", ""), flags=re.DOTALL))
    assert set(pinged(stage, reply)) <= {one.id for one in (walker.referee, *walker.players)}
    labels = [str(control) for message, control in reply.components() if not message.ephemeral]
    assert CANARY not in (reply.public if person is walker.referee else reply.text) + "".join(labels)


@pytest.mark.parametrize("seed", range(int(os.environ.get("RUSHLIGHT_WALKS", len(PRESETS)))))
async def test_a_random_walk_breaks_nothing_leaks_nothing_and_can_be_undone(stage, dice, seed, monkeypatch):
    async def in_this_process(job, *args, **kwargs):
        return job(*args, **kwargs)

    # A process for each file, and the board's pace, would only slow the walk. Each has tests of its own.
    monkeypatch.setattr(stage.client.workers, "run", in_this_process)
    monkeypatch.setattr("bot.pace.Pace.delay", lambda _pace: 0)
    dice.seeded(seed)
    referee, players = stage.referee, [stage.seat("Ada"), stage.seat("Ben")]
    await referee("campaign start", preset=PRESETS[seed % len(PRESETS)])
    for player, name, kind in zip(players, ("Brand", "Wren"), ("genie-binder", "skeleton"), strict=True):
        await player("character create", name=name, class_=kind, level=3, hp=20)
    await players[0]("character create", name="Ysolde", class_="magic-user", level=5)
    await players[1]("character create", name="Osric", class_="cleric", level=5)
    await referee("map use", name="The Barrow of the Tallow King")
    walker = Walker(seed, referee, players)
    try:
        for _ in range(STEPS):
            before = undoable_parts(stage)
            check(stage, walker, *await walker.step())
            changed = undoable_parts(stage) != before and walker.trail[-1][1] != "campaign undo"
            if changed and walker.random.random() < 0.15:
                walker.disturb()
                check(stage, walker, referee, await referee("campaign undo"))
                assert undoable_parts(stage) == before
        for name in sorted(set(walker.unreached()) - ENDS_THE_WALK):
            check(stage, walker, *await walker.press_an_old_one(stage, name))
        # Whatever play can store, an import must take.
        (file,) = await exported(referee)
        importer = referee.in_channel(stage.guild.create_text_channel("elsewhere"))
        imported = await importer("campaign import", file=file)
        assert "has been imported" in imported.public, imported.text
    finally:
        print(*walker.trail[-8:], sep="\n")
