"""Experience for gold that is spent, in place of gold that is shared out."""

from rules.characters import party
from rules.characters.coins import GOLD
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.settings import Setting
from rules.items.treasure.pool import Spent
from rules.town.advancement import experience, shares

XP_FOR = Setting(
    "xp-for",
    "Whether gold gives experience when it is split, or with /treasure spend",
    "treasure",
    ("treasure", "spending"),
)


@on(Spent)
def _earn_by_spending(game: Game, spent: Spent) -> None:
    if XP_FOR.of(game) != "spending" or not game.ruleset.has("classes") or not (spent.by or party.present(game)):
        return
    takers = [spent.by] if spent.by else shares.sharers(game)
    if (gold := min(spent.copper // GOLD, experience.MOST_AT_ONCE)) >= len(takers):
        experience.share_out(game, gold, takers, "" if spent.by else shares.left_out(game))
