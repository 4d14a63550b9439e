"""The weapons on a sheet. The first is the one in hand."""

import re
from functools import cache
from typing import Literal

from pydantic import Field

from rules.characters import party
from rules.characters.health import DamageKind
from rules.characters.party import Character
from rules.core import data, limits, names
from rules.core.game import Game
from rules.core.parts import Model, Part
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import quote, strong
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

    def __str__(self) -> str:
        notes = [
            self.damage,
            self.kind,
            self.use != "melee" and self.use,
            self.elven and "elven",
            self.bonus and f"{self.bonus:+} weapon",
        ]
        return ", ".join(note for note in notes if isinstance(note, str) and note)


class Weapons(Part, name="weapons", scope="character"):
    weapons: list[Weapon] = Field(default_factory=list, max_length=MOST_WEAPONS)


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


def _as_named(name: str, weapon_id: int) -> Weapon:
    """What a name such as "elven throwing dagger +1" says."""
    weapon = resembled(name).model_copy(update={"id": weapon_id, "name": name})
    weapon.elven = bool(re.search(r"\bel(ven|vish|fin)\b", name.lower()))
    if re.search(r"\bthrow(n|ing)\b", name.lower()):
        weapon.use = "thrown"
    if bonus := re.search(r"(?:^| )([+-][1-9])(?: |$)", name):
        weapon.bonus = int(bonus[1])
    return weapon


def carried(game: Game, character: Character) -> list[Weapon]:
    return game.part(Weapons, character.id).weapons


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


def arm(
    game: Game,
    name: str,
    damage: str | None = None,
    kind: DamageKind | None = None,
    use: Use | None = None,
    elven: bool | None = None,
    bonus: int | None = None,
    character_name: str | int | None = None,
) -> None:
    """Add a weapon, or change one, and put it in hand."""
    character = party.controlled(game, character_name)
    held, name = carried(game, character), limits.name(name)
    weapon = names.lookup(name, {weapon.name: weapon for weapon in held})
    if weapon is None:
        limits.room_for(len(held), MOST_WEAPONS, "weapons for a character", "Drop one with the remove option.")
        weapon = _as_named(name, game.new_id())
    else:
        held.remove(weapon)
    weapon.damage = weapon.damage if damage is None else checked_damage(damage)
    weapon.kind, weapon.use = kind or weapon.kind, use or weapon.use
    weapon.elven = weapon.elven if elven is None else elven
    weapon.bonus = weapon.bonus if bonus is None else limits.modifier(bonus)
    held.insert(0, weapon)
    game.tell(f"{character.name} has {strong(weapon.name)} in hand.", str(weapon))


def ready(game: Game, character_id: int, weapon_id: int) -> None:
    for weapon in carried(game, party.controlled(game, character_id)):
        if weapon.id == weapon_id:
            return arm(game, weapon.name, character_name=character_id)
    raise out_of_date("that weapon is no longer on the sheet.")


def disarm(game: Game, name: str, character_name: str | None = None) -> None:
    character = party.controlled(game, character_name)
    held = carried(game, character)
    weapon = names.pick(name, {weapon.name: weapon for weapon in held}, "weapon", "/character show lists them.")
    held.remove(weapon)
    game.tell(f"{character.name} gives up {weapon.name}.")
