"""/turn status, and the line of it that closes each turn's reply."""

from math import inf

from cogs.turn import turn_group
from cogs.ui.cards import StatusCard, status_card
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.replies import show
from rules.clock import timers
from rules.clock.prompts import Prompts, die_audience
from rules.clock.site import current_site, is_outdoors
from rules.clock.state import TURNS_A_DAY, Clock, ahead, next_turn_offer
from rules.core.events import ONLOOKER, REFEREES, Event, Offer, visible
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.text import capital, strong
from rules.delve import coverage, fatigue, lights, plans
from rules.delve.light_results import LANTERN_RESULTS
from rules.delve.lights import LIGHT, OtherLights
from rules.encounters import encounters

_IN_FOOTER = 6
_STEP_UP = Offer("turn.step-up", "Step into the light")


def _light_lines(game: Game) -> list[str]:
    lines = []
    if named := lights.by_name(game):
        times = lights.burn_times(game)
        for name, light in named.items():
            if times.counted:
                name += f", out {ahead(max(times.turns[light.kind] - light.burnt, 1))}"
            elif light.kind == "lantern" and LIGHT.of(game) == "hazard":
                name += f", marks {light.marks}/{LANTERN_RESULTS.of(game)}"
            lines.append(capital(name))
    return lines + emit(game, OtherLights()).names


def _timer_lines(game: Game, within: float = inf) -> list[Event]:
    return [
        Event(f"{timer.name} {timer.verb} {ahead(timers.turns_left(game, timer))}", secret=timer.secret)
        for timer in sorted(timers.running(game), key=lambda timer: timer.ends_at)
        if timers.turns_left(game, timer) <= within
    ]


def turn_footer(game: Game) -> list[Event]:
    """What the table needs at a glance after a turn. Any reply that spends turns can end with it."""
    lit = _light_lines(game)
    notes = [*(lit or ["In darkness"]), *coverage.shade_lines(game)]
    notes += [line.text for line in visible(_timer_lines(game, TURNS_A_DAY), ONLOOKER)]
    notes[_IN_FOOTER:] = ["more in /turn status"] if len(notes) > _IN_FOOTER else []
    if game.part(fatigue.Fatigue).state == "exhausted":
        notes.append(f"Exhausted: {fatigue.PENALTY}")
    return [Event(detail=" · ".join(notes), offers=() if lit else (lights.light_offer("torch"),))]


@on(StatusCard, order=10)
def _time_and_place(game: Game, card: StatusCard) -> None:
    clock, site = game.part(Clock), current_site(game)
    place = site.name if is_outdoors(game) else f"{site.name or 'The dungeon'}, level {site.level}"
    waiting = "" if clock.turn else ", about to begin"
    detail = f"Delve {clock.delve}{waiting} · day {clock.day}"
    card.lines.append(Event(f"{strong(f'Turn {clock.turn}')} · {place}", detail, offers=(next_turn_offer(game),)))


@on(StatusCard, order=20)
def _light_and_rest(game: Game, card: StatusCard) -> None:
    lit = _light_lines(game)
    card.lines.append(
        Event(f"Light: {' · '.join(lit) or 'darkness'}", offers=() if lit else (lights.light_offer("torch"),))
    )
    card.lines += [Event(line, offers=(_STEP_UP,)) for line in coverage.shade_lines(game)]
    state = game.part(fatigue.Fatigue).state
    if state != "rested":
        need = f"Exhausted: {fatigue.PENALTY} until the party rests"
        text = need if state == "exhausted" else f"The party must rest next turn, or be exhausted: {fatigue.PENALTY}"
        card.lines.append(Event(text, offers=(fatigue.rest_offer(game),)))


@on(StatusCard, order=30)
def _what_is_waiting(game: Game, card: StatusCard) -> None:
    card.lines += _timer_lines(game)
    for timer in current_site(game).timers:
        card.lines.append(Event(f"{timer.name}: step {timer.taken}/{timer.steps}", secret=timer.audience))
    for prompt in game.part(Prompts).waiting:
        card.lines.append(Event(f"Deferred to next turn: {prompt.result}", secret=die_audience(game)))
    if creature := encounters.foretold(game):
        card.lines.append(Event(f"The next encounter is {creature.name}", secret=REFEREES))
    card.lines += [Event(f"{character.name} plans: {action}") for character, action in plans.planned(game)]


@command(turn_group, "status", "The turn, the light, what is running, and how the party stands")
async def status(interaction: Interaction) -> None:
    await show(interaction, status_card)
