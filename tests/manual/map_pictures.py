"""The maps that the manual shows."""

import io
from pathlib import Path

from PIL import Image

from cogs.map.picture import draw
from cogs.map.scenes import scene
from rules.delve import lights
from rules.explore.maps import atlas, refereeing, samples, travel, walking
from tests.support.maps import QUIET, full_view
from tests.support.sandbox import ADA, BEN, Sandbox

FOLDER = Path(__file__).parents[2] / "docs" / "images"

# A heading with no distance opens the door that way.
_DELVE = ["north 4", "K22", "west", "west 2", "north 2", "H20", "west", "west 3", "north 2", "north", "north 3"]
_DELVE += ["N22", "N20", "north", "north 5", "west 3", "north 2", "east 6", "south 4", "N15", "Q15", "east"]


def save(name, view):
    FOLDER.mkdir(exist_ok=True)
    Image.open(io.BytesIO(draw(view))).save(FOLDER / f"{name}.png", optimize=True)


def redraw():
    box = Sandbox()
    box.character("Brannoch", armor="medium")
    box.character("Wren", "thief", by=BEN, armor="light")
    box.play(lights.light, "lantern", by=ADA)
    box.dice.always(QUIET)
    box.play(atlas.use, samples.DUNGEON)
    for move in _DELVE:
        box.play(walking.open_door if move.isalpha() else walking.move, move)
    box.play(walking.move, "N15")
    box.play(lights.light, "torch", by=BEN)
    box.play(walking.move, "east 10", "Wren")
    walk = box.play(walking.move, "north 5", "Wren")
    box.play(refereeing.mark, "Odo", "X8")
    save("map-dungeon", scene(box.game(), trail=walk.trail, whole=True).look())
    save("map-referee", full_view(box))
    box.dice.always(6)
    box.play(atlas.use, samples.WILDERNESS)
    for goal in ("C5", "B8", "E10", "F8", "E5", "H2", "J4", "J6", "K8", "I8", "G6"):
        trip = box.play(travel.travel, goal)
    save("map-wilderness", scene(box.game(), trail=trip.trail, whole=True).look())
