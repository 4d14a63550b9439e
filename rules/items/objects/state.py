"""The enchanted objects in play, and the one way to speak of them without giving one away."""

import re
from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.characters import party
from rules.characters.party import Armor, Character
from rules.core import limits
from rules.core.events import REFEREES, Offer, Secret
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.text import capital
from rules.core.vetting import Vetting, require
from rules.items.objects.kinds import Kind, Phase, kind_at

MOST_OBJECTS = 200


class Target(Model):
    """A combatant, a character, or only a name."""

    name: str
    # A character's is its own id.
    combatant: int | None = None


class Enchanted(Model):
    id: int
    key: str
    holder: int
    look: str = Field(min_length=1, max_length=limits.NAME_LENGTH + 4)
    identified: bool = False
    # Changes with every deed, so that a button made before it can be told apart.
    stamp: int = 0
    charges_used: int = Field(0, ge=0)
    phase: str = ""
    permanent: bool = False
    # Rooted where the party no longer is.
    left_behind: bool = False
    # While it is worn, the armour that it replaced.
    worn_over: Armor | None = None
    fused: bool = False
    target: Target | None = None
    # Everyone that it has been used on, if it remembers.
    touched: list[str] = Field(default_factory=list)
    # Why it no longer exists. It is remembered for a time, to answer whoever reaches for it.
    gone: str = ""


class Hoard(Part, name="objects"):
    objects: list[Enchanted] = Field(default_factory=list, max_length=MOST_OBJECTS)


class CarriedObject:
    """An object in play, with its kind and its holder."""

    def __init__(self, game: Game, state: Enchanted) -> None:
        self.game = game
        self.state = state
        self.kind: Kind = kind_at(game, state.key)

    @property
    def holder(self) -> Character:
        return party.named(self.game, self.state.holder)

    @property
    def phase(self) -> Phase | None:
        return self.kind.phases.get(self.state.phase)

    @property
    def label(self) -> str:
        """What the table calls it."""
        return self.kind.name if self.state.identified else self.state.look

    @property
    def audience(self) -> Secret | None:
        """Who may know its name and powers."""
        return None if self.state.identified else REFEREES

    @property
    def known(self) -> bool:
        """Whether the caller may."""
        return self.state.identified or self.game.is_referee

    def worded(self, sentence: str) -> str:
        named = {"user": self.holder.name, "target": self.state.target.name if self.state.target else "the target"}
        worded = re.sub(r"\{(user|target)\}", lambda match: named[match[1]], sentence)
        return capital(worded) if sentence.startswith("{target}") else worded

    def tell(self, text: str, detail: str = "", *, offers: Iterable[Offer] = (), recap: bool = False) -> None:
        self.game.tell(text, detail, secret=self.audience, offers=offers, recap=recap)

    def notice(self, text: str) -> None:
        """What the table cannot help noticing of an unidentified object, with no word of why."""
        if not self.state.identified:
            self.game.tell(text)


# The name by which the first release offered it.
Held = CarriedObject


def remembered(game: Game) -> list[CarriedObject]:
    """Every object, with those that are gone."""
    hoard = game.find(Hoard)
    return [CarriedObject(game, state) for state in hoard.objects] if hoard else []


def carried(game: Game, holder: Character | None = None) -> list[CarriedObject]:
    return [held for held in remembered(game) if not held.state.gone and (not holder or held.state.holder == holder.id)]


def at_work(game: Game, holder_id: int | None = None) -> Iterator[tuple[CarriedObject, Phase]]:
    hoard = game.find(Hoard)
    for state in hoard.objects if hoard else ():
        if state.phase and holder_id in (None, state.holder) and (phase := (held := CarriedObject(game, state)).phase):
            yield held, phase


def with_id(game: Game, object_id: int) -> CarriedObject | None:
    return next((held for held in remembered(game) if held.state.id == object_id), None)


@on(Vetting)
def _vet(game: Game, _vetting: Vetting) -> None:
    require(all(party.with_id(game, held.state.holder) for held in carried(game)), "an object that nobody holds")
