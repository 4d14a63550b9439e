"""The spell that a caster has lost in this round."""

from rules.core import decisions, limits
from rules.core.decisions import Decision
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.fight import state
from rules.fight.state import Combatant


class Loss(Decision, kind="lost-spell", kept=limits.COMBATANTS):
    """It has its caster's id, since each has only their latest."""

    fight: int
    round: int
    spell: str
    # Whether the declaration left the spell unnamed, so that its player may say it was another.
    guessed: bool = False
    told: bool = False


def require_undisturbed(game: Game, who: Combatant) -> None:
    fight, loss = state.running(game), decisions.find(game, Loss, who.id)
    if fight and loss and (loss.fight, loss.round) == (fight.id, fight.round):
        raise Refusal(f"{who.name}'s spell was disrupted, and that was this round's act. Cast again next round.")
