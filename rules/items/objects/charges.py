"""Charges: each use spends one."""

from functools import partial

from rules.clock.state import Downtime
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import counted, strong
from rules.items.objects.kinds import Charges
from rules.items.objects.signals import Deed, DeedsListed, Describing, Readying, Using
from rules.items.objects.state import CarriedObject, carried


def left(held: CarriedObject, charges: Charges) -> int:
    return max(charges.count - held.state.charges_used, 0)


@on(Readying, order=10)
def _need_a_charge(_game: Game, readying: Readying) -> None:
    held = readying.held
    if (charges := held.kind.charges) and not left(held, charges):
        renewal = "a downtime renews them" if charges.renewed_by_downtime else "they do not come back"
        rule = charges.spent or f"It had {counted(charges.count, charges.noun)}, and {renewal}."
        raise Refusal(f"{held.kind.name} is spent. {rule}")


@on(Using, order=70)
def _spend(_game: Game, using: Using) -> None:
    held = using.held
    if charges := held.kind.charges:
        held.state.charges_used += 1
        if remaining := left(held, charges):
            held.tell(f"{strong(counted(remaining, charges.noun))} left.")
        elif charges.count > 1:
            held.tell(f"That was its {strong('last')} {charges.noun}.")


def _ruin(held: CarriedObject, charges: Charges, says: str) -> None:
    held.tell(held.worded(says), f"{counted(left(held, charges), charges.noun)} lost", recap=True)
    held.state.charges_used = charges.count


@on(DeedsListed, order=80)
def _offer_ruin(_game: Game, listed: DeedsListed) -> None:
    held = listed.held
    if (charges := held.kind.charges) and charges.ruin and left(held, charges):
        label, says = charges.ruin
        listed.deeds.append(Deed(label, partial(_ruin, held, charges, says), rare=True))


@on(Describing, order=10)
def _describe(_game: Game, describing: Describing) -> None:
    held = describing.held
    if charges := held.kind.charges:
        remaining = left(held, charges)
        describing.notes.append(f"{counted(remaining, charges.noun)} left" if remaining else "Spent")


@on(Downtime)
def _renew(game: Game, _downtime: Downtime) -> None:
    for held in carried(game):
        if (charges := held.kind.charges) and charges.renewed_by_downtime and held.state.charges_used:
            held.state.charges_used = 0
            held.tell(f"{held.kind.name} has {counted(charges.count, charges.noun)} again.")
