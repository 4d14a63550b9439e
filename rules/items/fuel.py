"""Lighting a light uses up a torch, a candle or a flask of oil, on a sheet that counts them."""

from rules.characters import party
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.delve.lights import LightKind, LightLit, LightTakenBack
from rules.items import inventory, transfer
from rules.items.catalogue import MOST_COUNT
from rules.items.supplies import NOUNS, Supply

FUEL: dict[LightKind, Supply] = {"torch": "torch", "lantern": "oil", "candle": "candle"}

_NAMED = 3


def none_left(game: Game, character: Character, supply: Supply) -> Refusal:
    stocked = [
        other.name
        for other in party.present(game)
        if any(item.supply == supply and inventory.spare(game, other, item) for item in inventory.carried(game, other))
    ]
    ask = f"{listed(stocked[:_NAMED], 'or')} could /item give one. " if stocked else ""
    return Refusal(
        f"{character.name} has no {NOUNS[supply][1]} left. {ask}/item add restocks, and /item remove stops the count."
    )


@on(LightLit)
def _use_fuel(game: Game, lit: LightLit) -> None:
    supply = FUEL[lit.light.kind]
    if lit.fresh and lit.bearer and transfer.use_supply(game, lit.bearer, supply) == "none-left":
        raise none_left(game, lit.bearer, supply)


@on(LightTakenBack)
def _return_fuel(game: Game, taken: LightTakenBack) -> None:
    bearer = party.with_id(game, taken.light.bearer)
    if bearer and (spares := inventory.find(game, bearer, NOUNS[FUEL[taken.light.kind]][0])):
        spares.count = min(spares.count + 1, MOST_COUNT)
        game.tell("", f"{spares.name}: {bearer.name} has {spares.count:,} again")
