import filecmp
import shutil
from pathlib import Path

import pytest

from bot.demo.party import begin, catch_up, has_begun, open_table
from bot.problems import Problem

FIRST = 1456074448175104002
REAL = Path(__file__).parents[1] / "released/format-1/campaigns.sqlite3"


async def test_a_kept_game_goes_on_with_the_same_people(tmp_path, dice):
    dice.always(3)
    kept = tmp_path / "games" / "kept.sqlite3"
    async with open_table(dice, kept) as (stage, players):
        await begin(stage, players)
        await stage.referee("campaign board")
    for turn in (1, 2, 3):
        async with open_table(dice, kept) as (stage, players):
            assert await has_begun(stage)
            ((_person, _command, recap),) = await catch_up(stage)
            assert (await stage.referee.tap(recap, "Next turn")).public.startswith(f"**Turn {turn}**")
            assert f"HP {13 - turn}/13" in (await players[0]("character damage", amount="1")).public
            assert f"**Turn {turn}**" in stage.channel.pinned_messages()[0].content


async def test_a_fight_is_back_on_the_screen(tmp_path, dice):
    dice.always(3)
    async with open_table(dice, tmp_path / "kept") as (stage, players):
        await begin(stage, players)
        await stage.referee("initiative add", name="Ogre", hd="4")
    async with open_table(dice, tmp_path / "kept") as (stage, players):
        assert "Up now:" in (await catch_up(stage))[-1][2].public


async def test_the_ids_that_kept_games_hold_never_change(dice):
    async with open_table(dice) as (stage, players):
        assert [stage.channel.id, stage.referee.id, *(player.id for player in players)] == list(range(FIRST, FIRST + 6))


async def test_a_real_database_or_a_game_in_use_is_left_alone(tmp_path, dice):
    real = Path(shutil.copy(REAL, tmp_path))
    with pytest.raises(Problem, match="real server's campaigns"):
        async with open_table(dice, real):
            pass
    assert filecmp.cmp(real, REAL, shallow=False)
    async with open_table(dice, tmp_path / "kept"):
        with pytest.raises(Problem, match="already running"):
            async with open_table(dice, tmp_path / "kept"):
                pass
