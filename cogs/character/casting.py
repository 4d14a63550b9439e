"""The taps around any spell: declaring it, picking its target, and saying which one a disrupted caster lost."""

from cogs.initiative.controls import TrackerButtons
from cogs.initiative.replies import record
from cogs.ui.buttons import action
from cogs.ui.commands import naming
from cogs.ui.context import Interaction
from cogs.ui.replies import play
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.text import shorten
from rules.spells import aiming, casting, disruption

SPELL_TARGET = naming(
    "Whom the spell is cast on, or several with commas between (default: pick by a tap)",
    lambda game: [*aiming.by_name(game), aiming.ELSEWHERE],
)


@action(casting.SPELL_AIM)
async def pick_target(interaction: Interaction, cast: int, form: int, target: str) -> None:
    await record(interaction, lambda game: casting.pick(game, cast, form, target))


@action(disruption.SPELL_LOST)
async def name_the_lost_spell(interaction: Interaction, character: int, round_: int, spell: int) -> None:
    await play(interaction, lambda game: disruption.name_the_lost(game, character, round_, spell))


@on(TrackerButtons)
def _offer_to_declare(game: Game, buttons: TrackerButtons) -> None:
    buttons.offers += [
        disruption.SPELL_DECLARE.offer(f"{shorten(one.name, 30)} will cast", buttons.fight.stamp, one.id)
        for one in disruption.may_declare(game, buttons.fight)
        if buttons.is_for(one.id) and not one.group.plan.acting
    ]


@action(disruption.SPELL_DECLARE)
async def declare_a_spell(interaction: Interaction, stamp: int, character: int) -> None:
    await record(interaction, lambda game: disruption.declare(game, stamp, character), stamp)
