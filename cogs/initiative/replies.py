"""Keeping the tracker last in the channel.

A tap that rolls nothing rewrites the tracker in place. One that rolls turns the tracker's message into the record of
the rolls, and posts the tracker afresh beneath it. A tracker that has been left behind is never rewritten, since
by the time a slow tap arrives its message may hold someone else's rolls.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.service import Played
from cogs.initiative.tracker import tracker
from cogs.ui.context import Interaction, caller_of
from cogs.ui.replies import send
from rules.core.events import Event
from rules.core.game import Game
from rules.core.text import mention
from rules.fight import morale, order, state
from rules.spells import casting

Move = Callable[[Game], object]


@dataclass
class _Drawn:
    tracker: list[Event]
    in_place: bool
    recorded: bool = True


def _is_newest(interaction: Interaction, game: Game, stamp: int | None) -> bool:
    fight, pressed = state.running(game), interaction.message
    if not (fight and pressed and stamp is not None) or pressed.flags.ephemeral:
        return False
    return fight.posted_stamp <= stamp <= fight.stamp


async def step(interaction: Interaction, move: Move, stamp: int | None = None) -> None:
    """For a move whose whole outcome shows in the tracker."""

    def played(game: Game) -> _Drawn:
        in_place = _is_newest(interaction, game, stamp)
        move(game)
        game.settle()
        if recorded := game.is_new(state.current(game).eventful):
            state.move_tracker(game)
        return _Drawn(tracker(game), in_place, recorded)

    result = await interaction.client.service.play(caller_of(interaction), played)
    if result.value.recorded:
        await _send_record(interaction, result)
        return
    secrets = [event for event in result.events if event.secret]
    await send(interaction, result, [*result.value.tracker, *secrets], in_place=result.value.in_place)


def _moment(game: Game) -> tuple[int, bool, str | None] | None:
    """What decides the tracker's step and the referee's next tap."""
    fight = state.running(game)
    return (fight.step_stamp, morale.is_due(fight), order.beaten(game, fight)) if fight else None


async def typed_blow(interaction: Interaction, move: Move) -> None:
    """The rolls alone, unless they have moved the fight on or given the referee something to do."""

    def played(game: Game) -> list[Event]:
        before = _moment(game)
        move(game)
        game.settle()
        if _moment(game) == before:
            game.offer(state.SHOW_TRACKER)
            return []
        state.move_tracker(game)
        return tracker(game)

    result = await interaction.client.service.play(caller_of(interaction), played)
    await send(interaction, result)
    if result.value:
        await send(interaction, result, result.value)


async def record(interaction: Interaction, move: Move, stamp: int | None = None) -> None:
    """For a move that has something to keep. Outside a fight it is an ordinary reply."""

    def played(game: Game) -> _Drawn:
        in_place = _is_newest(interaction, game, stamp)
        move(game)
        game.settle()
        # Nothing has happened yet, so the tracker stays as it is.
        if casting.is_asking(game):
            return _Drawn([], in_place=False)
        state.move_tracker(game)
        return _Drawn(tracker(game) if state.running(game) else [], in_place)

    result = await interaction.client.service.play(caller_of(interaction), played)
    await _send_record(interaction, result)


async def _send_record(interaction: Interaction, result: Played[_Drawn]) -> None:
    """An edit pings nobody, so the new tracker does."""
    drawn = result.value
    await send(interaction, result, in_place=drawn.in_place)
    pinged = tuple(dict.fromkeys(user for event in result.events if not event.secret for user in event.ping))
    pings = [Event(detail=" ".join(map(mention, pinged)), ping=pinged)] if pinged and drawn.in_place else []
    if drawn.tracker:
        await send(interaction, result, [*drawn.tracker, *pings])
