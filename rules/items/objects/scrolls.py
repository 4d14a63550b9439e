"""Scrolls of spells. Each spell is cast once, as a prepared one would be."""

from functools import partial

from rules.characters.spell_lists import in_any_book, list_key, list_of, spell_lists
from rules.core import names
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import listed, strong
from rules.fight.state import combatant_of
from rules.items.objects import state
from rules.items.objects.signals import Deed, DeedsListed, Using
from rules.items.objects.state import CarriedObject
from rules.spells import casting
from rules.spells.casting import Source, SpellCast

SCROLL = "scroll"


def _least_level(held: CarriedObject, spell: str) -> int:
    """That of the least caster who could have written it. A reader of the wrong kind is refused."""
    reader, book = held.holder, list_of(held.holder.kind(held.game))
    found = book.find(spell) if book else None
    if book is None or (found is None and in_any_book(spell)):
        whose = listed([key for key, each in spell_lists().items() if each.find(spell)] or spell_lists(), "or")
        raise Refusal(f"{reader.name} cannot read {spell}. Give the scroll to one who casts {whose} spells.")
    spell_level = found[1] if found else 1
    return next((level for level, slots in enumerate(book.slots, 1) if len(slots) >= spell_level), len(book.slots))


def read(game: Game, held: CarriedObject, spell: str, target: str | None = None) -> None:
    reader = held.holder
    source = Source(kind=SCROLL, key=held.state.id, entry=spell, spell_list=list_key(reader.kind(game)) or "")
    casting.cast(game, combatant_of(game, reader), spell, _least_level(held, spell), source, target)


@on(DeedsListed)
def _one_for_each_spell(game: Game, listing: DeedsListed) -> None:
    held = listing.held
    distinct = {names.fold(spell[:24]): spell for spell in held.state.spells if held.state.identified}
    listing.deeds += [Deed(f"Cast {spell[:24]}", partial(read, game, held, spell)) for spell in distinct.values()]


@on(Using)
def _only_puzzle_over_it(_game: Game, using: Using) -> None:
    if spells := using.held.state.spells:
        using.held.tell(f"It holds {listed(spells)}.", "Nothing is cast until it is identified")


@on(SpellCast)
def _fade(game: Game, news: SpellCast) -> None:
    if news.source.kind != SCROLL:
        return
    held = state.with_id(game, news.source.key)
    if not held or held.state.holder != news.caster.id or news.source.entry not in held.state.spells:
        raise out_of_date("that spell has been read, or the scroll has changed hands.")
    held.state.spells.remove(news.source.entry)
    news.text = f"{news.caster.name} reads {strong(news.spell)} from a scroll."
    if not held.state.spells:
        news.detail = "The scroll is blank"
        held.lose("Its writing has faded.")
