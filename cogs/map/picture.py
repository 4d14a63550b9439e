"""A view as a PNG. The same view always gives the same bytes, and the cost follows the area shown."""

from cogs.map.ink.dungeon import draw_dungeon
from cogs.map.ink.wilderness import draw_wilderness
from rules.explore.maps.view import View


def draw(view: View) -> bytes:
    return (draw_dungeon(view) if view.kind == "dungeon" else draw_wilderness(view)).png()
