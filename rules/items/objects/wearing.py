"""Objects that are worn as armour."""

from rules.characters.editing import CharacterEdited
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import strong
from rules.fight.numbers import Numbers
from rules.items.objects import state
from rules.items.objects.state import CarriedObject


def worn_by(game: Game, character: Character) -> CarriedObject | None:
    return next((held for held in state.carried(game, character) if held.state.worn_over is not None), None)


def wear(game: Game, held: CarriedObject) -> None:
    wearer, worn = held.holder, held.kind.worn
    if worn and held.state.worn_over is None:
        if other := worn_by(game, wearer):
            take_off(game, other)
        held.state.worn_over, wearer.armor = wearer.armor, worn.weighs_as
        game.tell(f"{wearer.name} puts on {strong(held.label)}.", f"It is {worn.weighs_as} armour")


def take_off(game: Game, held: CarriedObject) -> None:
    if held.state.worn_over is not None:
        wearer = held.holder
        wearer.armor, held.state.worn_over = held.state.worn_over, None
        game.tell(f"{wearer.name} takes off {held.label}.", f"Armour: {wearer.armor}")


@on(Numbers)
def _protect(game: Game, numbers: Numbers) -> None:
    if numbers.who.character and (armor := worn_by(game, numbers.who.character)) and armor.kind.worn:
        numbers.armor = armor.kind.worn.protects_as


@on(CharacterEdited)
def _changed_armor(game: Game, edited: CharacterEdited) -> None:
    if edited.character.armor != edited.before.armor and (held := worn_by(game, edited.character)):
        held.state.worn_over = None
        game.tell(f"{edited.character.name} no longer wears {held.label}.")
