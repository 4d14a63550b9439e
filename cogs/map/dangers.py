"""The referee's buttons under an entry of the key: its passages, its monsters, its trap and its treasure."""

from cogs.initiative.replies import record
from cogs.save.calls import call_card
from cogs.ui.buttons import action
from cogs.ui.context import Interaction
from cogs.ui.replies import play, play_as_card
from rules.maps import aloud, dangers, refereeing
from rules.maps.dangers import MAP_FIGHT, MAP_HURT, MAP_SAVE
from rules.maps.places import MAP_LOOT


@action(aloud.MAP_READ)
async def read_aloud(interaction: Interaction, map_id: int, label: str, mark: int) -> None:
    await play(interaction, lambda game: aloud.read(game, map_id, label, mark))


@action(aloud.MAP_NAME)
async def tell_name(interaction: Interaction, map_id: int, label: str, mark: int) -> None:
    await play(interaction, lambda game: aloud.tell_name(game, map_id, label, mark))


@action(MAP_FIGHT)
async def fight(interaction: Interaction, map_id: int, label: str) -> None:
    await record(interaction, lambda game: dangers.fight(game, map_id, label))


@action(MAP_SAVE)
async def call_save(interaction: Interaction, map_id: int, label: str) -> None:
    await play_as_card(interaction, lambda game: call_card(game, dangers.call_save(game, map_id, label)))


@action(MAP_HURT)
async def hurt(interaction: Interaction, map_id: int, label: str, victim: int) -> None:
    await play(interaction, lambda game: dangers.hurt(game, map_id, label, victim))


@action(MAP_LOOT)
async def loot(interaction: Interaction, map_id: int, label: str) -> None:
    await play(interaction, lambda game: refereeing.loot(game, map_id, label))
