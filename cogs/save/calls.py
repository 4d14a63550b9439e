"""/save call: one message that fills in as the players tap."""

from cogs.save import ABILITY, CATEGORY, HD, save_group
from cogs.ui.buttons import action
from cogs.ui.commands import command
from cogs.ui.context import Interaction
from cogs.ui.live import LiveCard
from cogs.ui.options import MODIFIER
from cogs.ui.replies import play_as_card
from rules.characters.abilities import ABILITIES, Ability
from rules.characters.matrices import Category
from rules.core.events import Event, Offer
from rules.core.game import Game
from rules.core.text import listed, mention
from rules.saves import calls, rolls
from rules.saves.calls import Call
from rules.saves.rolls import Save


def _card(game: Game, call: Call) -> list[Event]:
    save = call.save
    terms = [
        save.ability or (save.against and save.category and f"{save.category} save"),
        save.hd and f"{save.hd} HD",
        save.modifier and f"modifier {save.modifier:+}",
    ]
    lines = [Event(" · ".join([calls.heading(save), *(term for term in terms if isinstance(term, str) and term)]))]
    lines += [Event(answer.text, answer.detail) for answer in call.answers.values()]
    refresh = _LIVE.refresh_offer(call.id)
    awaited = [character.name for character in calls.awaited(game, call)]
    if not awaited and any(not answer.immune for answer in call.answers.values()):
        return [*lines, Event(detail="Everyone has rolled", offers=(refresh,))]
    offers = [
        Offer("save.answer", "Roll my save", (call.id, ""), "main"),
        Offer("save.rest", "Referee: roll the rest", (call.id,)),
    ]
    if not save.decided:
        offers = [
            Offer("save.answer", label, (call.id, choice), new_row=choice in ABILITIES[::3])
            for choice, label in rolls.choices(save)
        ]
        offers.append(
            Offer("save.rest-as", "Referee: roll the rest as…", (call.id,), choices=tuple(rolls.choices(save)))
        )
    return [
        *lines,
        Event(
            f"Waiting for {listed(awaited)}." if awaited else "Nobody here needs to roll.", offers=(*offers, refresh)
        ),
    ]


_LIVE = LiveCard(
    "save",
    lambda game: [made.id for made in game.part(calls.Calls).calls],
    lambda game, call_id: _card(game, calls.open_call(game, call_id)),
)


def call_card(game: Game, call: Call) -> list[Event]:
    """As it is first posted, with a ping for each player who must answer."""
    players = tuple(dict.fromkeys(one.owner for one in calls.awaited(game, call) if one.owner != game.user))
    return [*_card(game, call), Event(detail=" ".join(map(mention, players)), ping=players)]


@command(
    save_group,
    "call",
    "Referee: call for a save, which each player rolls with one tap",
    against="The danger, such as poison gas or a pit trap",
    ability=ABILITY,
    hd=HD,
    category=CATEGORY,
    modifier=MODIFIER,
)
async def call(
    interaction: Interaction,
    against: str = "",
    ability: Ability | None = None,
    hd: str | None = None,
    category: Category | None = None,
    modifier: int = 0,
) -> None:
    save = Save(against=against, ability=ability, hd=hd, category=category, modifier=modifier)
    await play_as_card(interaction, lambda game: call_card(game, calls.call(game, save)))


@action("save.answer")
async def answer(interaction: Interaction, call_id: int, choice: str) -> None:
    await play_as_card(interaction, lambda game: _card(game, calls.answer(game, call_id, choice)), in_place=True)


@action("save.rest")
async def roll_the_rest(interaction: Interaction, call_id: int) -> None:
    await roll_the_rest_as(interaction, call_id, "")


@action("save.rest-as")
async def roll_the_rest_as(interaction: Interaction, call_id: int, choice: str) -> None:
    await play_as_card(interaction, lambda game: _card(game, calls.roll_the_rest(game, call_id, choice)), in_place=True)
