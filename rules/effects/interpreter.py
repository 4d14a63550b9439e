"""Playing effects. A save that a player must roll stops them, and they are stored until it is answered."""

from collections.abc import Sequence

from pydantic import Field

from rules.clock import durations
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Model, Part
from rules.core.text import capital, filled, strong
from rules.creatures import changes, conditions, creature, death, health
from rules.creatures.creature import Creature
from rules.effects.vocabulary import (
    SPECIALS,
    Aimed,
    Apply,
    CallSave,
    Chance,
    Damage,
    Effect,
    Heal,
    Kill,
    Lift,
    Revive,
    Scene,
    Tell,
)
from rules.saves import calls, rolls
from rules.saves.calls import SaveAnswered


class Paused(Model):
    save: CallSave
    rest: list[Effect]
    scene: Scene


class Waiting(Part, name="waiting-effects", scope="delve"):
    by_call: dict[int, Paused] = Field(default_factory=dict)


def run(game: Game, effects: Sequence[Effect], scene: Scene) -> None:
    for place, effect in enumerate(effects):
        match effect:
            case CallSave():
                return _call_save(game, Paused(save=effect, rest=list(effects[place + 1 :]), scene=scene))
            case Chance():
                if _befalls(game, effect, scene):
                    return run(game, [*effect.then, *effects[place + 1 :]], scene)
            case Tell():
                game.tell(worded(effect.text, scene), secret=scene.secret if effect.to == "table" else REFEREES)
            case Damage() | Heal() | Apply() | Lift():
                _land(game, effect, scene)
            case Kill():
                for one in _reached(game, effect, scene):
                    death.kill(game, one, worded(effect.cause, scene))
            case Revive():
                for one in _reached(game, effect, scene):
                    death.revive(game, one)
            case _:
                SPECIALS[effect.name](game, scene)
    return None


def worded(sentence: str, scene: Scene) -> str:
    text = filled(sentence, {"target": "the target"} | scene.names)
    return capital(text) if sentence.startswith("{target}") else text


def _reached(game: Game, effect: Aimed, scene: Scene) -> list[Creature]:
    on_user = effect.on == "user" or not (scene.targets or "target" in scene.names)
    ids = [scene.user] if on_user else scene.targets
    return [one for each in ids if (one := creature.with_id(game, each))]


def _land(game: Game, effect: Damage | Heal | Apply | Lift, scene: Scene) -> None:
    reached = _reached(game, effect, scene)
    if not reached:
        game.tell(worded("{target} is not in the fight, so what that does is yours to judge.", scene), secret=REFEREES)
    elif isinstance(effect, Lift):
        changes.end(game, [held for one in reached if (held := conditions.find(game, one.id, effect.condition))])
    elif not isinstance(effect, Apply):
        rolled = health.roll_hp_amount(game, effect.amount)
        for one in reached:
            if isinstance(effect, Heal):
                health.heal(game, one, rolled.total, rolled.working)
            else:
                health.harm(game, one, rolled.total, effect.kind, rolled.working)
    elif condition := changes.shipped(game, effect.condition):
        condition.secret, condition.source = scene.secret, scene.source
        changes.give(
            game, condition, reached, durations.roll(game, *durations.read(effect.lasts)) if effect.lasts else None
        )


def _befalls(game: Game, chance: Chance, scene: Scene) -> bool:
    face = game.dice(chance.sides)
    befalls = face <= chance.chance
    text = strong(worded(chance.befalls, scene)) if befalls else worded(chance.spared or "Nothing goes wrong.", scene)
    working = f"d{chance.sides} ({face}) · a risk of {chance.chance} in {chance.sides}"
    game.tell(text, working, secret=scene.secret, recap=befalls)
    return befalls


def _call_save(game: Game, paused: Paused) -> None:
    """A secret save is rolled at once, since calling for it would give it away."""
    effect, scene = paused.save, paused.scene
    save = rolls.understood(game, effect)
    awaited = []
    for one in _reached(game, effect, scene):
        by_player = one.character and one.standing and not (effect.at_once or scene.secret)
        if by_player and game.ruleset.has("saves") and not rolls.is_immune(game, one, save):
            awaited.append(one)
        else:
            saved = rolls.resolve(game, one, save)
            game.tell(saved.text, saved.detail, secret=scene.secret)
            _go_on(game, paused, one, saved.success)
    if awaited:
        made = calls.call_on(game, save, awaited)
        waiting = game.part(Waiting)
        waiting.by_call = {call: each for call, each in waiting.by_call.items() if calls.is_open(game, call)}
        waiting.by_call[made.id] = paused


def _go_on(game: Game, paused: Paused, who: Creature, saved: bool) -> None:
    scene = paused.scene
    if who.id in scene.targets and paused.save.on == "target":
        alone = {"targets": [who.id], "names": scene.names | {"target": who.name}, "foiled": saved}
        scene = scene.model_copy(update=alone)
    run(game, [*(paused.save.success if saved else paused.save.failure), *paused.rest], scene)


@on(SaveAnswered)
def _resume(game: Game, answered: SaveAnswered) -> None:
    if paused := game.part(Waiting).by_call.get(answered.call):
        _go_on(game, paused, answered.who, answered.success)
