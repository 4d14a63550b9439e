"""Using an object. What happens is up to its parts; this keeps the order, the time and the secret."""

from rules.characters import party
from rules.clock import turns
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.core.text import counted, listed, strong
from rules.fight.order import acting
from rules.fight.state import combatant_of, running
from rules.items.objects import deeds, holding, phases, targets
from rules.items.objects.signals import Readying, Using
from rules.items.objects.state import CarriedObject


def use(game: Game, held: CarriedObject, target: str = "", hd: str | None = None) -> None:
    holding.require_whole(held)
    kind, user = held.kind, held.holder
    on_target = f" on {target}" if target else ""
    vague = f"Nothing comes of {held.label} just now. Try it on a target, or later, or ask the referee."
    with acting(game, combatant_of(game, user), rolls=False), deeds.discreetly(held, vague):
        emit(game, Readying(held))
        if kind.target and not target:
            raise Refusal(f"{kind.name} is used on {kind.target}. Name one in the target option.")
        _take_time(game, held)
        if not held.state.identified:
            _tell_of_the_try(game, f"{user.name} tries {strong(held.label)}{on_target}.")
        phases.end(game, held)
        held.state.target = targets.named(game, target) if kind.target else None
        emit(game, Using(held, target, hd))
    deeds.conclude(game, held)


def _tell_of_the_try(game: Game, tried: str) -> None:
    who, ping = ("The referee", []) if game.is_referee else (party.the_referee(game), game.campaign.referees)
    game.tell(f"{tried} {who} will say what comes of it.", ping=ping)


@on(Using, order=20)
def _say_so(_game: Game, using: Using) -> None:
    held, kind = using.held, using.held.kind
    if kind.says:
        held.tell(held.worded(kind.says), f"For: {using.typed}" if using.typed and not kind.target else "")
    elif not kind.traits:
        held.tell(f"{held.holder.name} uses {strong(kind.name)}{using.typed and ' on '}{using.typed}.", kind.about)


def _take_time(game: Game, held: CarriedObject) -> None:
    takes = held.kind.takes
    if takes and running(game):
        raise Refusal(f"{held.kind.name} takes {counted(takes, 'whole turn')}, which a fight does not allow.")
    for played in range(takes):
        turns.spend_turn(game, "" if played else f"{held.holder.name} is busy with {held.label}")
    if takes > 1:
        turns.lead_with_last_turn(game, takes)


def do(game: Game, held: CarriedObject, label: str) -> None:
    holding.require_whole(held)
    allowed = deeds.allowed(game, held)
    deed = names.lookup(limits.name(label, "that action"), allowed) or names.lookup(
        label, {name.split()[0]: deed for name, deed in allowed.items()}
    )
    if deed is None:
        choices = f"Choose {listed(allowed, 'or')}, or leave" if allowed else "Leave"
        raise Refusal(f"That cannot be done with {held.label} just now. {choices} the action out to use it.")
    deed.do()
    deeds.conclude(game, held)
