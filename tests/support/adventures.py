"""Small files in the shapes that other programs and publishers give them."""

import json


def _rect(x, y, w=1, h=1):
    return {"x": x, "y": y, "w": w, "h": h}


def watabou(**changes):
    """A porch with a hall to the north. The hall has a gate west to a vault, and a secret door east to a cell."""
    doors = {(0, 0): 3, (0, -4): 1, (-2, -6): 5, (2, -6): 6, (0, -8): 8, (-4, -4): 4}
    rooms = [_rect(-1, -3, 3, 3), _rect(-1, -7, 3, 3), _rect(-5, -7, 3, 3), _rect(3, -7, 2, 2), _rect(-5, -3, 2, 2)]
    document = {
        "version": "1.2",
        "title": "Hall of the Wax Abbot",
        "story": "The abbot never came down.",
        "rects": [*rooms, *(_rect(*cell) for cell in doors)],
        "doors": [{"x": x, "y": y, "dir": {"x": 0, "y": -1}, "type": kind} for (x, y), kind in doors.items()],
        "notes": [{"text": "A gate with a keyhole to the west.", "ref": "1", "pos": {"x": 0.5, "y": -5.5}}],
    }
    return json.dumps(document | changes).encode()


def donjon(bleed=2, stairs=True, **changes):
    """Rooms 1 and 12, with a locked and trapped door between them, and a passage to the stairs."""
    values = {" ": 0, "1": 2 | 1 << 6, "2": 2 | 12 << 6, ".": 4, "+": 0x80004, "S": 0x100004, "<": 0x800004}
    drawn = ["           ", " 111+222S. ", " 111 222 . ", " .       . ", " <         " if stairs else " " * 11]
    padded = [*[" " * 11] * bleed, *drawn, *[" " * 11] * bleed]
    door = {"row": 1, "col": 4, "desc": "Trapped and Locked Iron Door", "trap": "Fire Trap (2d6 damage)"}
    secret = {"row": 1, "col": 8, "desc": "Secret Unlocked Stone Door", "secret": "Behind a shelf"}
    monster = [
        "Ogre (cr 2, mm 1) and 4 x 1st Level Warrior Goblin; hard",
        "--",
        "Ulf: Male Elf, N",
        "--",
        "Treasure: 400 sp, 2 x jet (9 gp);\nhoard total 40 gp",
    ]
    document = {
        "cells": [[values[mark] for mark in " " * bleed + row + " " * bleed] for row in padded],
        "rooms": [
            None,
            {"id": 1, "contents": {"summary": "Empty"}, "doors": {"east": [door]}},
            {
                "id": "12",
                "contents": {"detail": {"monster": monster, "room_features": "A dry well"}},
                "doors": {"west": [door], "east": [secret]},
            },
        ],
        "corridor_features": {"a": {"detail": "Spiked Pit Trap", "marks": [{"row": 3, "col": 9}]}},
        "wandering_monsters": {
            "1": "2 x Orc, looking for a way out",
            "2": "Ghoul (cr 1) and 2 x Rat; easy, 50 xp, asleep",
        },
        "details": {"walls": "Brick", "special": None},
        "settings": {"name": "The Dry Cistern", "level": 2, "bleed": bleed},
    }
    return json.dumps(document | changes).encode()


TEXT_MAPPER = b"""# The Vale
0101 dark-green trees village "Thrum" 20
0102 light-green bushes
0103 light-grey fir-mountain cliff1
0201 water
0202 green forest-hill tower
0203 dark-grey swamp2
0301 sand
0302 soil fields
0303 green glimmer
0303-0302 road
0103-0202-0201 river
hex attributes fill="white"
include https://example.invalid/icons.txt
"""

PRINTED = b"""# The Tallow Stair

Monks boiled candles here.

## Wandering monsters (d4)

1. 1d4 giant rats
2. 2 skeletons
3. An orc
4. A ghoul

## 1. Porch of Liars

> Cold air comes up the steps,
> smelling of mutton.

The step is hollow. A door leads to area 12a.

## 2: Guard room

*The guards are bored.* Four hungry goblins dice here. A sack holds 300 sp and 2 gems (50 gp each).

What they know:

1. The abbot is awake.
2. The vat is trapped.

### 12a. The vat

Read aloud: A vat bubbles.

The lid is trapped with a needle: save vs. poison or take 1d6 damage.

> [!note] The wax is alive.
"""
