"""/monster: the campaign's bestiary, which only referees see."""

import discord
from discord.ext.commands import AutoShardedBot, Cog

from cogs.initiative import options
from cogs.ui.buttons import Fields, action
from cogs.ui.commands import command, group, in_secret, naming
from cogs.ui.context import Interaction, caller_of
from cogs.ui.forms import Field, open_form
from cogs.ui.pages import listing, page_offer, show_page
from cogs.ui.pasting import handed_back
from cogs.ui.replies import play
from cogs.ui.uploads import read_upload
from rules.core.actions import Form
from rules.core.events import Event
from rules.core.game import Game
from rules.core.text import counted, strong
from rules.fight import bestiary, importing
from rules.fight.importing import MONSTER_DIRECTION
from rules.fight.monsters import GivenNumbers, Size
from rules.fight.statblocks.blocks import Direction
from rules.fight.statblocks.reading import read_bestiary

MONSTER_PASTE = Form[()]("monster.paste")

monster_group = group("monster", "Referee: keep the campaign's bestiary")


@command(
    monster_group,
    "add",
    "Referee: put a monster in the bestiary, or change one; hit dice are enough",
    name=naming("What it is called", bestiary.known_names),
    hd=options.HD,
    ac=options.AC,
    damage=options.DAMAGE,
    morale=options.MORALE,
    number="How many appear, such as 2d4, for a table that does not say",
    size=options.SIZE,
    tags=options.TAGS,
)
async def add(
    interaction: Interaction,
    name: str,
    hd: str,
    ac: int | None = None,
    damage: str | None = None,
    morale: int | None = None,
    number: str | None = None,
    size: Size | None = None,
    tags: str | None = None,
) -> None:
    await play(
        interaction, lambda game: bestiary.add(game, name, GivenNumbers(hd, ac, damage, morale, number, size, tags))
    )


@command(
    monster_group,
    "import",
    "Referee: read monsters from a spreadsheet, or a file of stat blocks",
    file=in_secret("CSV, a workbook, JSON, Markdown or plain text"),
    ac="Which way the file's armour class runs (default: I work it out, or ask)",
)
async def import_file(interaction: Interaction, file: discord.Attachment, ac: Direction | None = None) -> None:
    client = interaction.client
    await client.service.look(caller_of(interaction), _may_import)
    reading = await client.workers.run(read_bestiary, await read_upload(interaction, file, reads_yaml=True), ac)
    await play(interaction, lambda game: importing.import_monsters(game, reading))


@command(monster_group, "paste", "Referee: paste stat blocks into a form, as an adventure or a book prints them")
async def paste(interaction: Interaction) -> None:
    played = await interaction.client.service.look(caller_of(interaction), _may_import)
    hint = "Such as: Orc: AC 6 [13], HD 1, Att 1 × axe (1d6), ML 8"
    field = Field("text", "Stat blocks", hint=hint, paragraph=True)
    await open_form(interaction, MONSTER_PASTE, played.campaign, (), "Paste monsters", [field])


@action(MONSTER_PASTE)
async def take_paste(interaction: Interaction, fields: Fields) -> None:
    client, text = interaction.client, fields.get("text", "")
    played = await client.service.look(caller_of(interaction), _may_import)
    async with handed_back(interaction, played, text, "monsters.txt"):
        reading = await client.workers.run_quick(read_bestiary, text.encode(errors="replace"))
        await play(interaction, lambda game: importing.import_monsters(game, reading))


def _may_import(game: Game) -> None:
    game.require_referee("import monsters")


@action(MONSTER_DIRECTION)
async def choose_direction(interaction: Interaction, import_id: int, direction: Direction) -> None:
    await play(interaction, lambda game: importing.decide(game, import_id, direction), in_place=True)


@listing("monsters")
def _monsters(game: Game, which: str) -> list[Event]:
    own = bestiary.own(game)
    if own and which != "starters":
        shown, offer = own, page_offer("monsters", "Starter creatures", "starters")
        heading = Event(f"{strong('The bestiary')}: {counted(len(own), 'monster')}", "AC is ascending", offers=(offer,))
    else:
        shown, back = bestiary.starters(), (page_offer("monsters", "Your own"),) if own else ()
        heading = Event(strong("Starter creatures"), "/monster add and /monster import bring your own", offers=back)
    return [heading, *(Event(monster.name, monster.summary(game)) for monster in shown.values())]


@command(monster_group, "list", "Referee: page through the bestiary")
async def list_monsters(interaction: Interaction) -> None:
    await show_page(interaction, "monsters")


@command(
    monster_group,
    "delete",
    "Referee: take a monster out of the bestiary",
    name=naming("Which", lambda game: (monster.name for monster in bestiary.own(game).values())),
)
async def delete(interaction: Interaction, name: str) -> None:
    await play(interaction, lambda game: bestiary.delete(game, name))


class MonsterCog(Cog, name="monster"):
    group = monster_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(MonsterCog(), override=True)
