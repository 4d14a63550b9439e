"""Those who are exhausted when the party is not, in the status and on their sheets."""

from cogs.ui.cards import SheetCard, StatusCard
from rules.characters import party
from rules.core.events import Event
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import listed
from rules.delve.fatigue import PENALTY, Fatigue, rest_offer


@on(StatusCard, order=25)
def _in_status(game: Game, card: StatusCard) -> None:
    if spent := game.part(Fatigue).spent:
        who = listed(one.name for one in party.everyone(game) if one.id in spent)
        text = f"{who} {'is' if len(spent) == 1 else 'are'} exhausted: {PENALTY} until the party rests"
        card.lines.append(Event(text, offers=(rest_offer(game),)))


@on(SheetCard, order=60)
def _on_sheet(game: Game, card: SheetCard) -> None:
    if card.character.id in game.part(Fatigue).spent:
        card.lines.append(Event(f"Exhausted: {PENALTY} until the party rests"))
