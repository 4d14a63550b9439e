"""Taking back one party's step from under the later steps of others. It is exact, or it is refused."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.characters.party import Party
from rules.core.game import is_relied_on
from rules.core.merging import Conflict, without_change
from rules.core.parts import BULK_PREFIX, party_at, type_at

Bodies = Mapping[str, str | None]


@dataclass(frozen=True)
class UndoStep:
    revision: int
    party: int
    # The shared parts that its move read, or None if that is not known.
    relied_on: frozenset[str] | None
    # Each part that it changed, as that was before.
    earlier: dict[str, str | None]


class InTheWay(Exception):
    def __init__(self, step: UndoStep) -> None:
        self.step = step


def without(step: UndoStep, later: Sequence[UndoStep], present: Bodies) -> tuple[Bodies, dict[int, Bodies]]:
    """Return the changes that take the step out of the present, and each later step as it is without it."""
    # What each later step left is what the next one found.
    left, state = {}, dict(present)
    for other in reversed(later):
        left[other.revision] = {address: state.get(address) for address in other.earlier}
        state |= other.earlier
    made = {address: state.get(address) for address in step.earlier}
    changes, rewritten = dict(step.earlier), dict[int, Bodies]()
    for other in later:
        if _relies(other, step) or _moves_a_member(other, left[other.revision], step):
            raise InTheWay(other)
        shared = other.earlier.keys() & step.earlier.keys()
        rewritten[other.revision] = {address: changes[address] for address in shared}
        try:
            for address in shared:
                if address.startswith(BULK_PREFIX):
                    raise Conflict
                now = left[other.revision][address]
                changes[address] = without_change(address, step.earlier[address], made[address], now)
        except Conflict:
            raise InTheWay(other) from None
    return changes, rewritten


def _relies(other: UndoStep, step: UndoStep) -> bool:
    if other.relied_on is None:
        return any(party_at(address) is None and is_relied_on(address) for address in step.earlier)
    return not other.relied_on.isdisjoint(step.earlier)


def _moves_a_member(other: UndoStep, left: Bodies, step: UndoStep) -> bool:
    """Whether someone has since come or gone, with whatever the step had done to them."""
    if Party.address() not in left or not any(type_at(address).in_play for address in step.earlier):
        return False
    before, after = (
        {one.id: one.party for one in Party.model_validate_json(bodies[Party.address()] or "{}").characters}
        for bodies in (other.earlier, left)
    )
    return any(after.get(one, was) != was and step.party in (was, after[one]) for one, was in before.items())
