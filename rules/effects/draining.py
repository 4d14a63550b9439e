"""Energy drain takes levels, with their hit points and spells."""

from dataclasses import dataclass

from rules.characters.editing import CharacterEdited
from rules.characters.party import Character
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.text import counted, strong
from rules.creatures import death, health
from rules.creatures.creature import Creature
from rules.effects.vocabulary import Drain


@dataclass(frozen=True)
class Drained:
    """A character has lost levels, and lives. A listener sets their experience."""

    character: Character
    halfway: bool


def drain(game: Game, who: Creature, effect: Drain) -> None:
    """Each level takes an even share of the hit points. A monster keeps its numbers, and loses only those."""
    levels = who.hit_dice.dice
    if levels <= effect.levels:
        death.kill(game, who, "energy drain")
        return
    before = who.character and who.character.model_copy()
    lost = who.vitals.max_hp * effect.levels // levels
    who.vitals.max_hp -= lost
    health.set_hp(game, who, max(who.hp - lost, int(who.standing)))
    text = f"{who.name} is {strong('drained')} of {counted(effect.levels, 'level')}"
    if not (who.character and before):
        game.tell(f"{text} · {who.look}")
        return
    who.character.level -= effect.levels
    game.tell(f"{text}, to level {who.character.level} · {who.look}", f"{counted(lost, 'hit point')} lost", recap=True)
    emit(game, Drained(who.character, effect.xp == "halfway"))
    emit(game, CharacterEdited(who.character, before))
