"""The four actions, and how each meets the others."""

from typing import Literal, get_args

Action = Literal["attack", "defend", "feint", "maneuver"]
Meeting = Literal["independent", "versus", "no roll"]

ACTIONS: tuple[Action, ...] = get_args(Action)
A_ROUND = 3
INDEPENDENT_OBSTACLES: dict[Action, int] = {"attack": 0, "defend": 3, "feint": 0, "maneuver": 0}

# One's own action, against each of theirs in the order of ACTIONS.
_MEETINGS: dict[Action, tuple[Meeting, ...]] = {
    "attack": ("independent", "versus", "independent", "versus"),
    "defend": ("versus", "independent", "no roll", "versus"),
    "feint": ("no roll", "independent", "versus", "independent"),
    "maneuver": ("versus", "versus", "independent", "independent"),
}


def meeting(own: Action, theirs: Action) -> Meeting:
    return _MEETINGS[own][ACTIONS.index(theirs)]
