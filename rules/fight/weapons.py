"""What a weapon does, and which of a character's is in hand. The weapons themselves are things in the pack."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from pydantic import Field

from rules.characters.health import DamageKind
from rules.characters.party import Character
from rules.core import data, limits, names
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal
from rules.core.text import quote
from rules.creatures.conditions import HIDDEN_CAUSE
from rules.creatures.kinds import Quality
from rules.dice.d20 import Bonus
from rules.dice.notation import parse_amount

MOST_WEAPONS = 20
PLAIN_DAMAGE = "1d6"

Use = Literal["melee", "missile", "thrown"]
USES: tuple[Use, ...] = ("melee", "missile", "thrown")


class Weapon(Model):
    id: int = 0
    name: str = ""
    # Empty for an attack that does no damage.
    damage: str = PLAIN_DAMAGE
    kind: DamageKind | None = None
    use: Use = "melee"
    elven: bool = False
    # Magic or craft, added to hit and to damage.
    bonus: int = 0
    # Such as silver, or fire. A bonus above 0 makes it magic by itself.
    qualities: list[Quality] = Field(default_factory=list)
    # For a monster's attack: the names of its powers that follow a hit.
    riders: list[str] = Field(default_factory=list)
    silver: bool = False
    # For one blow only, and so never stored.
    back_stab: bool = Field(default=False, exclude=True)
    # Its bonus against those with one of these tags, or words in their kind's name.
    bane: dict[str, int] = Field(default_factory=dict)
    # Its bonus is left off the sheet.
    unidentified: bool = False
    # Each attack spends a charge of its own, and no ammunition.
    charged: bool = False
    # While it is in hand, a shield counts for nothing.
    two_handed: bool = False

    @property
    def magic(self) -> Bonus:
        return self.bonus, HIDDEN_CAUSE if self.unidentified else "weapon"

    def against(self, words: Iterable[str]) -> "Weapon":
        bonuses = [self.bane[word] for word in words if word in self.bane]
        return self.model_copy(update={"bonus": max(bonuses)}) if bonuses else self

    def __str__(self) -> str:
        notes = [
            self.damage,
            self.kind,
            self.use != "melee" and self.use,
            *self.qualities,
            self.silver and "silver",
            self.elven and "elven",
            self.bonus and not self.unidentified and f"{self.bonus:+} weapon",
        ]
        return ", ".join(note for note in notes if isinstance(note, str) and note)


class Hands(Part, name="hands", scope="character"):
    # The ids of the weapons that have been in hand, the latest first.
    readied: list[int] = Field(default_factory=list, max_length=MOST_WEAPONS)


@dataclass
class WeaponsSought:
    """A query: listeners add the weapons that a character carries, each with the id and name of its thing."""

    character: Character
    weapons: list[Weapon] = field(default_factory=list)


@cache
def stock() -> dict[str, Weapon]:
    return {weapon.name: weapon for weapon in data.load("weapons.toml", Weapon).values()}


def resembled(name: str) -> Weapon:
    """The stock weapon that a name holds: "Elven longbow" is a bow. Otherwise a plain d6."""
    folded = names.fold(name)
    held = [
        weapon for weapon in stock().values() if names.fold(weapon.name).replace(" ", "") in folded.replace(" ", "")
    ]
    return max(held, key=lambda weapon: len(weapon.name), default=Weapon())


def as_named(name: str, like: str = "") -> Weapon:
    """What a name such as "elven throwing dagger +1" says."""
    weapon = resembled(like or name).model_copy(update={"name": name})
    weapon.elven = bool(re.search(r"\bel(ven|vish|fin)\b", name.lower()))
    weapon.silver = bool(re.search(r"\bsilver", name.lower()))
    weapon.qualities = ["fire"] if re.search(r"\b(torch|burning|flaming)\b", name.lower()) else weapon.qualities
    if re.search(r"\bthrow(n|ing)\b", name.lower()):
        weapon.use = "thrown"
    weapon.bonus = bonus_in(name)
    return weapon


def bonus_in(name: str) -> int:
    return int(bonus[1]) if (bonus := re.search(r"(?:^| )([+-][1-9])(?: |$)", name)) else 0


def carried(game: Game, character: Character) -> list[Weapon]:
    """The first is the one in hand."""
    found = emit(game, WeaponsSought(character)).weapons
    readied = game.part(Hands, character.id).readied if len(found) > 1 else []
    return sorted(found, key=lambda weapon: readied.index(weapon.id) if weapon.id in readied else len(readied))


def take_in_hand(game: Game, character: Character, weapon_id: int) -> None:
    """Without telling."""
    hands = game.part(Hands, character.id)
    hands.readied = list(dict.fromkeys([weapon_id, *hands.readied]))[:MOST_WEAPONS]


def in_hand(game: Game, character: Character) -> Weapon:
    return next(iter(carried(game, character)), Weapon())


def choices(held: list[Weapon]) -> dict[str, Weapon]:
    """What the `weapon` option can name: one of these, or a way of fighting."""
    named = {weapon.name: weapon for weapon in held if weapon.name}
    plain = {use: next((weapon for weapon in held if weapon.use == use), Weapon(use=use)) for use in USES}
    return named | {use: weapon for use, weapon in plain.items() if use not in named}


def checked_damage(typed: str) -> str:
    if parse_amount(typed).label or typed.strip().startswith("-"):
        raise Refusal(f"{quote(typed)} is not damage. Give only dice or a number, such as 1d8 or 2d4+1.")
    return limits.text(typed, "that damage", 40)
