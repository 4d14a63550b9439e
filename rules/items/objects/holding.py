"""How an object comes to a character, is identified, changes hands and is lost."""

from collections.abc import Sequence

from rules.characters.party import Character, CharacterLeft, NamesForgotten
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.core.text import counted, dotted, strong
from rules.creatures import conditions
from rules.dice.roller import roll_amount
from rules.items.objects import deeds, phases, wearing
from rules.items.objects.kinds import summary
from rules.items.objects.signals import Identified, Parting
from rules.items.objects.state import MOST_OBJECTS, CarriedObject, Enchanted, Objects, kind_at

_MOST_AT_ONCE = 10
# Past so many objects, a new one takes the place of one that has been used up.
_CROWDED = 200


def add(
    game: Game,
    holder: Character,
    key: str,
    count: int = 1,
    *,
    look: str | None = None,
    identified: bool = False,
    charges: int | None = None,
    spells: Sequence[str] = (),
) -> None:
    game.require_referee("add an enchanted object")
    kind = kind_at(game, key)
    if kind.weapon and kind.weapon.charged and kind.weapon.use == "missile" and charges is None and count > 1:
        count, charges = 1, count
    if charges is not None:
        if not kind.charges:
            raise Refusal(f"{kind.name} has no charges. Leave that option out.")
        limits.within(charges, 0, kind.charges.count, "its charges")
    look = None if look is None else limits.name(look, "that look")
    for _ in range(limits.within(count, 1, _MOST_AT_ONCE, "the count of enchanted objects")):
        held = make(game, holder, key, look, charges, identified=identified)
        _tell_of_the_gain(game, held)
        held.state.spells = list(spells)
    _introduce(game, held)


def gain(game: Game, holder: Character, key: str, *, charges: int | None, spells: list[str]) -> None:
    """One that the party has found, whoever the caller is."""
    held = make(game, holder, key, None, charges, identified=False)
    _tell_of_the_gain(game, held)
    held.state.spells = list(spells)
    _introduce(game, held)


def put_down(game: Game, held: CarriedObject) -> Enchanted:
    """Without telling. `pick_up` brings it back into play."""
    _part_with(game, held, forced=False)
    game.part(Objects).objects.remove(held.state)
    return held.state


def pick_up(game: Game, holder: Character, state: Enchanted) -> None:
    objects = _with_room(game)
    state.holder, state.stamp = holder.id, game.new_id()
    state.look = names.unused(state.look, (other.look for other in objects if not other.gone))
    objects.append(state)
    held = CarriedObject(game, state)
    game.tell(f"{holder.name} takes {strong(held.label)}.")
    deeds.offer(game, held)


def _with_room(game: Game) -> list[Enchanted]:
    objects = game.part(Objects).objects
    if len(objects) >= _CROWDED and (
        lost := [state for state in objects if state.gone and not CarriedObject(game, state).condition]
    ):
        objects.remove(lost[0])
    limits.room_for(len(objects), MOST_OBJECTS, "enchanted objects in a campaign", "Remove one with /item remove.")
    return objects


def make(
    game: Game, holder: Character, key: str, look: str | None, charges: int | None, *, identified: bool
) -> CarriedObject:
    """Without telling."""
    kind, objects = kind_at(game, key), _with_room(game)
    if charges is None and kind.charges and kind.charges.dice:
        charges = roll_amount(kind.charges.dice, game.hidden_dice).total
    used = max(kind.charges.count - charges, 0) if kind.charges and charges is not None else 0
    look = names.unused(look or kind.look, (state.look for state in objects if not state.gone))
    objects.append(
        Enchanted(id=game.new_id(), key=key, holder=holder.id, look=look, identified=identified, charges_used=used)
    )
    return CarriedObject(game, objects[-1])


def _tell_of_the_gain(game: Game, held: CarriedObject) -> None:
    game.tell(f"{held.holder.name} gains {strong(held.label)}.", counted(held.kind.slots, "slot"), recap=True)


def _introduce(game: Game, held: CarriedObject) -> None:
    hidden = "" if held.state.identified else f"It is {strong(held.kind.name)}. Players see only its look."
    held.tell(hidden, _about(game, held))
    deeds.offer(game, held)


def _about(game: Game, held: CarriedObject) -> str:
    """With what was rolled for this one."""
    is_rolled = held.state.spells or (held.kind.charges and held.kind.charges.dice)
    return dotted(summary(held.kind), *(deeds.describe(game, held).notes if is_rolled else ()))


def identify(game: Game, held: CarriedObject) -> None:
    game.require_referee("identify an object")
    if held.state.identified:
        raise Refusal(f"{held.kind.name} is identified already. /item show has its powers.")
    held.state.identified = True
    was = "was" if held.state.gone else "is"
    game.tell(f"{held.holder.name}'s {held.state.look} {was} {strong(held.kind.name)}.", _about(game, held), recap=True)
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
    deeds.require_uncursed(game, held)
    with deeds.discreetly(held, held.clinging):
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


@on(NamesForgotten)
def _forget_names(game: Game, gone: NamesForgotten) -> None:
    for one in game.part(Objects).objects:
        one.touched, one.gone = list(map(gone.out_of, one.touched)), gone.out_of(one.gone)
        if one.target:
            one.target.name = gone.out_of(one.target.name)
