"""The section `peoples`."""

import re
from typing import Annotated

from pydantic import Field

from rules.characters import classes, skills
from rules.characters.matrices import CATEGORIES
from rules.characters.peoples import NONE, People, Peoples
from rules.core import limits, names
from rules.core.game import Game
from rules.core.parts import Model
from rules.core.refusal import Refusal
from rules.core.text import listed
from rules.importers.packs import scores
from rules.importers.packs.classes import TRAITS, Words, read_traits, short_words
from rules.importers.packs.section import Entry, Section
from rules.saves.designer import class_skills

_SKILL_BONUS = re.compile(r"(?P<name>[^0-9]+?) (?P<bonus>[+-][0-9]{1,2})%?")

_Bonus = Annotated[int, Field(ge=-20, le=20)]
_Classes = Annotated[list[str], Field(max_length=100)]


class WrittenPeople(Model):
    about: str = Field(default="", description="A line about it, for the sheet")
    requires: Words = Field(default=[], description="The scores that it needs: CON 9, CHA 17 or less")
    classes: _Classes = Field(default=[], description="The only classes that it may take (default: any)")
    barred: _Classes = Field(default=[], description="The classes that it may not take")
    hit_die: int | None = Field(default=None, ge=1, le=100, description="The most sides that its hit die has")
    saves: list[_Bonus] = Field(default=[], description="Its bonuses against poison, wand, petrify, breath and spell")
    skills: Words = Field(default=[], description="Chances, or bonuses to a class's: listen 2 in 6, open locks +5")
    xp_percent: int = Field(default=0, ge=-90, le=100, description="The percentage added to its experience")
    initiative: _Bonus = Field(default=0, description="Added to its roll for individual initiative")
    with_missiles: _Bonus = Field(default=0, description="Added to its attacks with missiles")
    ac_against_large: _Bonus = Field(default=0, description="Added to its AC in melee with foes larger than a human")
    languages: Words = Field(default=[], description="Those that it speaks besides its class's")
    traits: Words = Field(default=[], description="Added to its class's, such as undead or darkvision")


_PLAIN = {"hit_die", "xp_percent", "initiative", "with_missiles", "ac_against_large"}


def read(game: Game, name: str, written: WrittenPeople) -> Entry[People]:
    name, known = limits.name(name), Peoples.of(game)
    if names.fold(name) == NONE:
        raise Refusal("That word stands for having no people. Choose another name.")
    key = names.lookup(name, {one.name: key for key, one in known.items()}) or classes.new_key(name, list(known))
    at_least, at_most = scores.requirements(written.requires)
    if None in at_most:
        raise Refusal("Name the score that must be low, as in CHA 17 or less.")
    if len(written.saves) not in (0, len(CATEGORIES)):
        raise Refusal(f"Give five bonuses to saves: against {listed(CATEGORIES)}.")
    bonuses = {entry: _SKILL_BONUS.fullmatch(entry) for entry in (limits.text(one) for one in written.skills)}
    people = People(
        name=name,
        about=limits.text(written.about, "that description"),
        at_least=at_least,
        at_most={ability: most for ability, most in at_most.items() if ability},
        classes=[classes.any_key(game, typed) for typed in short_words(written.classes)],
        barred=[classes.any_key(game, typed) for typed in short_words(written.barred)],
        saves={category: bonus for category, bonus in zip(CATEGORIES, written.saves, strict=False) if bonus},
        skills=class_skills.read_each(game, [entry for entry, found in bonuses.items() if not found]),
        skill_bonuses={class_skills.key_of(it["name"]): int(it["bonus"]) for it in bonuses.values() if it},
        languages=short_words(written.languages),
        traits=read_traits(written.traits),
        **written.model_dump(include=_PLAIN),
    )
    left = [f"the trait {trait}" for trait in people.traits if trait not in TRAITS]
    return Entry(key, people, _played(game, people), left)


def _class_names(game: Game, keys: list[str]) -> list[str]:
    known = classes.known_classes(game)
    return [known[key].name for key in keys if key in known]


def _played(game: Game, people: People) -> list[str]:
    words = [
        people.requirements and f"needs {listed(people.requirements)}",
        people.classes and f"takes only {listed(_class_names(game, people.classes), 'or')}",
        people.barred and f"never takes {listed(_class_names(game, people.barred), 'or')}",
        people.hit_die and f"hit die at most d{people.hit_die}",
        *(f"{bonus:+} against {category}" for category, bonus in people.saves.items()),
        *_skills(people),
        people.xp_percent and f"{people.xp_percent:+}% experience",
        people.initiative and f"{people.initiative:+} to individual initiative",
        people.with_missiles and f"{people.with_missiles:+} with missiles",
        people.ac_against_large and f"{people.ac_against_large:+} AC against large foes",
        people.languages and f"speaks {listed(people.languages)}",
        *(TRAITS.get(trait) for trait in people.traits),
    ]
    return [word for word in words if isinstance(word, str) and word]


def _skills(people: People) -> list[str]:
    bonuses = (f"{skills.skill_at(key).name} {bonus:+}" for key, bonus in people.skill_bonuses.items())
    return [*class_skills.written(people.skills), *bonuses]


def write(game: Game, _key: str, people: People) -> tuple[str, WrittenPeople]:
    return people.name, WrittenPeople(
        requires=people.requirements,
        classes=_class_names(game, people.classes),
        barred=_class_names(game, people.barred),
        saves=[people.saves.get(category, 0) for category in CATEGORIES] if people.saves else [],
        skills=_skills(people),
        **people.model_dump(include={*_PLAIN, "about", "languages", "traits"}),
    )


Section(
    "peoples",
    "people",
    Peoples,
    WrittenPeople,
    read,
    write,
    forms={
        "People": {
            "about": "A line about it",
            "requires": "Scores needed: CON 9, CHA 17 or less",
            "classes": "Only these classes",
            "saves": "Save bonuses: 4, 4, 4, 3, 4",
        },
        "Gifts": {
            "skills": "Skills: listen 2 in 6, open locks +5",
            "languages": "Languages",
            "traits": "Traits",
            "xp_percent": "Percent added to experience",
            "barred": "Never these classes",
        },
        "Fighting": {
            "hit_die": "Largest hit die",
            "initiative": "Bonus to individual initiative",
            "with_missiles": "Bonus with missiles",
            "ac_against_large": "AC bonus against large foes",
        },
    },
)
