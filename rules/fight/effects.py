"""Effects counted in rounds, and the saves that monsters make against them."""

from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import counted, strong
from rules.fight import finding, order, state
from rules.fight.numbers import Numbers
from rules.fight.order import RoundBegan
from rules.fight.state import Effect, Fight
from rules.saves.monsters import monster_attempt

MOST_ROUNDS = 10_000


def add(game: Game, name: str, rounds: int, target: str | None = None, stops: bool = False, to_hit: int = 0) -> None:
    """The round in hand is its first, unless someone has acted in it already."""
    fight = state.current(game)
    limits.room_for(len(fight.effects), limits.TIMERS, "running effects", "End one with /initiative dispel.")
    limits.within(rounds, 1, MOST_ROUNDS, "the rounds")
    under_way = any(group.plan.acted for group in fight.groups) if fight.by_side else fight.phase == "resolving"
    effect = Effect(
        name=limits.name(name),
        last_round=fight.round + rounds - (not under_way),
        stops=stops,
        to_hit=limits.modifier(to_hit),
    )
    if target is not None:
        some = finding.find_all(game, target)
        if (stops or to_hit < 0) and some[0].group.side == "party":
            finding.require_control(game, some[0].group)
        effect.on, effect.on_name = [one.id for one in some], some[0].group.name if len(some) > 1 else some[0].name
    elif stops:
        raise Refusal("Name the target whom it stops from acting.")
    fight.effects.append(effect)
    game.tell(f"{strong(label(effect))} begins: {counted(rounds, 'round')}, to the end of round {effect.last_round}.")
    order.settle(game)


def label(effect: Effect) -> str:
    on_whom = f" on {effect.on_name}" if effect.on_name else (" on the party" if effect.to_hit else "")
    return effect.name + on_whom + (f" ({effect.to_hit:+} to hit)" if effect.to_hit else "")


def rounds_left(fight: Fight, effect: Effect) -> str:
    left = effect.last_round - fight.round + 1
    return "last round" if left == 1 else f"{left:,} rounds left"


def by_name(game: Game) -> dict[str, Effect]:
    game.require_referee("end an effect")
    named: dict[str, Effect] = {}
    for effect in state.current(game).effects:
        named[names.unused(effect.name, named)] = effect
    return named


def dispel(game: Game, name: str) -> None:
    effect = names.pick(name, by_name(game), "effect", "/initiative status lists them.")
    state.current(game).effects.remove(effect)
    game.tell(f"{strong(label(effect))} ends.")
    order.settle(game)


def monsters_save(game: Game, target: str, level: int | None = None, bonus: int = 0) -> None:
    game.require_referee("roll a monster's save")
    finding.require_standing(first := finding.find(game, target))
    if first.group.monster is None:
        raise Refusal(f"{first.name} is a character. Use /save call, or /save roll.")
    attempt = monster_attempt(game, first.group.monster.hit_dice, level, bonus)
    for one in finding.find_all(game, target):
        if one.standing:
            outcome = attempt.roll(game.dice)
            game.tell(f"{strong(outcome.word)} · {one.name}'s save: {strong(outcome.total)}", outcome.working)


@on(RoundBegan)
def _run_out(game: Game, began: RoundBegan) -> None:
    fight = began.fight
    fight.lapsed = [label(effect) for effect in fight.effects if effect.last_round < fight.round]
    fight.effects = [effect for effect in fight.effects if effect.last_round >= fight.round]
    for name in fight.lapsed:
        game.tell(f"{strong(name)} ends.")


@on(Numbers)
def _apply(game: Game, numbers: Numbers) -> None:
    fight, who = state.running(game), numbers.who
    for effect in fight.effects if fight else ():
        if who.id in effect.on if effect.on else who.group.side == "party":
            numbers.to_hit.append((effect.to_hit, effect.name))
            if effect.stops:
                numbers.unable = f"under {effect.name}"
