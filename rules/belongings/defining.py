"""What becomes of the objects in play when a referee changes their kind, or drops it."""

from rules.characters import party
from rules.core import names
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.creatures import conditions
from rules.items import inventory, wearing
from rules.items.objects.kinds import ObjectKinds, ObjectsRedefined
from rules.items.objects.state import at_work, carried, remembered


@on(ObjectsRedefined)
def _follow_the_kind(game: Game, news: ObjectsRedefined) -> None:
    for each in game.parties:
        with game.with_party(each):
            for held in (one for one in remembered(game) if one.state.key in news.keys):
                if (running := held.condition) and running.key not in held.kind.phases:
                    conditions.discard(game, running)
                if held.is_worn and not held.state.gone:
                    wearing.grant(game, held)


def own_by_name(game: Game) -> dict[str, str]:
    game.require_referee("see or change the objects that you have defined")
    return {kind.name: key for key, kind in ObjectKinds.of(game).items()}


def forget(game: Game, name: str) -> None:
    key = names.pick(name, own_by_name(game), "object of your own", "/item catalog lists them.")
    for each in game.parties:
        with game.with_party(each):
            if held := next((held for held in carried(game) if held.state.key == key), None):
                raise Refusal(f"{held.holder.name} carries {held.kind.name}. Take it away with /item remove first.")
            if any(held.state.key == key for held, _phase in at_work(game)):
                raise Refusal("Its effect is still running. Wait for that to end.")
    for character in party.in_campaign(game):
        held_by = inventory.things(game, character)
        held_by[:] = [thing for thing in held_by if not (thing.enchantment and thing.enchantment.key == key)]
    game.tell(f"{ObjectKinds.drop(game, key).name} is forgotten.", secret=REFEREES)
