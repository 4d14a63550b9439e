"""How an object comes to a character, is identified, changes hands and is lost."""

from rules.characters.party import Character, CharacterLeft
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.core.text import counted, strong
from rules.creatures import conditions
from rules.items.objects import deeds, phases, wearing
from rules.items.objects.kinds import kind_at, summary
from rules.items.objects.signals import Identified, Parting
from rules.items.objects.state import MOST_OBJECTS, CarriedObject, Enchanted, Objects

_MOST_AT_ONCE = 10


def add(
    game: Game,
    holder: Character,
    key: str,
    count: int = 1,
    *,
    look: str | None = None,
    identified: bool = False,
    charges: int | None = None,
) -> None:
    game.require_referee("add an enchanted object")
    kind, objects = kind_at(game, key), game.part(Objects).objects
    look = kind.look if look is None else limits.name(look, "that look")
    used = 0
    if charges is not None:
        if not kind.charges:
            raise Refusal(f"{kind.name} has no charges. Leave that option out.")
        used = kind.charges.count - limits.within(charges, 0, kind.charges.count, "its charges")
    for _ in range(limits.within(count, 1, _MOST_AT_ONCE, "the count of enchanted objects")):
        if len(objects) == MOST_OBJECTS and (
            lost := [state for state in objects if state.gone and not CarriedObject(game, state).condition]
        ):
            objects.remove(lost[0])
        limits.room_for(len(objects), MOST_OBJECTS, "enchanted objects in a campaign", "Remove one with /item remove.")
        own_look = names.unused(look, (state.look for state in objects if not state.gone))
        objects.append(
            Enchanted(
                id=game.new_id(), key=key, holder=holder.id, look=own_look, identified=identified, charges_used=used
            )
        )
        held = CarriedObject(game, objects[-1])
        game.tell(f"{holder.name} gains {strong(held.label)}.", counted(kind.slots, "slot"), recap=True)
    held.tell("" if identified else f"It is {strong(kind.name)}. Players see only its look.", summary(kind))
    deeds.offer(game, held)


def identify(game: Game, held: CarriedObject) -> None:
    game.require_referee("identify an object")
    if held.state.identified:
        raise Refusal(f"{held.kind.name} is identified already. /item show has its powers.")
    held.state.identified = True
    was = "was" if held.state.gone else "is"
    game.tell(f"{held.holder.name}'s {held.state.look} {was} {strong(held.kind.name)}.", summary(held.kind), recap=True)
    phases.bring_to_light(game, held)
    emit(game, Identified(held))
    deeds.offer(game, held)


def require_whole(held: CarriedObject) -> None:
    if held.state.gone:
        why = held.state.gone if held.known else "Ask the referee what became of it."
        raise Refusal(f"{held.label} is gone. {why}")


def _let_go(game: Game, held: CarriedObject, *, forced: bool) -> None:
    if held.phase and held.phase.absorbing:
        phases.end(game, held)
    elif held.condition and forced:
        conditions.discard(game, held.condition)
    elif held.condition:
        rule = f"{held.kind.name} cannot change hands while it is at work."
        raise Refusal(f"{rule} {phases.standing(game, held)}.", *deeds.offers(game, held))
    if held.state.fused and not forced:
        raise Refusal(f"{held.kind.name} has fused to {held.holder.name} for ever. It cannot be taken off.")
    wearing.take_off(game, held)
    emit(game, Parting(held, forced))


def _part_with(game: Game, held: CarriedObject, *, forced: bool) -> None:
    require_whole(held)
    with deeds.discreetly(held, f"{held.holder.name} cannot part with {held.label} just now. Ask the referee."):
        _let_go(game, held, forced=forced)


def give(game: Game, held: CarriedObject, taker: Character) -> None:
    game.tell(f"{held.holder.name} gives {strong(held.label)} to {taker.name}.")
    _part_with(game, held, forced=False)
    held.state.holder = taker.id
    if not held.state.identified:
        held.tell(f"It is {held.kind.name}.")
    deeds.conclude(game, held)


def seize(game: Game, held: CarriedObject, taker: Character) -> bool:
    """Take it from one who is dead or leaving, whatever it is doing. What has fused to them stays."""
    if held.state.fused:
        return False
    _let_go(game, held, forced=True)
    held.state.holder, held.state.stamp = taker.id, game.new_id()
    return True


def remove(game: Game, held: CarriedObject) -> None:
    game.tell(f"{held.holder.name} no longer has {strong(held.label)}.")
    _part_with(game, held, forced=game.is_referee)
    game.part(Objects).objects.remove(held.state)
    if not held.state.identified:
        held.tell(f"It was {held.kind.name}.")


@on(CharacterLeft)
def _leave_with_holder(game: Game, left: CharacterLeft) -> None:
    objects = game.part(Objects).objects
    for state in [state for state in objects if state.holder == left.character.id]:
        _let_go(game, CarriedObject(game, state), forced=True)
        objects.remove(state)
