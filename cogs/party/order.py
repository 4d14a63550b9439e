"""/party order, and the marching order on the status and the tracker."""

from cogs.initiative.controls import RefereeButtons
from cogs.initiative.replies import record
from cogs.party import party_group
from cogs.ui.buttons import action
from cogs.ui.cards import OnStatus, StatusCard
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.replies import play, show
from rules.core.actions import Button
from rules.core.events import Event
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import shorten, strong
from rules.delve import marching
from rules.fight import reach

PARTY_BEHIND = Button[int]("party.behind", "fights")

_ON_STATUS = 150


def _order(game: Game) -> list[Event]:
    if not marching.is_set(game):
        return [Event("The party keeps no marching order.", "Set one from the front: /party order ranks:Ada, Bo / Cy")]
    return [Event(f"{strong('Marching order')}: {marching.worded(game)}")]


@command(
    party_group,
    "order",
    "Show or set the marching order. The front rank meets foes and floor traps",
    ranks="From the front, such as: Ada, Bo / Cy / Di. Or none",
    behind="Referee, in a fight: whether the foes are at the rear",
)
async def order(interaction: Interaction, ranks: str | None = None, behind: bool | None = None) -> None:
    def move(game: Game) -> None:
        if ranks is not None:
            marching.set_order(game, ranks)
        if behind is not None:
            reach.meet_from_behind(game, behind)

    await (show(interaction, _order) if ranks is None and behind is None else play(interaction, move))


@action(PARTY_BEHIND)
async def from_behind(interaction: Interaction, stamp: int) -> None:
    await record(interaction, lambda game: reach.meet_from_behind(game, True, stamp), stamp)


@on(RefereeButtons)
def _offer_the_rear(game: Game, buttons: RefereeButtons) -> None:
    fight = buttons.fight
    if fight.round == 1 and not fight.from_behind and marching.is_set(game):
        buttons.offers.append(PARTY_BEHIND.offer("Foes are behind", fight.stamp))


@on(StatusCard, OnStatus.PLACE)
def _on_status(game: Game, card: StatusCard) -> None:
    if marching.is_set(game):
        card.lines.append(Event(detail=f"Marching order: {shorten(marching.worded(game), _ON_STATUS)}"))
