"""Each character's own money. Sums are in copper pieces, and nothing here tells the table."""

from pydantic import Field

from rules.characters import coins
from rules.characters.coins import Coin, Coins, in_gold
from rules.characters.party import ByCharacter, Character
from rules.core.game import Game
from rules.core.parts import Part
from rules.core.refusal import Refusal


class Purses(Part, name="purses"):
    held: ByCharacter[Coins] = Field(default_factory=dict)


def contents(game: Game, character: Character) -> Coins:
    return game.part(Purses).held.get(character.id, {})


def balance(game: Game, character: Character) -> int:
    return coins.value_of(contents(game, character))


def weight(game: Game, character: Character) -> int:
    return sum(contents(game, character).values())


def receive(game: Game, character: Character, money: int | Coins) -> None:
    purse = game.part(Purses).held.setdefault(character.id, {})
    coins.put_in(purse, coins.minted(money) if isinstance(money, int) else money)


def pay(game: Game, character: Character, copper: int, remedy: str = "Spend less.", first: Coin = "copper") -> None:
    """Change is given. Too little is a refusal, which ends with the `remedy`."""
    if copper > (held := balance(game, character)):
        raise Refusal(f"{character.name} has only {in_gold(held)}, not {in_gold(copper)}. {remedy}")
    coins.take_out(contents(game, character), copper, first)


def empty(game: Game, character: Character) -> Coins:
    return game.part(Purses).held.pop(character.id, {})
