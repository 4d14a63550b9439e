"""B/X adds wisdom's modifier to saves against magic."""

from rules.characters.abilities import modifier
from rules.characters.matrices import MATRIX, sources
from rules.core.game import Game
from rules.core.hooks import on
from rules.saves.rolls import Save, Saving


def _is_against_magic(save: Save) -> bool:
    """A ghoul's paralysis shares its category with petrification, and is no magic."""
    if save.category == "petrify":
        return "paralysis" not in save.dangers or "spell" in save.dangers
    return save.category in ("spell", "wand")


@on(Saving)
def _add_wisdom(game: Game, saving: Saving) -> None:
    adds_its_own = sources()[MATRIX.of(game)].good_saves
    if game.ruleset.wisdom_against_magic and _is_against_magic(saving.save) and not adds_its_own:
        saving.bonuses.append((modifier(game, saving.character.score("wisdom")), "wisdom"))
