import pytest

from bot.demo.stage import Reply
from tests.support.checks import pinged, refused


async def test_a_roll_shows_every_die_and_rolls_again(stage, dice):
    roller = stage.referee
    dice.script(1, 4, 5, 6, 2, 2, 2, 2)
    reply = await roller("roll", dice="4d6kh3 strength", label="Brand")
    assert reply.public == f"**15** · strength · Brand\n-# 4d6kh3 (~~1~~, 4, 5, 6) · <@{roller.id}>"
    assert (await roller.tap(reply, "Roll again")).public.startswith("**6** · strength · Brand")


async def test_a_comparison_says_which_kind_it_was(stage, dice):
    for typed, faces, lead, kind in [
        ("5d6>=4", (1, 4, 6, 3, 5), "**3** successes", "counting each die"),
        ("2d6>=7", (3, 4), "**Success** · **7**", "testing the total"),
        ("1d20+2>=15", (12,), "**Failure** · **14**", "testing the total"),
        ("2-in-6", (2,), "**Success** · **2**", "testing the total"),
        ("2 in 6", (3,), "**Failure** · **3**", "testing the total"),
    ]:
        dice.script(*faces)
        reply = await stage.referee("roll", dice=typed)
        assert reply.public.startswith(lead)
        assert kind in reply.public


async def test_the_largest_roll_with_the_longest_label_fits_and_has_its_total(stage, dice):
    dice.always(1_000_000)
    reply = await stage.referee("roll", dice="1000d1000000", label="*" * 1000)
    assert reply.public.startswith("**1000000000**")
    assert (await reply.messages[0].attachments[0].read()).count(b"1000000,") == 999


async def test_a_label_pings_nobody_and_makes_no_markup(stage, dice):
    dice.script(4)
    reply = await stage.referee("roll", dice="d6", label="@everyone **x** [a](https://b.c) <#1>")
    assert r"\@everyone \*\*x\*\* \[a](https\://b.c) \<#1>" in reply.public
    assert pinged(stage, reply) == []


async def test_a_secret_roll_is_in_the_referees_log_until_revealed(referee, ada, ben, dice):
    dice.script(73)
    reply = await ada("roll", dice="d100", secret=True)
    assert reply.private.startswith("**73**") and not reply.public
    assert "**73** (secret)" in (await referee("campaign log")).private
    assert "**73**" not in (await ben("campaign log")).text
    assert (await ada.tap(reply, "Reveal")).public.count("**73**") == 1
    assert "**73**" in (await ben("campaign log")).text


async def test_a_secret_roll_is_revealed_with_no_campaign(stage, dice):
    dice.script(73)
    reply = await stage.referee("roll", dice="d100", secret=True)
    assert (await stage.referee.tap(reply, "Reveal")).public.startswith("**73**")


async def test_dice_and_saves_work_in_a_direct_message(stage, dice):
    user = stage.env.create_user("Cleo")
    dice.script(4, 15)
    assert Reply(await user.slash("roll", dice="d6")).public.startswith("**4**")
    assert Reply(await user.slash("save roll", target=15)).public.startswith("**Success**")
    assert "campaign" in Reply(await user.slash("dice fairness")).private


@pytest.mark.parametrize(
    ("typed", "target", "lead"), [("2d6", 7, "**58.33%** (7/12)"), ("20d20", 400, "**under 0.01%**")]
)
async def test_odds_are_exact_and_charted(stage, typed, target, lead):
    reply = await stage.referee("dice odds", dice=typed, target=target)
    assert reply.public.startswith(lead)
    assert "█" in reply.public


async def test_bad_dice_are_refused_in_private(stage):
    await refused(stage, stage.referee("roll", dice="2d1!"), "never stop")
    await refused(stage, stage.referee("dice odds", dice="500d500"), "too long")


async def test_fairness_counts_the_campaigns_open_rolls(referee, dice):
    dice.script(*[1, 2, 3, 4, 5, 6] * 5, 6, *[20] * 100)
    await referee("roll", dice="30d6")
    await referee("roll", dice="d6", secret=True)
    await referee("roll", dice="100d20")
    report = (await referee("dice fairness")).public
    assert "**d20** · 100 rolls · average 20.00, expected 10.5\n-# Unusual" in report
    assert "**d6** · 30 rolls · average 3.50, expected 3.5\n-# Nothing unusual" in report


@pytest.mark.parametrize("secret", [False, True])
async def test_dice_tested_one_by_one_can_be_read_as_a_total(stage, dice, secret):
    dice.script(3, 4, 1, 1, 1, 1, 1, 2, 3)
    counted = await stage.referee("roll", dice="2d6<=5", secret=secret)
    assert counted.text.startswith("**2** successes")
    total = await stage.referee.tap(counted, "Test the total")
    assert (total.private if secret else total.public).startswith("**Failure** · **7**")
    assert "Test the total" not in (await stage.referee("roll", dice="5d6>=4")).buttons
    assert (await stage.referee("roll", dice="(2d6)<=5")).public.startswith("**Success** · **5**")
