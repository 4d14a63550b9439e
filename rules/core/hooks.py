"""Typed signals, by which a system joins the clock, damage or a fight without a branch for it there.

A signal is a dataclass. Listeners may change its fields, tell events, or refuse the whole move.
"""

from collections import defaultdict
from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from rules.core.game import Game

S = TypeVar("S")

_listeners: dict[type, list[tuple[int, str, Callable[["Game", Any], None]]]] = defaultdict(list)


class Stage(IntEnum):
    """When a listener hears a signal. One that needs a finer order than this belongs in a plain function."""

    # To refuse, or to end what the others should not see.
    FIRST = 10
    MAIN = 50
    # To follow from what the others have done.
    LATE = 80
    # To offer what comes next.
    LAST = 95


def on(
    signal: type[S], order: int = Stage.MAIN
) -> Callable[[Callable[["Game", S], None]], Callable[["Game", S], None]]:
    """Listen for a signal. Within a stage listeners run by name, so import order never matters."""

    def register(listener: Callable[["Game", S], None]) -> Callable[["Game", S], None]:
        _listeners[signal].append((order, f"{listener.__module__}.{listener.__name__}", listener))
        _listeners[signal].sort(key=lambda entry: entry[:2])
        return listener

    return register


def emit(game: "Game", signal: S) -> S:
    for _order, _name, listener in _listeners[type(signal)]:
        listener(game, signal)
    return signal


def listeners() -> dict[type, list[str]]:
    return {signal: [name for _order, name, _listener in heard] for signal, heard in _listeners.items()}
