"""Who is a skeleton, and how its two variants differ. Its defences are a condition, in `data/conditions`."""

from rules.characters import party
from rules.characters.classes import ClassesListed, shipped
from rules.characters.editing import CharacterEdited
from rules.characters.health import HitPointsRolled
from rules.characters.party import Character
from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import Stage, on
from rules.core.settings import Setting
from rules.core.text import strong
from rules.encounters.reactions import Reacting

SKELETON = Setting(
    "skeleton", "Skeletons stop at level 4, or rise for ever on half hit points", "classic", ("classic", "unlimited")
)

HERO_LEVEL = 4
REACTION_PENALTY = -2

_FIGHTER, _MAGIC_USER = "skeleton", "skeleton-magic-user"


def is_skeleton(game: Game, character: Character) -> bool:
    return "skeleton" in character.kind(game).traits


def unlimited(game: Game) -> bool:
    return SKELETON.of(game) == "unlimited"


def is_hero(game: Game, character: Character) -> bool:
    return is_skeleton(game, character) and character.level >= HERO_LEVEL


@on(ClassesListed, Stage.FIRST)
def _list_the_variant(game: Game, listed: ClassesListed) -> None:
    if not unlimited(game):
        listed.classes.pop(_MAGIC_USER, None)
    elif listed.classes[_FIGHTER] is shipped()[_FIGHTER]:
        listed.classes[_FIGHTER] = shipped()[_FIGHTER].model_copy(update={"max_level": limits.LEVEL})


@on(CharacterEdited)
def _bestow_the_title(game: Game, edited: CharacterEdited) -> None:
    if is_hero(game, edited.character) and not is_hero(game, edited.before):
        game.tell(f"{edited.character.name} is now a {strong('skeleton hero')}.", recap=True)


@on(HitPointsRolled)
def _halve_hit_points(game: Game, rolled: HitPointsRolled) -> None:
    if unlimited(game) and is_skeleton(game, rolled.character):
        rolled.working += f" = {rolled.total}, halved for a skeleton"
        rolled.total = (rolled.total + 1) // 2


@on(Reacting)
def _unsettle(game: Game, reacting: Reacting) -> None:
    seen = [reacting.speaker] if reacting.speaker else party.present(game)
    if reacting.polite and any(is_skeleton(game, character) for character in seen):
        reacting.bonuses.append((REACTION_PENALTY, "skeleton"))
