"""Long lists, shown privately a page at a time."""

from collections.abc import Callable, Sequence

from cogs.ui.buttons import action
from cogs.ui.context import Interaction
from cogs.ui.markup import length, markdown, marked
from cogs.ui.replies import show
from rules.core.events import Event, Offer, visible
from rules.core.game import Game
from rules.core.refusal import out_of_date
from rules.tables.keeping import SHOW_PAGE

# Takes the game and one short argument. Its first event is the heading, which every page repeats.
Listing = Callable[[Game, str], Sequence[Event]]

PAGE_LENGTH = 1_500
PAGE_LINES = 25

_LISTINGS: dict[str, Listing] = {}


def listing(name: str) -> Callable[[Listing], Listing]:
    return lambda lines: _LISTINGS.setdefault(name, lines)


def size_of(event: Event) -> int:
    return length(markdown(marked(event))) + 1


def paginate(events: Sequence[Event], room: int = PAGE_LENGTH) -> list[list[Event]]:
    pages: list[list[Event]] = [[]]
    used = 0
    for event in events:
        size = size_of(event)
        if pages[-1] and (used + size > room or len(pages[-1]) == PAGE_LINES):
            pages.append([])
            used = 0
        pages[-1].append(event)
        used += size
    return pages


def page_offer(name: str, label: str, argument: int | str = "", page: int = 1) -> Offer:
    return SHOW_PAGE.offer(label, name, page, str(argument))


@action(SHOW_PAGE)
async def show_page(interaction: Interaction, name: str, page: int = 1, argument: str = "") -> None:
    if name not in _LISTINGS:
        raise out_of_date("that list is gone.")

    def card(game: Game) -> list[Event]:
        heading, *lines = visible(_LISTINGS[name](game, argument), game.viewer)
        pages = paginate(lines)
        number = min(max(page, 1), len(pages))
        turns = [("Previous", number - 1), ("Next", number + 1)]
        offers = tuple(page_offer(name, label, argument, to) for label, to in turns if 1 <= to <= len(pages))
        footer = [Event(detail=f"Page {number} of {len(pages)}", offers=offers)] if offers else []
        return [heading, *pages[number - 1], *footer]

    await show(interaction, card, private=True, in_place=True)
