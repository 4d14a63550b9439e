"""A character's hit points, and the signals about them. Wounds themselves are in `rules.creatures.health`."""

from dataclasses import dataclass, field
from typing import Literal

from rules.characters.abilities import modifier
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import emit

DamageKind = Literal["piercing", "slashing", "bludgeoning"]

_LAST_HIT_DIE = 9


@dataclass
class Harm:
    """Damage about to land on a character. Listeners may change `amount`, and say why in `notes`."""

    character: Character
    amount: int
    kind: DamageKind | None
    notes: list[str] = field(default_factory=list)


@dataclass
class HitPointsChanged:
    """A character's hit points have gone up or down, from `before`."""

    character: Character
    before: int

    @property
    def fell(self) -> bool:
        return self.before > 0 and not self.character.standing

    @property
    def rose(self) -> bool:
        return self.before == 0 and self.character.standing


@dataclass
class HitPointsRolled:
    """Hit points gained with levels, after modifiers. Listeners may change them."""

    character: Character
    total: int
    working: str


def hp_line(character: Character) -> str:
    return f"HP {character.hp}/{character.max_hp}"


def set_hp(game: Game, character: Character, hp: int) -> None:
    before, character.hp = character.hp, hp
    if hp != before:
        emit(game, HitPointsChanged(character, before))


def roll_hit_points(game: Game, character: Character, levels: range) -> HitPointsRolled:
    """The hit points that these levels bring. Each die gives at least 1."""
    kind = character.kind(game)
    bonus = modifier(game, character.score("constitution"))
    faces = [game.dice(kind.hit_die) for level in levels if level <= _LAST_HIT_DIE]
    fixed = (len(levels) - len(faces)) * kind.hp_past_nine
    terms = []
    if faces:
        each = f" {bonus:+} constitution{' each' if len(faces) > 1 else ''}" if bonus else ""
        terms.append(f"{len(faces)}d{kind.hit_die} ({', '.join(map(str, faces))}){each}")
    if fixed:
        terms.append(f"{fixed} past level {_LAST_HIT_DIE}")
    total = sum(max(face + bonus, 1) for face in faces) + fixed
    return emit(game, HitPointsRolled(character, total, " + ".join(terms)))
