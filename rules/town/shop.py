"""Buying from a purse, and selling into it."""

from collections.abc import Sequence

from rules.belongings import finding, gear
from rules.characters import party, purses, service
from rules.characters.coins import in_gold
from rules.characters.party import Character
from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import dotted, listed, strong
from rules.creatures import wording
from rules.creatures.creature import Creature
from rules.fight.state import running
from rules.items import catalogue, inventory, transfer, wearing
from rules.items.things import Thing
from rules.town import orders, prices, selling
from rules.town.orders import Order

_MOST_BUTTONS = 5


def purchase(game: Game, character: Character, wanted: Sequence[Order]) -> list[Thing]:
    """All of it or none, without telling. Better armour is put on."""
    cost, purse = sum(order.cost for order in wanted), purses.balance(game, character)
    if cost > purse:
        raise Refusal(
            f"That comes to {in_gold(cost)}, and {character.name} has {in_gold(purse)}: {in_gold(cost - purse)} short."
            f" Nothing was bought. Buy less, or fill the purse with /treasure add character:{character.name}."
        )
    # What a retainer buys with their savings is their own, as those were.
    terms = service.terms_of(game, character) if cost > purses.spare(game, character) else None
    purses.pay(game, character, cost, for_themselves=True)
    bought = []
    for order in wanted:
        bought.append(transfer.put(game, character, inventory.made(game, order.price.name, order.count)))
        if terms:
            own = bought[-1].count - order.count
            terms.brought[bought[-1].id] = min(terms.brought.get(bought[-1].id, 0), own) + order.count
        wearing.wear_if_better(game, character, bought[-1])
    return bought


def buy(game: Game, typed: str, name: str | None = None) -> None:
    wanted = orders.read(game, typed)
    _buy(game, party.controlled(game, name), wanted)


def buy_by_menu(game: Game, key: str) -> None:
    if (price := prices.every(game).get(key)) is None:
        raise out_of_date("that is no longer sold.")
    _buy(game, party.controlled(game, None), [Order(price, price.lot)])


def _require_open(game: Game) -> None:
    if running(game) and not game.is_referee:
        raise Refusal("Nobody can shop in the middle of a fight. Finish it first, or ask the referee.")


def _require_able(game: Game, character: Character) -> None:
    if not game.is_referee:
        wording.require_able(game, Creature(character))


def _buy(game: Game, character: Character, wanted: list[Order]) -> None:
    _require_open(game)
    _require_able(game, character)
    bought = list({item.id: item for item in purchase(game, character, wanted)}.values())
    cost = sum(order.cost for order in wanted)
    sums = " + ".join(in_gold(order.cost).removesuffix(" gp") for order in wanted) if len(wanted) > 1 else ""
    offers = [offer for item in bought for offer in gear.ready_offers(game, character, item)]
    game.tell(
        f"{character.name} buys {listed(map(str, wanted))} for {strong(in_gold(cost))}.",
        dotted(sums, f"{in_gold(purses.balance(game, character))} left", gear.in_use(game, character, bought)),
        offers=offers[:_MOST_BUTTONS],
    )


def sell(game: Game, typed: str, count: int | None = None, name: str | None = None) -> None:
    """For half the shop's price, or for its worth if it is treasure."""
    sold = prices.every(game)
    _require_open(game)
    try:
        character, item = finding.find(game, typed, name)
    except Refusal:
        if selling.sell_valuables(game, limits.name(typed), count):
            return
        raise
    _require_able(game, character)
    if not isinstance(item, Thing):
        raise Refusal(f"No shop has a price for {item.label}. Agree one with the referee, then use /item remove.")
    enchanted = item.bonus or (item.weapon and (item.weapon.bonus or item.weapon.silver))
    price = sold.get(catalogue.key_in(game, item.name) or ("" if enchanted else item.ware))
    if price is None and item.copper is None:
        raise Refusal(f"The shop has no price for {item.name}. A referee can give it one with /shop price.")
    count = gear.to_part_with(game, character, item, gear.count_in(typed, item) if count is None else count)
    if not count:
        raise Refusal(f"{character.name} has run out of {item.name}, and has none to sell.")
    gone = transfer.take(game, character, item, count)
    is_treasure = item.copper is not None
    copper = price.copper * count // price.lot // 2 if price and not is_treasure else gone.worth
    purses.receive(game, character, copper)
    game.tell(
        f"{character.name} sells {gear.lot(item, count)} for {strong(in_gold(copper))}.",
        f"{'Its worth' if is_treasure else 'Half its price'} · {in_gold(purses.balance(game, character))} in the purse",
    )
