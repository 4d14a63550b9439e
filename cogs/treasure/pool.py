"""/treasure, and its line in the status."""

from cogs.treasure import treasure_group
from cogs.ui.buttons import action
from cogs.ui.cards import OnStatus, StatusCard
from cogs.ui.commands import command, naming
from cogs.ui.context import Interaction
from cogs.ui.pages import listing, page_offer
from cogs.ui.replies import play, show
from rules.advancement import treasure
from rules.advancement.treasure import TREASURE_CARRY, TREASURE_SPLIT, Coin, Ledger, LedgerLine, Treasure, in_gold
from rules.characters import party
from rules.core.events import Event
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import shorten, strong

_LATEST, _PURSES = 5, 12
_AMOUNT = "How many coins"
_COIN = "Which coin (default: gold)"
_PURSE = naming("Use this character's own purse, not the party's pool", lambda g: (c.name for c in party.playable(g)))


def _pool_line(held: Treasure) -> str:
    return f"Treasure: {strong(in_gold(held.pool))}{(', carried' if held.carried else ', stowed') * bool(held.pool)}"


def _entry_line(entry: LedgerLine) -> str:
    return f"{'+' if entry.copper > 0 else '−'}{in_gold(abs(entry.copper))}{f' · {entry.note}' if entry.note else ''}"


def _purse_lines(game: Game) -> list[Event]:
    purses = game.part(Treasure).purses
    return [Event(f"{one.name} has {in_gold(purses[one.id])}") for one in party.everyone(game) if purses.get(one.id)]


def _card(game: Game) -> list[Event]:
    entries, purses = game.part(Ledger).entries[::-1], _purse_lines(game)
    latest = "\n".join(shorten(_entry_line(entry), 100) for entry in entries[:_LATEST])
    more = [page_offer("treasure", "The whole ledger")] if len(entries) > _LATEST or len(purses) > _PURSES else []
    offers = (*treasure.offers(game), *more)
    heading = Event(_pool_line(game.part(Treasure)), latest or "/treasure add records a find.", offers=offers)
    return [heading, *purses[:_PURSES]]


@listing("treasure")
def _ledger(game: Game, _argument: str) -> list[Event]:
    entries = [Event(_entry_line(entry)) for entry in reversed(game.part(Ledger).entries)]
    return [Event(_pool_line(game.part(Treasure)), "The latest comes first."), *entries, *_purse_lines(game)]


@on(StatusCard, OnStatus.BELONGINGS)
def _treasure_status(game: Game, card: StatusCard) -> None:
    held = game.find(Treasure)
    if held and held.pool:
        card.lines.append(Event(_pool_line(held)))


@command(treasure_group, "show", "The party's pool, its latest changes, and everyone's purse")
async def show_treasure(interaction: Interaction) -> None:
    await show(interaction, _card)


@command(
    treasure_group,
    "add",
    "Add a find to the party's pool",
    amount=_AMOUNT,
    note="What it is, or where it came from",
    coin=_COIN,
    character=_PURSE,
)
async def add(
    interaction: Interaction, amount: int, note: str = "", coin: Coin = "gold", character: str | None = None
) -> None:
    await play(interaction, lambda game: treasure.add(game, amount, note, coin, character))


@command(
    treasure_group,
    "spend",
    "Pay from the party's pool, or from a purse",
    amount=_AMOUNT,
    note="What it buys",
    coin=_COIN,
    character=_PURSE,
)
async def spend(
    interaction: Interaction, amount: int, note: str = "", coin: Coin = "gold", character: str | None = None
) -> None:
    await play(interaction, lambda game: treasure.spend(game, amount, note, coin, character))


@command(
    treasure_group,
    "split",
    "Referee: share the pool among those present, with 1 XP for each gold piece",
    amount="How much gold to share (default: all of it)",
    xp="Whether it gives experience (default: yes)",
)
async def split(interaction: Interaction, amount: int | None = None, xp: bool = True) -> None:
    await play(interaction, lambda game: treasure.split(game, amount, xp=xp))


@action(TREASURE_SPLIT)
async def split_by_button(interaction: Interaction, stamp: int) -> None:
    await play(interaction, lambda game: treasure.split(game, stamp=stamp))


@command(treasure_group, "stow", "Put the pool down, so that it does not slow the party", carry="Pick it up again")
async def stow(interaction: Interaction, carry: bool = False) -> None:
    await carry_by_button(interaction, carry)


@action(TREASURE_CARRY)
async def carry_by_button(interaction: Interaction, carried: bool) -> None:
    await play(interaction, lambda game: treasure.carry(game, carried))
