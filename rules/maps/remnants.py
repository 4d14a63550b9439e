"""A room's monsters after a fight that left some standing: the dead stay dead, and the hurt mend slowly."""

from rules.clock.state import Clock
from rules.core.game import Game
from rules.fight.state import Group
from rules.maps.board import Board
from rules.maps.state import Remnant, Survivor


def left_at(board: Board, label: str) -> Remnant | None:
    """None if they are as the key has them, or the key has been given others since."""
    remnant = board.progress.remnants.get(label)
    return remnant if remnant and remnant.monsters == board.layout.key[label].monsters else None


def keep(board: Board, label: str, groups: dict[str, list[Group]]) -> bool:
    """`groups` are by the key's name for each kind. Returns whether any of them is left."""
    survivors = [
        Survivor(kind=kind, hp=body.hp, max_hp=body.max_hp)
        for kind, of_kind in groups.items()
        for group in of_kind
        for body in group.bodies
        if body.hp > 0 and not body.routed
    ]
    if survivors:
        monsters, day = board.layout.key[label].monsters, board.game.part(Clock).day
        board.progress.remnants[label] = Remnant(monsters=monsters, day=day, survivors=survivors)
    return bool(survivors)


def hit_points(game: Game, remnant: Remnant, kind: str) -> list[tuple[int, int]]:
    """Now and when whole. Each has mended a point a day."""
    days = max(game.part(Clock).day - remnant.day, 0)
    return [(min(one.hp + days, one.max_hp), one.max_hp) for one in remnant.survivors if one.kind == kind]
