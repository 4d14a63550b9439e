"""The party comes upon a hoard."""

from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.text import dotted, strong
from rules.treasure import pool
from rules.treasure.hoard import Hoard
from rules.treasure.rolling import Roller


def take(game: Game, hoard: Hoard, note: str = "") -> None:
    """Roll what is left to roll, and add it to the pool. Only the referee is told its worth, and what is magic."""
    roller = Roller(game.hidden_dice)
    hoard = roller.settle(hoard)
    pool.gain(game, hoard, note)
    gains = f"The party gains {strong(hoard.summary())}{f': {note}' if note else ''}"
    game.tell(gains, pool.totals(game), offers=pool.offers(game), recap=True)
    if roller.working or hoard.words() != hoard.words(for_referee=True):
        game.tell(hoard.summary(for_referee=True, most=60), dotted(*roller.working), secret=REFEREES)
