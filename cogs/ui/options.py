"""Options that many commands share."""

from cogs.ui.commands import in_secret, naming
from rules.characters import party, peoples
from rules.characters.classes import all_classes, as_typed

OWN_CHARACTER = naming(
    "Which character (default: your active one)", lambda game: (one.name for one in party.playable(game))
)
ANY_CHARACTER = naming(
    "Which character (default: your active one)", lambda game: (one.name for one in party.living_first(game))
)
CLASS = naming("The class, such as fighter or magic-user", lambda game: as_typed(all_classes(game)))
PEOPLE = naming(
    "Its people, where those are apart from classes", lambda game: (one.name for one in peoples.offered(game).values())
)
SECRET = in_secret("Show it only to you and in the referee's log")
AMOUNT = "A number or dice, such as 4 or 1d6+1"
MODIFIER = "A bonus or penalty, such as 2 or -1"
