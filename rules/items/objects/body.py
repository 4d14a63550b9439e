"""Objects that are worn as armour, that mend their user, or that fuse to them."""

from dataclasses import dataclass
from functools import partial

from rules.characters.editing import CharacterEdited
from rules.characters.health import hp_line, set_hp
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.items.objects.kinds import Worn
from rules.items.objects.signals import Deed, DeedsListed, Describing, Parting, Using
from rules.items.objects.state import CarriedObject, carried


@dataclass
class Mended:
    """Every injury of this character's is gone."""

    character: Character


def worn_by(game: Game, character: Character) -> CarriedObject | None:
    return next((held for held in carried(game, character) if held.state.worn_over is not None), None)


def _wear(game: Game, held: CarriedObject, worn: Worn) -> None:
    wearer = held.holder
    if other := worn_by(game, wearer):
        _take_off(game, other)
    held.state.worn_over, wearer.armor = wearer.armor, worn.weighs_as
    game.tell(f"{wearer.name} puts on {strong(held.label)}.", f"It is {worn.weighs_as} armour")


def _take_off(game: Game, held: CarriedObject) -> None:
    if held.state.worn_over is not None:
        wearer = held.holder
        wearer.armor, held.state.worn_over = held.state.worn_over, None
        game.tell(f"{wearer.name} takes off {held.label}.", f"Armour: {wearer.armor}")


@on(DeedsListed, order=10)
def _dress(game: Game, listed: DeedsListed) -> None:
    held = listed.held
    if worn := held.kind.worn:
        if held.state.worn_over is None:
            listed.deeds.append(Deed("Wear", partial(_wear, game, held, worn), obvious=True))
        elif not held.phase:
            listed.deeds.append(Deed("Take off", partial(_take_off, game, held), obvious=True))


@on(Using, order=10)
def _put_on_first(game: Game, using: Using) -> None:
    held = using.held
    if held.kind.worn and held.state.worn_over is None:
        _wear(game, held, held.kind.worn)


@on(Using, order=40)
def _work_on_the_body(game: Game, using: Using) -> None:
    held, user = using.held, using.held.holder
    if "mends" in held.kind.traits:
        set_hp(game, user, user.max_hp)
        held.tell(f"{user.name} is whole" + (f" · {hp_line(user)}" if user.kind(game).has_hit_points else "."))
        emit(game, Mended(user))
    if "fuses" in held.kind.traits:
        held.state.fused = True
        held.tell(f"{held.kind.name} fuses to {user.name} {strong('for ever')}.", recap=True)


@on(Describing, order=40)
def _describe(_game: Game, describing: Describing) -> None:
    held = describing.held
    if held.kind.worn and held.state.worn_over is not None:
        describing.notes.append(f"Worn, and protects as {held.kind.worn.protects_as} armour")
    if held.state.fused:
        describing.notes.append("Fused for ever")


@on(Parting, order=30)
def _come_off(game: Game, parting: Parting) -> None:
    held = parting.held
    if held.state.fused and not parting.forced:
        raise Refusal(f"{held.kind.name} has fused to {held.holder.name} for ever. It cannot be taken off.")
    _take_off(game, held)


@on(CharacterEdited)
def _changed_armor(game: Game, edited: CharacterEdited) -> None:
    if edited.character.armor != edited.before.armor and (held := worn_by(game, edited.character)):
        held.state.worn_over = None
        game.tell(f"{edited.character.name} no longer wears {held.label}.")
