"""Objects that are worn: armour, and the shields, rings and cloaks that are donned over it."""

from rules.characters.editing import CharacterEdited
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import strong
from rules.creatures import changes, conditions
from rules.fight.numbers import Numbers
from rules.items import inventory
from rules.items.inventory import Item
from rules.items.objects import state
from rules.items.objects.state import CarriedObject
from rules.saves.rolls import Saving


def worn_by(game: Game, character: Character) -> CarriedObject | None:
    return next((held for held in state.carried(game, character) if held.state.worn_over is not None), None)


def shield_of(game: Game, character: Character) -> CarriedObject | None:
    return next((held for held in state.carried(game, character) if held.state.donned and held.kind.shield), None)


def _plain_shield(game: Game, character: Character) -> Item | None:
    return next((item for item in inventory.carried(game, character) if item.worn and item.armor == "shield"), None)


def wear(game: Game, held: CarriedObject) -> None:
    wearer, worn = held.holder, held.kind.worn
    if worn and held.state.worn_over is None:
        if other := worn_by(game, wearer):
            take_off(game, other)
        held.state.worn_over, wearer.armor = wearer.armor, worn.weighs_as
        game.tell(f"{wearer.name} puts on {strong(held.label)}.", f"It is {worn.weighs_as} armour")
    elif held.kind.donned and not held.state.donned:
        _don(game, held)


def _don(game: Game, held: CarriedObject) -> None:
    wearer = held.holder
    if held.kind.shield:
        if other := shield_of(game, wearer):
            take_off(game, other)
        if plain := _plain_shield(game, wearer):
            plain.worn = False
        wearer.shield = True
    held.state.donned = True
    if held.kind.grants and (condition := changes.shipped(game, held.kind.grants)):
        condition.on, condition.whom = wearer.id, wearer.name
        condition.source, condition.secret = held.state.id, held.audience
        conditions.keep(game, condition)
    game.tell(f"{wearer.name} puts on {strong(held.label)}.")


def take_off(game: Game, held: CarriedObject) -> None:
    wearer = held.holder
    if held.state.worn_over is not None:
        wearer.armor, held.state.worn_over = held.state.worn_over, None
        game.tell(f"{wearer.name} takes off {held.label}.", f"Armour: {wearer.armor}")
    elif held.state.donned:
        held.state.donned = False
        if held.kind.shield:
            wearer.shield = bool(_plain_shield(game, wearer))
        for condition in conditions.put_on(game, wearer.id):
            if condition.source == held.state.id and not condition.own:
                conditions.discard(game, condition)
        game.tell(f"{wearer.name} takes off {held.label}.")


@on(Numbers)
def _protect(game: Game, numbers: Numbers) -> None:
    character = numbers.who.character
    if character is None or numbers.ac is not None:
        return
    on_them = [held for held in state.carried(game, character) if held.is_worn]
    on_them = [held for held in on_them if held.state.identified or not numbers.as_known]
    # A shield comes last, since a cursed one undoes the armour.
    armor_bonus = 0
    for kind in sorted((held.kind for held in on_them), key=lambda kind: bool(kind.shield)):
        numbers.strength = kind.strength or numbers.strength
        if kind.worn:
            numbers.armor, armor_bonus = kind.worn.protects_as, kind.worn.bonus
        elif kind.shield and numbers.shield and not _plain_shield(game, character):
            numbers.ac_bonus += kind.shield.bonus
            if kind.shield.bares:
                numbers.armor, armor_bonus = "none", 0
    numbers.ac_bonus += armor_bonus


@on(Saving)
def _ward(game: Game, saving: Saving) -> None:
    for held in state.carried(game, saving.character):
        if held.state.donned and saving.save.category and (bonus := held.kind.saves.get(saving.save.category)):
            saving.bonuses.append((bonus, held.kind.name if held.state.identified else conditions.HIDDEN_CAUSE))


@on(CharacterEdited)
def _changed_armor(game: Game, edited: CharacterEdited) -> None:
    character = edited.character
    if character.armor != edited.before.armor and (held := worn_by(game, character)):
        held.state.worn_over = None
        game.tell(f"{character.name} no longer wears {held.label}.")
    if edited.before.shield and not character.shield and (held := shield_of(game, character)):
        take_off(game, held)
