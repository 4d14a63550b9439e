"""Monsters save on d20 + hit dice, a whole group at once."""

from rules.core import limits
from rules.core.actions import REVEAL
from rules.core.game import Game
from rules.core.text import percent, strong
from rules.creatures.hit_dice import HitDice, parse_hit_dice
from rules.dice.d20 import Attempt, worded

QUICK_TARGET = 16


def monster_attempt(game: Game, hit_dice: HitDice, level: int | None, bonus: int = 0) -> Attempt:
    """`level` is that of the character whose power the monster resists."""
    target = QUICK_TARGET if level is None else 10 + limits.within(level, 0, limits.LEVEL, "the level")
    return Attempt(target, [(hit_dice.folded(game), "HD"), (limits.modifier(bonus), "modifier")])


def monster_saves(game: Game, hd: str, level: int | None, count: int, bonus: int, secret: bool) -> None:
    hit_dice = parse_hit_dice(hd)
    attempt = monster_attempt(game, hit_dice, level, bonus)
    outcomes = [attempt.roll(game.dice) for _ in range(limits.within(count, 1, limits.COMBATANTS, "the count"))]
    if count == 1:
        (only,) = outcomes
        text, detail = (
            f"{strong(only.word)} · {hit_dice} HD monster's save: {strong(only.total)}",
            only.working,
        )
    else:
        passed = sum(outcome.success for outcome in outcomes)
        text = (
            f"{strong('Success')} for {passed} of {count}" if passed else f"{strong('Failure')} for all {count}"
        ) + f" · {hit_dice} HD monsters\n"
        text += " ".join(f"{strong(outcome.total)}{'✓' if outcome.success else '✗'}" for outcome in outcomes)
        faces = ", ".join(str(outcome.total - attempt.bonus) for outcome in outcomes)
        odds = f"{percent(attempt.chance)} chance each"
        detail = f"d20 ({faces}){worded(attempt.bonuses)}, needs {attempt.target} · {odds}"
    game.tell(text, detail, secret=game.secret_if(secret), offers=[REVEAL] if secret else [])
