"""Working out which enchanted object a hoard's words mean, and rolling what the words leave open."""

import re

from rules.characters.spell_lists import in_any_book, spell_lists
from rules.core import limits, names, nouns
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import capital
from rules.items import catalogue
from rules.items.belongings import MagicSought
from rules.items.objects import kinds, standard
from rules.items.objects.kinds import MOST_KINDS, Kind, OwnKinds
from rules.items.objects.state import kind_at
from rules.treasure import things
from rules.treasure.hoard import Hoard, Magic
from rules.treasure.rolling import Roller

_MOST_SPELLS = 20
# The highest d100 for a spell of each level.
_SPELL_LEVELS = (25, 50, 70, 85, 95, 100)
_ARMOUR = ("Leather armour",) * 2 + ("Chain mail",) * 4 + ("Plate mail",) * 2
_SOME_ARMOUR = re.compile(r"(?:cursed )?armou?r ([+-][1-3])", re.IGNORECASE)
_SCROLL = re.compile(
    r"(?:(?P<whose>[\w-]+) )??(?:spell )?scrolls?(?: of| with| containing)?:? ?(?P<spells>.*)", re.IGNORECASE
)
_SO_MANY = re.compile(r"([1-9]) spells?", re.IGNORECASE)
_TABLES = {"potion": "potion", "wand": "wand", "magic item": "any", "magic sword": "sword", "magic ring": "ring"}


def _known(game: Game, name: str) -> str | None:
    return kinds.key_of(name, kinds.all_kinds(game)) or standard.key_of(name)


def prepare(game: Game, hoard: Hoard, roller: Roller) -> None:
    """Give each magic item its true name, look, weight, charges and spells. Goods may turn out to be the referee's."""
    for lot in [lot for lot in hoard.valuables if lot.copper is None and _known(game, lot.name)]:
        hoard.valuables.remove(lot)
        hoard.add(Hoard(magic=[Magic(name=lot.name)] * lot.count))
    named = []
    for item in hoard.magic:
        table = nouns.lookup(item.name, _TABLES)
        named += roller.magic([table]) if table else [item]
    hoard.magic = named
    for item in named:
        kind = _kind(game, item, roller)
        item.name, item.look, item.weight = kind.name, kind.look, kind.weight
        if kind.charges and item.charges is None and kind.charges.dice:
            item.charges = roller.amount(kind.charges.dice, f"{kind.charges.noun} count")


def _kind(game: Game, item: Magic, roller: Roller) -> Kind:
    name = item.name
    if armour := _SOME_ARMOUR.fullmatch(name):
        name = f"{_ARMOUR[roller.amount('1d8', 'armour') - 1]} {armour[1]}"
    key = _known(game, name)
    if key in (None, standard.SPELL_SCROLL) and (scroll := _SCROLL.fullmatch(name)):
        item.spells = item.spells or _spells(scroll["spells"], scroll["whose"] or "", roller)
        key = standard.SPELL_SCROLL if item.spells else key
    return kind_at(game, key) if key else standard.improvised(name)


def _spells(typed: str, whose: str, roller: Roller) -> list[str]:
    """Nothing, unless one of them is in a book."""
    typed = typed.strip("()[] ")
    if (so_many := _SO_MANY.fullmatch(typed)) or not typed:
        book = names.lookup(whose, spell_lists())
        book = book or spell_lists()["cleric" if roller.amount("1d4", "cleric on a 1") == 1 else "magic-user"]
        return [_any_spell(book.spells, roller) for _ in range(int(so_many[1]) if so_many else 1)]
    return _named_spells(typed)


def written_on(name: str) -> list[str]:
    """The spells that a scroll's name lists."""
    scroll = _SCROLL.fullmatch(name)
    return _named_spells(scroll["spells"].strip("()[] ")) if scroll else []


def _named_spells(typed: str) -> list[str]:
    listed = [name.strip("()[] ") for name in re.split(r",|;| and | & ", re.sub(r"^[1-9] spells?:?", "", typed))]
    found = {name: in_any_book(name) for name in listed if name}
    spells = [known[0] if (known := found[name]) else capital(name) for name in listed if name]
    return spells[:_MOST_SPELLS] if any(found.values()) else []


def _any_spell(book: list[list[str]], roller: Roller) -> str:
    face = roller.amount("1d100", "spell level")
    spells = book[min(sum(face > highest for highest in _SPELL_LEVELS), len(book) - 1)]
    return spells[roller.amount(f"1d{len(spells)}", "spell") - 1]


def key_for(game: Game, item: Magic) -> str:
    """One that no list has becomes a kind of the referee's own, which /item define can fill out."""
    if key := _known(game, item.name):
        return key
    own = game.part(OwnKinds).kinds
    limits.room_for(len(own), MOST_KINDS, "objects of the referee's own", "A referee can drop one with /item forget.")
    own[key := f"own-{game.new_id()}"] = standard.improvised(item.name)
    return key


@on(MagicSought)
def _read_as_treasure(game: Game, sought: MagicSought) -> None:
    if not catalogue.key_of(sought.typed):
        hoard = Hoard(magic=[item.model_copy() for item in things.magic_in(sought.typed, sought.count)])
        prepare(game, hoard, Roller(game.hidden_dice))
        sought.found += [(key_for(game, item), item.charges, item.spells) for item in hoard.magic]
