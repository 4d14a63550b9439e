"""An import meets the rules that typed input does, before anything is stored."""

import copy
import gzip
import json
from pathlib import Path
from typing import Annotated

import pytest

from bot.storage import campaign_file
from cogs.campaign.trial import trial
from rules.core.game import Game, middling_dice
from rules.core.parts import PART_TYPES, Bound, Part, State
from rules.core.refusal import Refusal
from rules.core.text import mention, strong
from rules.core.vetting import Flaw, Vetting, vet
from tests.support.checks import refused
from tests.support.database import query
from tests.support.exports import IMPORTER, exported, packed

RELEASED = Path(__file__).parents[1] / "released/format-1/tallow.rushlight"
ROWS = [json.loads(line) for line in gzip.decompress(RELEASED.read_bytes()).splitlines()]
TIMER = {"id": 1, "name": "Fog", "ends_at": 10**6}
TALLY = {"kind": "tally", "sides": 6, "band": 2, "rolls": 3, "total": 6}


def row_of(rows, name):
    return next(row for row in rows if row.get("kind") == "part" and row["address"].partition("/")[0] == name)


def setting(name, *path, to):
    def edit(rows):
        held = row_of(rows, name)["body"]
        for step in path[:-1]:
            held = held[step]
        held[path[-1]] = to

    return edit


def adding(address, body):
    return lambda rows: rows.append({"kind": "part", "address": address, "body": body})


def without(name):
    return lambda rows: rows.remove(row_of(rows, name))


def in_the_log(**fields):
    return lambda rows: next(row for row in rows if row.get("kind") == "entry").update(fields)


def undoing_to(address, body):
    return lambda rows: rows.append({"kind": "undo", "revision": rows[0]["revision"], "address": address, "body": body})


def edited(edit):
    rows = copy.deepcopy(ROWS)
    edit(rows)
    return packed(*rows)


EDITS = {
    "5,000 timers": (adding("timers", {"running": [TIMER] * 5_000}), "5,000 things in timers"),
    "5,000 lights": (setting("lights", "burning", to=[{"id": 1, "kind": "torch"}] * 5_000), "5,000 things"),
    "long entry": (in_the_log(events=[{"text": "x" * 10**6}]), "1,000,000 characters"),
    "long move": (in_the_log(events=[{"text": "x" * 200_000}] * 100), "bytes in one move"),
    "long button": (in_the_log(events=[{"offers": [{"action": "a" * 99, "label": "A"}]}]), "in a button"),
    "roll of nothing": (in_the_log(rolls=[[0, 0]]), "a roll of 0 on a d0"),
    "roll too high": (in_the_log(rolls=[[6, 7]]), "a roll of 7 on a d6"),
    "false tally": (lambda rows: rows.append(TALLY | {"total": 7}), "tally"),
    "tally of nothing": (lambda rows: rows.append(TALLY | {"sides": 0}), "tally"),
    "unknown class": (setting("party", "characters", 0, "class_key", to="astronaut"), "unknown class"),
    "unknown rule": (setting("campaign", "settings", "gravity", to="low"), "unknown rule"),
    "unknown value": (setting("campaign", "settings", "clock", to="sundial"), "unknown value of clock"),
    "unknown object": (setting("objects", "objects", 0, "key", to="ray-gun"), "cannot be played"),
    "level": (setting("party", "characters", 0, "level", to=9_999), "impossible level"),
    "score": (setting("party", "characters", 0, "scores", "wisdom", to=99), "impossible score"),
    "huge number": (setting("clock", "elapsed", to=10**30), "impossible number"),
    "empty table": (setting("bulk:table-entries", "entries", to=[]), "no entries"),
    "ragged table": (setting("bulk:table-entries", "entries", 0, 2, to=[]), "ragged"),
    "crowded number": (adding("bulk:table-entries/x", {"entries": [[1, 1, ["a"]]] * 31}), "share a number"),
    "table's die": (setting("bulk:table-entries", "formula", to="banana"), "cannot be played"),
    "lost entries": (without("bulk:table-entries"), "lost its entries"),
    "lost layout": (without("bulk:map"), "lost its layout"),
    "faceless die": (setting("site", "die", to={"name": "d0", "faces": []}), "no faces"),
    "no party": (without("party"), "not in the party"),
    "mention in a name": (setting("party", "characters", 0, "name", to=mention(5)), "cannot be typed"),
    "mark in a campaign's name": (setting("campaign", "name", to=strong("Tallow")), "cannot be typed"),
    "lines in a name": (setting("campaign", "name", to="a\nb"), "cannot be typed"),
    "mark in a cell": (setting("bulk:table-entries", "entries", 0, 2, 0, to=mention(5)), "cannot be typed"),
    "long name": (setting("party", "characters", 0, "name", to="x" * 81), "too long"),
    "long notes": (setting("party", "characters", 0, "notes", to="x" * 5_000), "5,000 characters"),
    "timers after an undo": (undoing_to("timers", {"running": [TIMER] * 5_000}), "5,000 things"),
    "no party after an undo": (undoing_to("party", None), "not in the party"),
    "no campaign after an undo": (undoing_to("campaign", None), "no campaign"),
}


@pytest.mark.parametrize(("edit", "flaw"), EDITS.values(), ids=EDITS)
def test_an_edited_export_is_refused_by_its_flaw(tmp_path, edit, flaw):
    with pytest.raises(Refusal, match=f"has been edited: it holds .*{flaw}"):
        campaign_file.unpack(edited(edit), tmp_path / "unpacked", IMPORTER, trial)


async def test_nothing_of_a_refused_import_is_stored(stage):
    file = ("edited.rushlight", edited(EDITS["mention in a name"][0]))
    reply = await refused(stage, stage.referee("campaign import", file=file), "has been edited")
    assert "<@" not in reply.text
    assert query(stage.client.settings.database, "SELECT * FROM campaigns") == []


def test_a_new_part_is_vetted_without_asking(monkeypatch):
    monkeypatch.setattr("rules.core.parts.PART_TYPES", dict(PART_TYPES))

    class Pantry(Part, name="pantry"):
        jars: list[str]
        crumbs: Annotated[list[int], Bound(count=2_000)]

    def vetted(**fields):
        state = State({"campaign": '{"name": "Tallow"}'})
        pantry = Pantry(**{"jars": [], "crumbs": []} | fields)
        vet(lambda: Game(state, 1, middling_dice), Vetting({"pantry": pantry}))

    vetted(jars=["jam"] * 1_000, crumbs=[1] * 2_000)
    for fields in ({"jars": ["jam"] * 1_001}, {"jars": [strong("jam")]}, {"crumbs": [1] * 2_001}):
        with pytest.raises(Flaw):
            vetted(**fields)


async def test_a_table_with_two_open_ends_below_is_imported_again(stage, referee):
    rows = b"2d6,Result\n2 or less,Rats\n9 or less,Bats\n4,Cats\n10+,Gnats\n"
    assert "4 entries" in (await referee("tables import", name="Odd", file=("odd.csv", rows))).text
    (file,) = await exported(referee)
    importer = referee.in_channel(stage.guild.create_text_channel("elsewhere"))
    assert "has been imported" in (await importer("campaign import", file=file)).public
