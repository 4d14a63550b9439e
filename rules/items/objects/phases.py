"""A duration: the phases of an object's effect, kept on the clock."""

from functools import partial

from rules.clock import timers
from rules.clock.state import TURNS_A_DAY, Downtime, ahead
from rules.clock.timers import TimerEnded
from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import counted, strong
from rules.delve import fatigue
from rules.dice.roller import roll_amount
from rules.fight import order
from rules.items.objects import deeds, holding
from rules.items.objects.signals import Deed, DeedsListed, Describing, Identified, Parting, Readying, Using
from rules.items.objects.state import CarriedObject, at_work, with_id

TIMER = "object"


def begin(game: Game, held: CarriedObject, key: str, overdue: int = 0) -> None:
    """`overdue` turns of it have already passed, as they may have in a downtime."""
    timers.stop(game, TIMER, held.state.id)
    held.state.phase = key
    phase = held.kind.phases[key]
    if phase.begins:
        held.tell(held.worded(phase.begins))
    if phase.lasts:
        name, rolled = held.worded(phase.name), roll_amount(phase.lasts, game.dice)
        count = min(max(rolled.total, 1), limits.TIMER_TURNS)
        turns = count * (TURNS_A_DAY if phase.unit == "day" else 1) - overdue
        timers.start(game, name, turns, kind=TIMER, subject=held.state.id, verb=phase.verb, secret=held.audience)
        if turns > 0:
            when = ahead(turns) if overdue else f"in {strong(counted(count, phase.unit))}"
            held.tell(f"{name} {phase.verb} {when}.", rolled.working * ("d" in rolled.working))


def end(game: Game, held: CarriedObject, overdue: int = 0) -> None:
    """Whoever it exhausts has had time to recover, if it is overdue."""
    if not (phase := held.phase):
        return
    timers.stop(game, TIMER, held.state.id)
    held.tell(held.worded(phase.ends or f"{phase.name} ends."))
    held.state.stamp = game.new_id()
    held.state.phase, held.state.permanent, held.state.left_behind = "", False, False
    if phase.exhausts and not overdue:
        fatigue.exhaust(game, held.holder)
    if held.kind.consumed and not held.state.gone:
        holding.lose(game, held, held.kind.consumed)


def make_permanent(game: Game, held: CarriedObject) -> None:
    timers.stop(game, TIMER, held.state.id)
    held.state.permanent = bool(held.phase)


def _move_on(game: Game, held: CarriedObject, key: str, overdue: int = 0) -> None:
    if key:
        begin(game, held, key, overdue)
    else:
        end(game, held, overdue)


def _standing(game: Game, held: CarriedObject) -> str:
    """The phase in words, with its time left."""
    name = held.worded(held.phase.name) if held.phase else ""
    if held.phase and (timer := timers.find(game, TIMER, held.state.id)):
        return f"{name} {held.phase.verb} {ahead(timers.turns_left(game, timer))}"
    return held.worded(held.kind.risk.befalls).rstrip(".") if held.state.permanent and held.kind.risk else name


@on(Readying, order=20)
def _one_effect_at_a_time(game: Game, readying: Readying) -> None:
    held = readying.held
    if held.phase and not held.phase.absorbing:
        raise Refusal(
            f"{held.kind.name} is already at work, and has one effect at a time. {_standing(game, held)}.",
            *deeds.offers(game, held),
        )


@on(Using, order=60)
def _start(game: Game, using: Using) -> None:
    if using.takes_hold and using.held.kind.phases:
        begin(game, using.held, next(iter(using.held.kind.phases)))


@on(TimerEnded)
def _run_out(game: Game, ended: TimerEnded) -> None:
    if ended.timer.kind == TIMER and (held := with_id(game, ended.timer.subject)) and held.phase:
        _move_on(game, held, held.phase.then, -timers.turns_left(game, ended.timer))
        held.state.stamp = game.new_id()
        deeds.remind(game, held)
        order.settle(game)


@on(DeedsListed, order=20)
def _cut_short(game: Game, listed: DeedsListed) -> None:
    held = listed.held
    if held.phase:
        listed.deeds += [Deed(label, partial(_move_on, game, held, key)) for label, key in held.phase.deeds.items()]
        if "" not in held.phase.deeds.values():
            listed.deeds.append(Deed("End the effect", partial(end, game, held), rare=True, referee_only=True))


@on(Describing, order=20)
def _describe(game: Game, describing: Describing) -> None:
    held = describing.held
    if held.phase:
        # The status already lists timers.
        timed = timers.find(game, TIMER, held.state.id)
        (describing.notes if timed else describing.lasting).append(_standing(game, held))


@on(Parting, order=20)
def _stay_or_stop(game: Game, parting: Parting) -> None:
    held = parting.held
    if held.phase and held.phase.absorbing:
        end(game, held)
    elif held.phase and not parting.forced:
        raise Refusal(
            f"{held.kind.name} cannot change hands while it is at work. {_standing(game, held)}.",
            *deeds.offers(game, held),
        )
    timers.stop(game, TIMER, held.state.id)


@on(Downtime)
def _stop_concentrating(game: Game, _downtime: Downtime) -> None:
    for held, phase in list(at_work(game)):
        if phase.absorbing:
            end(game, held)


@on(Identified)
def _show_timer(game: Game, identified: Identified) -> None:
    if timer := timers.find(game, TIMER, identified.held.state.id):
        timer.secret = None
