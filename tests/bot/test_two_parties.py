"""Two parties' moves and undos, interleaved."""

import json
import random

import pytest

from tests.support.checks import stored_parts

OWN = ("clock", "fight", "treasure", "treasure-ledger", "lights", "conditions", "timers", "save-calls", "atlas")
MOVES = [
    ("turn next", {}),
    ("turn light", {"kind": "torch"}),
    ("turn effect", {"name": "Bless", "turns": 2}),
    ("turn downtime", {"days": 2}),
    ("treasure add", {"amount": 90}),
    ("treasure split", {}),
    ("initiative start", {}),
    ("initiative add", {"name": "orc", "count": 2}),
    ("initiative next", {}),
    ("initiative end", {}),
    ("save call", {"hd": "2"}),
    *[("campaign undo", {})] * 4,
]


def belongings(stage, suffix, character):
    parts = {address: body for (_, address), body in stored_parts(stage).items()}
    sheet = next(one for one in json.loads(parts["party"])["characters"] if one["name"] == character)
    purse = json.loads(parts.get("purses", "{}")).get("held", {}).get(str(sheet["id"]))
    return [sheet, purse, *(parts.get(name + suffix) for name in OWN)]


@pytest.mark.parametrize("seed", range(3))
async def test_neither_party_changes_the_others_clock_fight_or_treasure(stage, referee, ada, ben, dice, seed):
    chance = random.Random(seed)
    thread = await stage.thread("Tuesday")
    await referee.in_channel(thread)("party form", name="The Owls")
    await ada.in_channel(thread)("party join")
    (party,) = json.loads(next(body for (_, at), body in stored_parts(stage).items() if at == "parties"))["out"]
    sides = [(referee, "", "Wren"), (referee.in_channel(thread), f"@{party}", "Brand")]
    histories = {"Wren": [], "Brand": []}
    undone = 0
    for _ in range(60):
        (person, *own), (_, *other) = chance.sample(sides, 2)
        command, options = chance.choice(MOVES)
        history = histories[own[1]]
        if command == "campaign undo" and not history:
            continue
        dice.always(chance.randint(1, 4))
        before, others_before, all_before = belongings(stage, *own), belongings(stage, *other), stored_parts(stage)
        await person(command, **options)
        assert belongings(stage, *other) == others_before, command
        if command == "campaign undo":
            assert belongings(stage, *own) == history.pop()
            undone += 1
        elif stored_parts(stage) != all_before:
            history.append(before)
    assert undone > 5
