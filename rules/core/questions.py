"""Functions that a higher package may answer, since a lower one cannot import it.

Call one like any function. Use a plain call wherever the layers allow it, and a signal only for news.
"""

from collections.abc import Callable, Iterable
from functools import update_wrapper
from typing import Generic, ParamSpec, TypeVar

from rules.core.systems import place_of

P = ParamSpec("P")
R = TypeVar("R")


class Question(Generic[P, R]):
    """The highest package to give anything but None has the last word. With none, the function's own answer stands."""

    def __init__(self, usual: Callable[P, R]) -> None:
        self._usual = usual
        self._answers: list[Callable[P, R | None]] = []
        update_wrapper(self, usual)

    def answer(self, answer: Callable[P, R | None]) -> Callable[P, R | None]:
        self._answers = sorted([*self._answers, answer], key=place_of, reverse=True)
        return answer

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        for answer in self._answers:
            if (given := answer(*args, **kwargs)) is not None:
                return given
        return self._usual(*args, **kwargs)


class Survey(Generic[P, R]):
    """Every package adds to the list, after the function's own members and from the lowest up."""

    def __init__(self, own: Callable[P, Iterable[R]]) -> None:
        self._answers = [own]
        update_wrapper(self, own)

    def answer(self, answer: Callable[P, Iterable[R]]) -> Callable[P, Iterable[R]]:
        self._answers[1:] = sorted([*self._answers[1:], answer], key=place_of)
        return answer

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [member for answer in self._answers for member in answer(*args, **kwargs)]
