from discord.ext.commands import AutoShardedBot, Cog

from cogs.ui.commands import group, naming
from rules.tables import shelf

tables_group = group("tables", "Random tables: bring your own, and roll on them")

TABLE = naming("Which table", lambda game: (heading.name for heading in shelf.known(game)))


class TablesCog(Cog, name="tables"):
    group = tables_group


async def setup(bot: AutoShardedBot) -> None:
    await bot.add_cog(TablesCog(), override=True)
