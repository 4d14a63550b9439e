"""The enchanted objects in play, and the one way to speak of them without giving one away."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from rules.characters import party
from rules.characters.party import Armor, Character
from rules.core import limits
from rules.core.events import REFEREES, Offer, Secret
from rules.core.game import Game, Parties
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.vetting import Vetting, require
from rules.creatures import conditions
from rules.creatures.conditions import BY_NAME, Condition
from rules.effects import interpreter
from rules.effects.vocabulary import Scene
from rules.items.objects import standard
from rules.items.objects.kinds import Kind, OwnKinds, Phase, shipped

MOST_OBJECTS = 1_000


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
    # While it is worn, the armour that it replaced.
    worn_over: Armor | None = None
    donned: bool = False
    fused: bool = False
    # What is still written on a scroll.
    spells: list[str] = Field(default_factory=list)
    # Whom it has worked on, and on which day, if it works on each once a day.
    helped: dict[int, int] = Field(default_factory=dict)
    target: Target | None = None
    # Everyone that it has been used on, if it remembers.
    touched: list[str] = Field(default_factory=list)
    # Why it no longer exists. It is remembered for a time, to answer whoever reaches for it.
    gone: str = ""


class Objects(Part, name="objects"):
    in_play = merges = True

    objects: list[Enchanted] = Field(default_factory=list, max_length=MOST_OBJECTS)


def kind_at(game: Game, key: str) -> Kind:
    return shipped().get(key) or game.part(OwnKinds).kinds.get(key) or standard.every()[key]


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
    def condition(self) -> Condition | None:
        """The phase that it is in, as it runs. One that is `idle` is rooted where the party no longer is."""
        bearers = [self.state.holder, *([self.state.target.combatant or BY_NAME] if self.state.target else [])]
        theirs = (one for bearer in bearers for one in conditions.put_on(self.game, bearer))
        return next((one for one in theirs if one.source == self.state.id and one.own), None)

    @property
    def phase(self) -> Phase | None:
        return self.kind.phases.get(condition.key) if (condition := self.condition) else None

    @property
    def is_permanent(self) -> bool:
        return bool((condition := self.condition) and condition.ends_at is None and self.phase and self.phase.lasts)

    @property
    def is_worn(self) -> bool:
        return self.state.worn_over is not None or self.state.donned

    @property
    def charges_left(self) -> int:
        return max(self.kind.charges.count - self.state.charges_used, 0) if self.kind.charges else 0

    @property
    def label(self) -> str:
        """What the table calls it."""
        return self.kind.name if self.state.identified else self.state.look

    @property
    def clinging(self) -> str:
        """A refusal that does not say why."""
        return f"{self.holder.name} cannot part with {self.label} just now. Ask the referee."

    @property
    def audience(self) -> Secret | None:
        """Who may know its name and powers."""
        return None if self.state.identified else REFEREES

    @property
    def known(self) -> bool:
        """Whether the caller may."""
        return self.state.identified or self.game.is_referee

    @property
    def scene(self) -> Scene:
        target = self.state.target
        return Scene(
            user=self.state.holder,
            targets=[target.combatant] if target and target.combatant else [],
            names={"user": self.holder.name, "name": self.kind.name} | ({"target": target.name} if target else {}),
            source=self.state.id,
            secret=self.audience,
        )

    def worded(self, sentence: str) -> str:
        return interpreter.worded(sentence, self.scene)

    def lose(self, why: str) -> None:
        """An effect that is running goes on to its end."""
        self.state.gone = why
        self.notice(f"{self.holder.name} no longer has {self.label}.")

    def tell(self, text: str, detail: str = "", *, offers: Iterable[Offer] = (), recap: bool = False) -> None:
        self.game.tell(text, detail, secret=self.audience, offers=offers, recap=recap)

    def notice(self, text: str) -> None:
        """What the table cannot help noticing of an unidentified object, with no word of why."""
        if not self.state.identified:
            self.game.tell(text)


# The name by which the first release offered it.
Held = CarriedObject


def _phases(game: Game) -> Iterator[Condition]:
    return (one for one in conditions.every(game) if one.source and one.own)


def _states(game: Game) -> list[Enchanted]:
    """Those of the party being played."""
    states = in_play.objects if (in_play := game.find(Objects)) else []
    if not (states and game.find(Parties)):
        return states
    elsewhere = {one.id for one in party.in_campaign(game) if one.party != game.party}
    return [state for state in states if state.holder not in elsewhere]


def remembered(game: Game, holder: Character | None = None) -> list[CarriedObject]:
    """With those that are gone."""
    return [CarriedObject(game, state) for state in _states(game) if not holder or state.holder == holder.id]


def carried(game: Game, holder: Character | None = None) -> list[CarriedObject]:
    return [held for held in remembered(game, holder) if not held.state.gone]


def at_work(game: Game, holder: Character | None = None) -> list[tuple[CarriedObject, Phase]]:
    keys = {one.source: one.key for one in _phases(game)}
    return [(held, held.kind.phases[keys[held.state.id]]) for held in remembered(game, holder) if held.state.id in keys]


def with_id(game: Game, object_id: int) -> CarriedObject | None:
    return next((CarriedObject(game, state) for state in _states(game) if state.id == object_id), None)


@on(Vetting)
def _vet(game: Game, _vetting: Vetting) -> None:
    require(all(party.with_id(game, held.state.holder) for held in carried(game)), "an object that nobody holds")
    at_work(game)
