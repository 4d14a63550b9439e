from cogs.ui.buttons import action
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.markup import length
from cogs.ui.options import SECRET
from cogs.ui.replies import play
from rules.characters import rolls
from rules.core.actions import Button
from rules.core.events import Event
from rules.core.text import clean
from rules.dice.free_roll import ROLL_TOTAL, judge_totals
from rules.dice.syntax import Threshold

ROLL_AGAIN = Button[str]("roll", spent="never")

# What is left of a custom id for the dice and their label.
_AGAIN_ROOM = 70


@command(
    None,
    "roll",
    "Roll dice, and show every die",
    dice="Such as 1d20+2, 1d8+str, 4d6kh3, d66, 2-in-6, 5d6>=4 or 6#3d6, or the name of a saved roll",
    label="What the roll is for",
    secret=SECRET,
)
async def roll(interaction: Interaction, dice: str, label: str = "", secret: bool = False) -> None:
    await _roll(interaction, dice, label, secret)


@action(ROLL_AGAIN)
async def roll_again(interaction: Interaction, typed: str) -> None:
    dice, _, label = typed.partition("\t")
    await _roll(interaction, dice, label, False)


@action(ROLL_TOTAL)
async def judge_total(interaction: Interaction, totals: str, comparison: str, target: int, secret: bool) -> None:
    numbers, condition = [int(total) for total in totals.split()], Threshold(comparison, target)
    await play(interaction, lambda game: judge_totals(game, numbers, condition, secret), anywhere=True)


async def _roll(interaction: Interaction, dice: str, label: str, secret: bool) -> None:
    typed = f"{clean(dice)}\t{clean(label)}".rstrip()
    again = (
        [Event(offers=(ROLL_AGAIN.offer("Roll again", typed),))] if not secret and length(typed) <= _AGAIN_ROOM else []
    )
    await play(interaction, lambda game: rolls.roll_dice(game, dice, label, secret), lambda _game: again, anywhere=True)
