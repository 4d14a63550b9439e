"""Under the grind a class is only a name, nobody has scores or hit points, and a new character starts fresh."""

from rules.characters import party
from rules.characters.classes import CharacterClass, ClassesListed, ClassUnknown, OwnClasses
from rules.characters.creation import CharacterMade, ClassesOffered
from rules.characters.health import Harm, HitPointsRolled
from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.designer import own_classes
from rules.torchbearer.abilities import NAME_LENGTH
from rules.torchbearer.journey import NEW_CHARACTER, plays_torchbearer
from rules.torchbearer.sheets import sheet_of

_NAME_ONLY = "name-only"


@on(ClassUnknown)
def _take_any_name(game: Game, unknown: ClassUnknown) -> None:
    if plays_torchbearer(game):
        name = limits.name(unknown.typed, "that class", NAME_LENGTH)
        own = game.part(OwnClasses)
        # Nobody defined these, so nobody would think to delete them.
        taken = {character.class_key for character in party.everyone(game)}
        own.classes = {key: kind for key, kind in own.classes.items() if key in taken or _NAME_ONLY not in kind.traits}
        kind = CharacterClass(name=name, hit_die=6, saves_as="fighter", attacks_as="fighter", traits=[_NAME_ONLY])
        unknown.key = own_classes.keep(game, None, kind)


@on(ClassesListed, order=90)
def _only_names(game: Game, listed: ClassesListed) -> None:
    """Torchbearer's cleric and thief share nothing but a name with the shipped ones."""
    if plays_torchbearer(game):
        listed.classes = {
            key: kind.model_copy(update={"traits": [*kind.traits, "no-hit-points"]})
            for key, kind in listed.classes.items()
            if key in game.part(OwnClasses).classes
        }


@on(HitPointsRolled, order=90)
def _hide_hit_points(game: Game, rolled: HitPointsRolled) -> None:
    if plays_torchbearer(game):
        rolled.working = "not used in this game"


@on(ClassesOffered, order=0)
def _roll_no_scores(game: Game, _offered: ClassesOffered) -> None:
    if plays_torchbearer(game):
        raise Refusal("A Torchbearer character is not rolled. Make one by the book, and enter it here.", NEW_CHARACTER)


@on(Harm, order=0)
def _take_no_damage(game: Game, _harm: Harm) -> None:
    if plays_torchbearer(game):
        raise Refusal(
            "Torchbearer has no lasting hit points. A referee gives a wound with /torchbearer condition,"
            " or changes a conflict's hit points with /conflict adjust."
        )


@on(CharacterMade)
def _start_fresh(game: Game, made: CharacterMade) -> None:
    if plays_torchbearer(game):
        sheet_of(game, made.character).conditions = ["fresh"]
