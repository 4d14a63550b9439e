"""The table that is rolled for a fallen character under `death: table`."""

from rules.core import names
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.creatures import creature, death
from rules.effects import interpreter
from rules.effects.house_rules import HouseRules
from rules.effects.vocabulary import Roll, Scene, special
from rules.tables import shelf
from rules.tables.table import Heading

_NAME = "Death"


def _table(game: Game) -> Heading | None:
    """It may have a longer name, such as "Death and dismemberment"."""
    return shelf.find(game, _NAME) or next(
        (one for one in shelf.every(game) if names.fold(one.name).startswith(("death and ", "death & "))), None
    )


@special("table of death")
def _roll_for_the_fallen(game: Game, scene: Scene) -> None:
    """A referee whose own rule for a fall rolls on another table needs no second."""
    if heading := _table(game):
        interpreter.run(game, [Roll(table=heading.name)], scene)
    elif not any(rule.when == scene.moment for rule in HouseRules.of(game).values()):
        fate = f"{scene.names.get('target', 'Their')}'s fate is yours to say, since there is no table called {_NAME}."
        game.tell(fate, "Make one with /tables add", secret=REFEREES)
    fallen = (creature.with_id(game, one) for one in scene.targets)
    game.offer(*death.ruling_offers(game, [one.character for one in fallen if one and one.character]))
