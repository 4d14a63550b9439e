"""The stated limits, just under and just over, on a process whose memory and processor time are capped."""

import io
import sys
import zipfile

import pytest

from tests.support.database import query
from tests.support.workbooks import packed, xlsx

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="another process's limits can be set only on Linux")

MB = 2**20
PARTS = "SELECT address, size, substr(body, 1, 50000) FROM parts ORDER BY address"


@pytest.fixture
def edge(discord, bot):
    """Takes a command, the options that it accepts with words of its answer, and those that it refuses with theirs."""
    import resource

    resource.prlimit(bot.process.pid, resource.RLIMIT_DATA, (600 * MB, 600 * MB))
    resource.prlimit(bot.process.pid, resource.RLIMIT_CPU, (40, 40))

    async def tried(command, under, accepted, over, limit):
        assert accepted in (await discord(command, **under)).text
        before = query(bot.database, PARTS)
        refusal = await discord(command, **over)
        assert refusal.private and limit in refusal.text
        assert query(bot.database, PARTS) == before

    yield tried
    assert "Traceback" not in bot.output


async def test_dice_text_and_turns(discord, edge):
    for under, total, over, limit in [
        ("1+" * 99 + "11", "**110**", "1+" * 100 + "1", "limit is 200"),
        ("1000d1", "**1000**", "1001d1", "1,000"),
        ("20#50d1", "**50**", "20#51d1", "limit is 1,000"),
        ("0*d1000000", "**0**", "d1000001", "1,000,000"),
        ("20#1", "**1**", "21#1", "1 to 20"),
    ]:
        await edge("roll", {"dice": under}, total, {"dice": over}, limit)
    await edge(
        "roll", {"dice": "1", "label": "x" * 1000}, "**1**", {"dice": "1", "label": "x" * 1001}, "limit is 1,000"
    )
    await edge("turn site", {"name": "x" * 80}, "x" * 80, {"name": "x" * 81}, "limit is 80")
    await discord("turn site", name="x" * 80, die="-,-")
    await edge("turn next", {"count": 144}, "**Turn 144**", {"count": 145}, "1 to 144")


async def test_combatants_timers_characters_and_undo(discord, edge):
    await discord("initiative start")
    orcs = {"name": "Orc", "hd": "1"}
    await edge("initiative add", orcs | {"count": 100}, "Orc: HP", orcs, "limit is 100 combatants")
    assert "100" in (await discord("initiative status")).text
    await discord("initiative end")
    for command, options, most, what in [
        ("character create", {"class_": "fighter"}, 1_000, "characters"),
        ("turn effect", {"turns": 9}, 100, "running timers"),
    ]:
        for number in range(1, most):
            await discord(command, name=f"Name {number}", **options)
        await edge(command, options | {"name": "Last"}, "Last", options | {"name": "More"}, f"limit is {most:,} {what}")
    assert "Name 99" in (await discord("turn status")).text
    for _ in range(99):
        await discord("campaign undo")
    await edge("campaign undo", {}, "Name 1", {}, "reaches back 100")


def table(entries, size=0):
    return "".join(f"{face},Entry {face}\n" for face in range(1, entries + 1)).encode().ljust(size, b"\n")


def workbook(unpacked):
    with zipfile.ZipFile(io.BytesIO(xlsx(Finds=[[1, "Rats"], [2, "Bats"]]))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    return packed(members | {"padding": " " * (unpacked - sum(map(len, members.values())))})


async def test_tables(discord, edge):
    for under, accepted, over, limit in [
        (table(10_000, 2 * MB), "10,000 entries", table(10_001), "10,000"),
        (workbook(20 * MB), "Rats", workbook(20 * MB + 1), "limit of 20 MB"),
    ]:
        await edge("tables import", {"file": under, "name": "One"}, accepted, {"file": over}, limit)
    many = "".join(f"## T{number}\n- x\n\n" for number in range(4_999)).encode()
    await edge("tables import", {"file": many}, "4,999 tables", {"file": table(2), "name": "More"}, "limit is 5,000")
    assert "limit of 2 MB" in (await discord("tables import", file=table(2, 2 * MB + 1))).text


def grid(width, height):
    return "\n".join(["@".ljust(width, "."), *["." * width] * (height - 1)]).encode()


async def test_maps(discord, edge):
    await edge("map load", {"file": grid(200, 200), "name": "Vast"}, "Vast", {"file": grid(201, 200)}, "200")
    assert "200" in (await discord("map load", file=grid(200, 201))).text
