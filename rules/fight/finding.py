"""Finding combatants by a typed name: one of them, or a whole group."""

from rules.core import names, nouns
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import mention
from rules.fight.state import Combatant, Group, current, group_name, members, player_of


def by_name(game: Game) -> dict[str, list[Combatant]]:
    named: dict[str, list[Combatant]] = {}
    for group in current(game).groups:
        all_of_it = members(game, group)
        entries = [(one.name, [one]) for one in all_of_it]
        if group.name and group.name != all_of_it[0].name:
            entries.insert(0, (group.name, all_of_it))
        for name, meant in entries:
            # A character may be given a monster's name in the middle of a fight.
            named[names.unused(name, named) if name in named else name] = meant
    return named


def find_all(game: Game, typed: str) -> list[Combatant]:
    named = by_name(game)
    found = nouns.lookup(typed[:200], named)
    if found is None:
        raise names.unknown(typed, named, "combatant", "/initiative status shows who is fighting.")
    return found


def find(game: Game, typed: str) -> Combatant:
    """A group's name means the most hurt-looking of those in it who stand."""
    return min(find_all(game, typed), key=lambda one: (not one.standing, one.look != "badly hurt", one.look != "hurt"))


def require_control(game: Game, group: Group) -> None:
    player = player_of(game, group)
    if not game.is_referee and player != game.user:
        whose = "the referee" if player is None else mention(player)
        raise Refusal(f"{group_name(game, group)} is played by {whose}. Choose one of your own.")


def require_standing(target: Combatant) -> None:
    if not target.standing:
        raise Refusal(f"{target.name} is already down. Choose another target.")
