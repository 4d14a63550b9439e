"""Ending early whatever someone set running by hand."""

from rules.clock import timers
from rules.clock.site import Locality, current_site
from rules.clock.timers import Timer
from rules.core import names
from rules.core.game import Game
from rules.creatures import rulings
from rules.creatures.wording import Alike

Running = Timer | Locality | Alike


def cancellable(game: Game) -> dict[str, Running]:
    """A referee may cancel any, and a player a secret one of their own."""
    effects = [timer for timer in timers.running(game) if timer.kind == timers.EFFECT]
    running: list[Running] = [timer for timer in effects if timer.secret and game.user in timer.secret.users]
    if game.is_referee or not running:
        game.require_referee("cancel an effect")
        timed = [alike for alike in rulings.removable(game).values() if alike[0].ends_at]
        running = [*effects, *current_site(game).timers, *timed]
    return names.distinct(running, lambda one: one.name if isinstance(one, Timer | Locality) else one[0].kind.name)


def cancel(game: Game, name: str) -> None:
    chosen = names.pick(name, cancellable(game), "running effect", "/turn status lists them.")
    if isinstance(chosen, Timer):
        timers.running(game).remove(chosen)
        game.tell(f"{chosen.name} is cancelled.", secret=chosen.secret)
    elif isinstance(chosen, Locality):
        current_site(game).timers.remove(chosen)
        game.tell(f"{chosen.name} is cancelled.", secret=chosen.audience)
    else:
        rulings.lift(game, chosen)
