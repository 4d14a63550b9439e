"""/turn orders and nudge, /party caller, and the wait on the status."""

from cogs.party import party_group
from cogs.turn import turn_group
from cogs.ui.cards import OnStatus, StatusCard
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.options import OWN_CHARACTER
from cogs.ui.replies import play
from rules.campaign import is_by_post
from rules.core.events import Event
from rules.core.game import Game
from rules.core.hooks import on
from rules.explore.maps import movers
from rules.parties.post import orders, steps, waiting


@command(
    turn_group,
    "orders",
    "Say what your character does in a fight if you miss a deadline",
    action="What they do; with no order, they hold",
    character=OWN_CHARACTER,
)
async def give_orders(interaction: Interaction, action: orders.Order, character: str | None = None) -> None:
    await play(interaction, lambda game: orders.give(game, action, character))


@command(turn_group, "nudge", "Referee: ping the players who are awaited, in a fight or out of one")
async def nudge(interaction: Interaction) -> None:
    await play(interaction, waiting.nudge)


@command(party_group, "caller", "Name the character whose player moves the party", character=OWN_CHARACTER)
async def caller(interaction: Interaction, character: str | None = None) -> None:
    await play(interaction, lambda game: movers.name_caller(game, character))


@on(StatusCard, OnStatus.WAITING)
def _who_is_awaited(game: Game, card: StatusCard) -> None:
    if movers.MOVERS.of(game) == "caller":
        calling = movers.caller(game)
        card.lines.append(Event(detail=f"Caller: {calling.name if calling else 'nobody yet, so anyone moves'}"))
    if is_by_post(game) and not (step := steps.current(game)).idle:
        card.lines.append(waiting.call(game, step))
