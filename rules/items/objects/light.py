"""An object's light, and walking away from one that is rooted."""

from functools import partial

from rules.clock.state import Downtime
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import strong
from rules.delve.lights import OtherLights, is_dark
from rules.items.objects import deeds
from rules.items.objects.kinds import Phase
from rules.items.objects.signals import Deed, DeedsListed, Describing
from rules.items.objects.state import CarriedObject, at_work

# The party can see by it, so the status cannot say darkness; but it need not say what shines.
_UNEXPLAINED = "A strange glow"


@on(OtherLights)
def _shine(game: Game, lights: OtherLights) -> None:
    for held, phase in at_work(game):
        if phase.light and not held.state.left_behind:
            lights.names.append(held.worded(phase.light) if held.state.identified else _UNEXPLAINED)


def _walk(game: Game, held: CarriedObject, phase: Phase) -> None:
    was_dark = is_dark(game)
    held.state.left_behind = not held.state.left_behind
    name = held.worded(phase.name)
    if held.state.left_behind:
        held.tell(f"{name} is left behind.", "It lights and guards nobody until the party returns")
    else:
        held.tell(f"{name} is beside the party again.")
    if is_dark(game) and not was_dark:
        game.tell(f"The party is in {strong('darkness')}.")


@on(DeedsListed, order=30)
def _leave_or_return(game: Game, listed: DeedsListed) -> None:
    held = listed.held
    if held.phase and held.phase.rooted:
        walk = Deed("Return to it" if held.state.left_behind else "Leave it", partial(_walk, game, held, held.phase))
        listed.deeds = [*(deed for deed in listed.deeds if deed.referee_only or not held.state.left_behind), walk]


@on(Describing, order=30)
def _describe(_game: Game, describing: Describing) -> None:
    if describing.held.state.left_behind:
        describing.notes.append("Left behind")


@on(Downtime)
def _ask_whether_left(game: Game, _downtime: Downtime) -> None:
    for held, phase in at_work(game):
        if phase.rooted and not held.state.left_behind:
            held.tell("", f"{held.worded(phase.name)} still counts as being beside the party")
            deeds.remind(game, held)
