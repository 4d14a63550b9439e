"""Long lists, shown privately a page at a time."""

from collections.abc import Callable, Sequence

from cogs.ui.buttons import action
from cogs.ui.context import Interaction
from cogs.ui.markup import length, markdown, marked
from cogs.ui.messages import ROWS, as_row, in_rows
from cogs.ui.replies import show
from rules.core.events import Event, Offer, offering_only, visible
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


def screen(
    game: Game, lines: Sequence[Event], tools: Sequence[Offer], page: int, turn_to: Callable[[str, int], Offer]
) -> list[Event]:
    """Return a page of a private card that is acted from. No line and no offer is lost: a crowded card has more pages.

    The first line and the `tools` are on every page. `turn_to` gives the button, with its label, for another page.
    """
    lines = game.offerable(visible(lines, game.viewer))
    tools = [offer for line in game.offerable([Event(offers=tuple(tools))]) for offer in line.offers]
    offers: dict[object, Offer] = {}
    for offer in (*tools, *(offer for line in lines for offer in line.offers)):
        offers.setdefault((offer.action, offer.args), offer)
    rows = in_rows(list(offers.values())[len(tools) :])
    room = ROWS - len(in_rows([*tools, turn_to("", 1)]))
    heading, *rest = offering_only(lines, lambda _offer: False)
    pages = paginate(rest)
    count = max(len(pages), -(-len(rows) // room))
    at = min(max(page, 1), count) - 1
    shown = [offer for row in rows[at * room :][:room] for offer in as_row(row)]
    turn = turn_to("More…" if at + 1 < count else "Back" if at else "Refresh", (at + 1) % count + 1)
    footer = Event(detail=f"Page {at + 1} of {count}" * (count > 1), offers=(*shown, *as_row([*tools, turn])))
    return [heading, *(pages[at] if at < len(pages) else ()), footer]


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
