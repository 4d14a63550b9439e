"""What being bare bones does to armour, wounds, saves and first impressions."""

import re

from rules.characters import party
from rules.characters.health import Harm
from rules.core.game import Game
from rules.core.hooks import on
from rules.encounters.reactions import Reacting
from rules.fight.numbers import Numbers
from rules.saves.rolls import Saving
from rules.skeleton.variants import is_skeleton

REACTION_PENALTY = -2

# "Sleeping" alone is left out, since a sleeping dragon's breath still burns.
_IMMUNITIES = {
    r"a?sleep|slumber|sleeping (?:gas|spell|dust|powder|potion|draught|poison)|charm(?:s|ed|ing)?": (
        "Sleep and charm have no hold on a skeleton"
    ),
    r"drown(?:ed|ing)?|suffocat\w+|asphyxia\w*": "A skeleton does not breathe",
    r"hunger|thirst|starv(?:ing|ation)": "A skeleton does not eat or drink",
}


@on(Numbers, order=20)
def _bare_bones_as_light_armor(game: Game, asked: Numbers) -> None:
    if asked.armor == "none" and (character := asked.who.character) and is_skeleton(game, character):
        asked.armor = "light"


@on(Harm)
def _soften_the_blow(game: Game, harm: Harm) -> None:
    if not harm.amount or not is_skeleton(game, harm.character):
        return
    dealt = harm.amount
    if harm.kind == "piercing":
        harm.amount = 1
        harm.notes.append(f"A skeleton takes only 1 from piercing{f', not {dealt}' if dealt > 1 else ''}")
    elif harm.kind == "slashing":
        harm.amount = dealt // 2
        harm.notes.append(f"A skeleton takes half of {dealt} from slashing, rounded down")
    elif harm.kind == "bludgeoning":
        harm.notes.append("A skeleton takes bludgeoning in full")
    else:
        harm.notes.append("No kind of damage was stated, so a skeleton takes it in full")


@on(Saving)
def _shrug_off(game: Game, saving: Saving) -> None:
    if saving.save.against and is_skeleton(game, saving.character):
        for dangers, reason in _IMMUNITIES.items():
            if re.search(rf"\b(?:{dangers})\b", saving.save.against, re.IGNORECASE):
                saving.immune = reason


@on(Reacting)
def _unsettle(game: Game, reacting: Reacting) -> None:
    seen = [reacting.speaker] if reacting.speaker else party.present(game)
    if reacting.polite and any(is_skeleton(game, character) for character in seen):
        reacting.bonuses.append((REACTION_PENALTY, "skeleton"))
