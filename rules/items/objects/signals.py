"""The moments in an object's life, for a power that is not data. Its module looks for its own trait in the kind."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rules.core import names
from rules.items.objects.state import CarriedObject


@dataclass
class Readying:
    """Before a use. Listeners refuse it, and change nothing."""

    held: CarriedObject


@dataclass
class Using:
    """A use. A listener clears `takes_hold` after a miss or a save, so that its effects and phases do not follow."""

    held: CarriedObject
    # The target as it was typed, which for some objects is only a purpose.
    typed: str = ""
    hd: str | None = None
    takes_hold: bool = True


@dataclass(frozen=True)
class Deed:
    """Something other than using it. `obvious` deeds need no identifying; `rare` ones are only on its card."""

    label: str
    do: Callable[[], None]
    obvious: bool = False
    rare: bool = False
    referee_only: bool = False

    @property
    def key(self) -> str:
        """It is in the button's id, so a label that has been released never changes."""
        return names.fold(self.label)


@dataclass
class DeedsListed:
    """Listeners add what can be done with the object, other than using it."""

    held: CarriedObject
    deeds: list[Deed] = field(default_factory=list)


@dataclass
class Describing:
    """Its state in a few words each. `lasting` notes belong in the status too."""

    held: CarriedObject
    notes: list[str] = field(default_factory=list)
    lasting: list[str] = field(default_factory=list)


@dataclass
class Parting:
    """It is about to leave its holder. Listeners tidy up, and may refuse unless it is `forced`."""

    held: CarriedObject
    forced: bool


@dataclass
class Identified:
    """The table has been told the object's name and powers."""

    held: CarriedObject
