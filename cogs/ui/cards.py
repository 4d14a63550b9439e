"""Signals by which any cog adds its lines and buttons to the cards that all systems share."""

from dataclasses import dataclass, field
from enum import IntEnum

from rules.characters.party import Character
from rules.core.events import Event
from rules.core.game import Game
from rules.core.hooks import emit


class OnStatus(IntEnum):
    """Where a listener's lines go, from the top."""

    HEADING = 10
    PLACE = 15
    LIGHT = 20
    CONDITIONS = 25
    WAITING = 30
    OBJECTS = 40
    CONFLICT = 60
    PARTY = 70
    BELONGINGS = 75
    BUTTONS = 95


class OnSheet(IntEnum):
    HEADING = 10
    CLASS = 15
    SCORES = 20
    WEAPONS = 25
    SAVES = 30
    SKILLS = 35
    PROGRESS = 40
    NATURE = 55
    CONDITIONS = 60
    GEAR = 70
    FOOTER = 90
    BUTTONS = 95


@dataclass
class StatusCard:
    """/turn status, the recap and the board. Secret lines are filtered like any event."""

    lines: list[Event] = field(default_factory=list)


@dataclass
class SheetCard:
    character: Character
    lines: list[Event] = field(default_factory=list)
    # A game with no hit points, scores or saves has this false, and the lines for those stay off.
    classic: bool = True


@dataclass
class WelcomeCard:
    """The reply to /campaign start."""

    lines: list[Event] = field(default_factory=list)


@dataclass
class UndoneCard:
    """What follows /campaign undo: the way on from where the game now stands."""

    lines: list[Event]


def status_card(game: Game) -> list[Event]:
    return game.offerable(emit(game, StatusCard()).lines)


def sheet_card(game: Game, character: Character) -> list[Event]:
    return emit(game, SheetCard(character, classic=game.ruleset.has("classes"))).lines
