"""What can be done with an object besides using it, and the buttons for that."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from rules.core import names
from rules.core.events import REFEREES, Event, Offer
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.refusal import Refusal
from rules.fight import order
from rules.fight.state import SHOW_TRACKER, running
from rules.items.objects.signals import Deed, DeedsListed, Readying
from rules.items.objects.state import CarriedObject

USE = "use"


@contextmanager
def discreetly(held: CarriedObject, instead: str) -> Iterator[None]:
    """A refusal gives an object's rule, so a caller who may not know the rule gets this sentence instead."""
    try:
        yield
    except Refusal:
        if held.known:
            raise
        raise Refusal(instead) from None


def _listed(game: Game, held: CarriedObject) -> list[Deed]:
    return [] if held.state.gone else emit(game, DeedsListed(held)).deeds


def _for_players(held: CarriedObject, deed: Deed) -> bool:
    return not deed.referee_only and (deed.obvious or held.state.identified)


def allowed(game: Game, held: CarriedObject) -> dict[str, Deed]:
    """The deeds that the caller may know of and do."""
    return {deed.label: deed for deed in _listed(game, held) if game.is_referee or _for_players(held, deed)}


def _offer(held: CarriedObject, label: str, key: str = "") -> Offer:
    return Offer("item.do", label, (held.state.id, held.state.stamp, key or names.fold(label)))


def offers(game: Game, held: CarriedObject) -> list[Offer]:
    """For a message that only the caller sees."""
    return [_offer(held, label) for label, deed in allowed(game, held).items() if not deed.rare]


def _use_offers(game: Game, held: CarriedObject) -> list[Offer]:
    if not held.state.identified:
        return [_offer(held, "Try it", USE)]
    try:
        emit(game, Readying(held))
    except Refusal:
        return []
    return [_offer(held, held.kind.deed, USE)]


def buttons(game: Game, held: CarriedObject, *, every: bool = False) -> list[Event]:
    """The next things to do with it, each for those who may know of it."""
    if held.state.gone:
        return []
    listed = [deed for deed in _listed(game, held) if every or not deed.rare]
    table = [*_use_offers(game, held), *(_offer(held, deed.label) for deed in listed if _for_players(held, deed))]
    referee = [_offer(held, deed.label) for deed in listed if not _for_players(held, deed)]
    if not held.state.identified:
        referee.append(Offer("item.identify", "Identify", (held.state.id,)))
    both = (Event(offers=tuple(table)), Event(secret=REFEREES, offers=tuple(referee)))
    return [event for event in both if event.offers]


def offer(game: Game, held: CarriedObject) -> None:
    game.events += buttons(game, held)


def phase_offers(game: Game, held: CarriedObject) -> tuple[Offer, ...]:
    """What can be done about its running effect, for whoever may know of that."""
    return tuple(_offer(held, deed.label) for deed in _listed(game, held) if held.phase and not deed.rare)


def remind(game: Game, held: CarriedObject) -> None:
    """When time alone has changed it. Even a button would give away that something happened."""
    if next_deeds := phase_offers(game, held):
        game.offer(*next_deeds, secret=held.audience)


def conclude(game: Game, held: CarriedObject) -> None:
    """After any change to it: older buttons go out of date, and a fight moves past whoever can no longer act."""
    held.state.stamp = game.new_id()
    order.settle(game)
    next_steps = [*buttons(game, held), *([Event(offers=(SHOW_TRACKER,))] if running(game) else [])]
    # If the table has been told nothing, it is not shown bare buttons either.
    unseen = all(event.secret for event in game.events)
    game.events += [replace(event, secret=REFEREES) if unseen else event for event in next_steps]
