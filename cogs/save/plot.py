"""Save matrices drawn level by level, one panel for each category, in a column that suits a phone."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cogs.ui.lettering import drawable, font
from rules.characters.matrices import CATEGORIES, Category, Matrix
from rules.core.text import capital, shorten
from rules.saves.comparison import Titled

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw

LEVELS = range(1, 21)

_SCALE = 2
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 300, 220, 50
_PAPER, _INK, _GRID = "#fbf7ee", "#22201c", "#ddd5c4"
# A broad pale line and a thin dark one, so that they differ without colour and both show where they agree.
_PENS = (("#7db3e0", 9), ("#8f2d0f", 3))
# Three saves have no fixed targets; they are drawn against a danger of 1 hit die.
_THREE_SAVES_TARGET = 11


def plot(matrices: Sequence[Titled]) -> bytes:
    from PIL import Image, ImageDraw

    width, height = 2 * (_PANEL_WIDTH + _MARGIN) + 20, 3 * (_PANEL_HEIGHT + _MARGIN + 25) + 10
    image = Image.new("RGB", (width * _SCALE, height * _SCALE), _PAPER)
    draw = ImageDraw.Draw(image)
    corners = [
        (_MARGIN + column * (_PANEL_WIDTH + _MARGIN), _MARGIN + row * (_PANEL_HEIGHT + _MARGIN + 25))
        for row in range(3)
        for column in range(2)
    ]
    _legend(draw, corners[0], matrices)
    for category, corner in zip(CATEGORIES, corners[1:], strict=True):
        _panel(draw, corner, category, [one.matrix for one in matrices])
    buffer = io.BytesIO()
    image.reduce(_SCALE).save(buffer, "PNG")
    return buffer.getvalue()


def _text(draw: "ImageDraw", x: float, y: float, text: str, size: int, anchor: str) -> None:
    draw.text((x * _SCALE, y * _SCALE), text, fill=_INK, font=font(size * _SCALE), anchor=anchor)


def _line(draw: "ImageDraw", points: list[tuple[float, float]], colour: str, width: int) -> None:
    draw.line([(x * _SCALE, y * _SCALE) for x, y in points], colour, width * _SCALE, "curve")


def legend_names(names: Sequence[str]) -> list[str]:
    """The reply gives a name that the font cannot draw."""
    drawn = [drawable(name) for name in names]
    stand_ins = ("Your class",) * 2 if any(drawn) else ("First class", "Second class")
    return [name or stand_in for name, stand_in in zip(drawn, stand_ins, strict=False)]


def _legend(draw: "ImageDraw", corner: tuple[int, int], matrices: Sequence[Titled]) -> None:
    left, top = corner[0] - 25, corner[1]
    _text(draw, left, top - 8, "Target by level", 26, "ls")
    names = legend_names([one.who for one in matrices])
    for index, one in enumerate(matrices):
        y = top + 40 + 80 * index
        _line(draw, [(left, y), (left + 40, y)], *_PENS[index])
        against = " vs 1 HD" if one.matrix.good_saves is not None else ""
        _text(draw, left + 52, y, shorten(names[index], 22), 24, "lm")
        _text(draw, left + 52, y + 28, shorten(one.matrix.name + against, 29), 19, "lm")
    _text(draw, left, top + _PANEL_HEIGHT, "Lower is better", 20, "ls")


def _panel(draw: "ImageDraw", corner: tuple[int, int], category: Category, matrices: list[Matrix]) -> None:
    left, top = corner

    def at(level: float, target: int) -> tuple[float, float]:
        return left + (level - 1) * _PANEL_WIDTH / len(LEVELS), top + (20 - target) * _PANEL_HEIGHT / 20

    _text(draw, left, top - 10, capital(category), 26, "ls")
    for target in range(0, 21, 5):
        _line(draw, [at(1, target), at(LEVELS.stop, target)], _GRID, 1)
        _text(draw, left - 8, at(1, target)[1], str(target), 20, "rm")
    for level in (1, 5, 10, 15, 20):
        _text(draw, at(level + 0.5, 0)[0], top + _PANEL_HEIGHT + 6, str(level), 20, "mt")
    for matrix, pen in zip(matrices, _PENS, strict=False):
        steps = [at(level + end, _target(matrix, level, category)) for level in LEVELS for end in (0, 1)]
        _line(draw, steps, *pen)


def _target(matrix: Matrix, level: int, category: Category) -> int:
    if matrix.good_saves is None:
        return matrix.target(level, category)
    return max(_THREE_SAVES_TARGET - matrix.base_bonus(level, category), 1)
