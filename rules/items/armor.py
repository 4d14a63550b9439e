"""Wearing armour and shields. A sheet's `armor` and `shield` say what is worn, and are kept true from here."""

from typing import get_args

from rules.characters.creation import CharacterMade
from rules.characters.editing import CharacterEdited
from rules.characters.party import Armor, Character
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.fight.numbers import Numbers
from rules.items import catalogue, inventory
from rules.items.catalogue import Protection
from rules.items.inventory import Item, WornThingLost
from rules.items.objects import wearing

_HEAVINESS = get_args(Armor)


def worn(game: Game, character: Character, *, shield: bool = False) -> Item | None:
    on_them = (item for item in inventory.carried(game, character) if item.worn)
    return next((item for item in on_them if (item.armor == "shield") == shield), None)


def wear(game: Game, character: Character, item: Item) -> None:
    """Without telling. Whatever it replaces stays in the pack."""
    assert item.armor
    if other := worn(game, character, shield=item.armor == "shield"):
        other.worn = False
    item.worn = True
    if item.armor == "shield":
        character.shield = True
        return
    if enchanted := wearing.worn_by(game, character):
        wearing.take_off(game, enchanted)
    character.armor = item.armor


def wear_if_better(game: Game, character: Character, item: Item) -> None:
    """Without telling, and only what suits the class. Magic armour is never put off for it."""
    if not item.armor or not game.ruleset.has("fights"):
        return
    heaviest = _HEAVINESS.index(character.kind(game).wears)
    if item.armor == "shield":
        better = not character.shield and character.kind(game).wears == "heavy"
    else:
        magic = wearing.worn_by(game, character) or ((old := worn(game, character)) and old.bonus)
        better = not magic and _HEAVINESS.index(character.armor) < _HEAVINESS.index(item.armor) <= heaviest
    if better:
        wear(game, character, item)


def take_off(game: Game, character: Character, item: Item) -> None:
    """Without telling."""
    item.worn = False
    if item.armor == "shield":
        character.shield = False
    elif enchanted := wearing.worn_by(game, character):
        enchanted.state.worn_over = "none"
    else:
        character.armor = "none"


@on(WornThingLost)
def _lost(game: Game, lost: WornThingLost) -> None:
    take_off(game, lost.character, lost.item)


def _follow_the_sheet(game: Game, character: Character, wanted: Protection | None, *, shield: bool) -> None:
    """A change by hand is a correction: it wears what the pack has, or else swaps the plain piece for another."""
    old = worn(game, character, shield=shield)
    if old and old.armor == wanted:
        return
    pack = inventory.carried(game, character)
    for item in pack:
        if wanted and item.ware == catalogue.key_of(catalogue.usual(wanted).name):
            inventory.learn_facts(item)
    owned = next((item for item in pack if wanted and item.armor == wanted), None)
    if old:
        old.worn = False
        if old.assumed:
            inventory.take(game, character, old)
    if wanted and not owned:
        owned = inventory.put(game, character, inventory.made(game, catalogue.usual(wanted).name))
        owned.assumed = True
    if owned:
        owned.worn = True


@on(CharacterMade, Stage.FIRST)
def _dress(game: Game, made: CharacterMade) -> None:
    if made.character.armor != "none":
        _follow_the_sheet(game, made.character, made.character.armor, shield=False)


@on(CharacterEdited, Stage.LATE)
def _redress(game: Game, edited: CharacterEdited) -> None:
    character = edited.character
    if character.armor != edited.before.armor:
        _follow_the_sheet(game, character, None if character.armor == "none" else character.armor, shield=False)
    if character.shield != edited.before.shield:
        _follow_the_sheet(game, character, "shield" if character.shield else None, shield=True)


@on(Numbers)
def _magic(game: Game, numbers: Numbers) -> None:
    character = numbers.who.character
    if character and numbers.ac is None and (character.shield or character.armor != "none"):
        for item in inventory.carried(game, character):
            if item.worn and item.bonus:
                counts = numbers.shield if item.armor == "shield" else not wearing.worn_by(game, character)
                numbers.ac_bonus += item.bonus if counts else 0
