"""Selling one kind of the party's valuables at the shop, for its whole worth."""

from rules.characters import coins
from rules.characters.coins import in_gold
from rules.core import limits, nouns
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import strong
from rules.items.gear import name_and_count
from rules.outfitting.shop import Selling
from rules.treasure import pool, state
from rules.treasure.hoard import Hoard


@on(Selling)
def _sell_valuables(game: Game, selling: Selling) -> None:
    name, typed_count = name_and_count(selling.typed)
    lots = [
        (heap, lot)
        for heap in state.disposable(game)
        for lot in heap.valuables
        if lot.worth and nouns.lookup(name, {lot.name: True, lot.sort: True})
    ]
    if not lots:
        return
    game.require_referee("sell the party's treasure")
    held = sum(lot.count for _heap, lot in lots)
    wanted = held if name == selling.typed else typed_count
    left = limits.within(wanted if selling.count is None else selling.count, 1, held, "the count")
    sold = Hoard()
    for heap, lot in lots:
        if count := min(left, lot.count):
            sold.valuables.append(lot.model_copy(update={"count": count}))
            coins.put_in(heap.coins, coins.minted(sold.valuables[-1].worth))
            left, lot.count = left - count, lot.count - count
            heap.valuables = [kept for kept in heap.valuables if kept.count]
    state.record(game, sold.worth, f"sold {sold.summary(most=3)}")
    what = sold.summary(for_referee=True)
    game.tell(f"The party sells {what} for {strong(in_gold(sold.worth))}.", offers=pool.offers(game), recap=True)
    selling.sold = True
