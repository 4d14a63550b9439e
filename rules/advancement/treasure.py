"""The party's treasure and each character's purse, counted in gold pieces."""

from typing import Literal

from pydantic import Field

from rules.advancement import experience, shares
from rules.characters import party
from rules.characters.party import ByCharacter, Character
from rules.clock.state import Downtime
from rules.core import limits
from rules.core.actions import Button
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import dotted, strong

TREASURE_SPLIT = Button[int]("treasure.split")
TREASURE_CARRY = Button[bool]("treasure.carry")

Coin = Literal["gold", "silver", "copper", "electrum", "platinum"]
IN_COPPER: dict[Coin, int] = {"platinum": 500, "gold": 100, "electrum": 50, "silver": 10, "copper": 1}
MOST_AT_ONCE = 10_000_000
LEDGER_LINES = 100

_GOLD = IN_COPPER["gold"]


class LedgerLine(Model):
    copper: int
    note: str = ""


class Treasure(Part, name="treasure"):
    """Every sum is in copper pieces."""

    pool: int = Field(default=0, ge=0)
    carried: bool = False
    purses: ByCharacter[int] = Field(default_factory=dict)
    # Names the pool as it is now, so that a Split button for an earlier sum can be told apart.
    stamp: int = 0


class Ledger(Part, name="treasure-ledger", scope="party"):
    entries: list[LedgerLine] = Field(default_factory=list)


def carrying_treasure(game: Game) -> bool:
    """Whether a haul is slowing the party."""
    held = game.find(Treasure)
    return bool(held and held.carried and held.pool)


def in_gold(copper: int) -> str:
    gold, rest = divmod(abs(copper), _GOLD)
    return f"{'-' if copper < 0 else ''}{gold:,}{f'.{rest:02}'.rstrip('0') if rest else ''} gp"


def offers(game: Game) -> list[Offer]:
    held = game.part(Treasure)
    carry = TREASURE_CARRY.offer("Stow it" if held.carried else "Carry it", not held.carried)
    return [TREASURE_SPLIT.offer("Split", held.stamp), carry] if held.pool >= _GOLD else []


def add(game: Game, amount: int, note: str = "", coin: Coin = "gold", name: str | None = None) -> None:
    """To the party's pool, which is then being carried, or to the purse of a character."""
    worth, words = _sum(amount, coin, note)
    held = game.part(Treasure)
    if name:
        character = party.controlled(game, name)
        purse = held.purses[character.id] = held.purses.get(character.id, 0) + worth
        game.tell(f"{character.name} pockets {words} · {in_gold(purse)} in the purse")
        return
    _change_pool(game, worth, note)
    held.carried = True
    detail = f"{in_gold(held.pool)} in all. Carrying it slows the party."
    game.tell(f"The party gains {words}", detail, offers=offers(game), recap=True)


def spend(game: Game, amount: int, note: str = "", coin: Coin = "gold", name: str | None = None) -> None:
    """From the party's pool, or from the purse of a character."""
    worth, words = _sum(amount, coin, note)
    held = game.part(Treasure)
    if name:
        _spend_own(game, party.controlled(game, name), worth, words)
        return
    if worth > held.pool:
        own = party.active(game)
        purse = held.purses.get(own.id, 0) if own else 0
        remedy = f"To pay from a purse, add character:{own.name}." if own and purse >= worth else "Spend less."
        raise Refusal(f"The party has only {in_gold(held.pool)}, not {in_gold(worth)}. {remedy}")
    _change_pool(game, -worth, note)
    game.tell(f"The party spends {words}", f"{in_gold(held.pool)} left")


def _spend_own(game: Game, character: Character, worth: int, words: str) -> None:
    purses = game.part(Treasure).purses
    if worth > (purse := purses.get(character.id, 0)):
        raise Refusal(f"{character.name} has only {in_gold(purse)}, not {in_gold(worth)}. Spend less.")
    purses[character.id] = purse - worth
    game.tell(f"{character.name} spends {words} · {in_gold(purse - worth)} in the purse")


def _sum(amount: int, coin: Coin, note: str) -> tuple[int, str]:
    """Its worth in copper, and in words."""
    worth = limits.within(amount, 1, MOST_AT_ONCE, "the amount") * IN_COPPER[coin]
    coins = f" ({amount:,} {coin})" if coin != "gold" else ""
    note = limits.text(note, "that note")
    return worth, f"{strong(in_gold(worth))}{coins}{f': {note}' if note else ''}"


def _change_pool(game: Game, copper: int, note: str) -> None:
    held, ledger = game.part(Treasure), game.part(Ledger)
    held.pool += copper
    held.stamp = game.new_id()
    ledger.entries = [*ledger.entries, LedgerLine(copper=copper, note=limits.text(note))][-LEDGER_LINES:]


def carry(game: Game, carried: bool) -> None:
    held = game.part(Treasure)
    if not held.pool:
        raise Refusal("The party has no treasure to carry or stow. /treasure add records some.")
    if held.carried == carried:
        raise Refusal(f"The treasure is already {'being carried' if carried else 'stowed'}.")
    held.carried = carried
    what = "picks up its treasure, and is slowed" if carried else "stows its treasure, and is no longer slowed"
    game.tell(f"The party {what}.", offers=offers(game))


def split(game: Game, amount: int | None = None, *, xp: bool = True, stamp: int | None = None) -> None:
    """Equal shares in whole gold pieces, each worth 1 XP. Whatever is over stays in the pool."""
    game.require_referee("split the treasure")
    held = game.part(Treasure)
    if stamp not in (None, held.stamp):
        raise out_of_date(f"the treasure has changed, and is now {in_gold(held.pool)}.", *offers(game))
    if not held.pool:
        raise Refusal("There is no treasure to split. /treasure add records some.")
    worth = held.pool if amount is None else _sum(amount, "gold", "")[0]
    if worth > held.pool:
        raise Refusal(f"The party has only {in_gold(held.pool)}, not {in_gold(worth)}. Split less.")
    takers = shares.of_treasure(game, worth // _GOLD)
    share = max(gold for _taker, gold in takers)
    if not share:
        raise Refusal(f"{in_gold(worth)} is less than 1 gp each for {len(takers)}. Split it when there is more.")
    shared = sum(gold for _taker, gold in takers) * _GOLD
    xp_each = shared // _GOLD // len(takers)
    _change_pool(game, -shared, f"split, {share:,} gp each")
    held.carried &= amount is not None and bool(held.pool)
    notes = [
        f"{in_gold(shared)} shared by {len(takers)}",
        f"{in_gold(held.pool)} stays in the pool" if held.pool else "",
    ]
    game.tell(
        f"{strong('Split')} · {strong(f'{share:,} gp')}{f' and {xp_each:,} XP' if xp else ''} each.",
        dotted(*notes, shares.of_retainers(game, takers), shares.left_out(game)),
        recap=True,
    )
    for character, gold in takers:
        held.purses[character.id] = held.purses.get(character.id, 0) + gold * _GOLD
        if xp:
            experience.earn(game, character, xp_each)


@on(Downtime)
def _bring_it_home(game: Game, _downtime: Downtime) -> None:
    if carrying_treasure(game):
        held = game.part(Treasure)
        held.carried = False
        game.tell(f"{in_gold(held.pool)} is safely home.", offers=offers(game)[:1])
