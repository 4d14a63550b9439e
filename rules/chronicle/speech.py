"""Words said to the table: the referee's under any name, and a player's for their own character."""

from rules.characters import party
from rules.core import limits
from rules.core.game import Game
from rules.core.text import strong
from rules.delve import plans
from rules.fight import declaring, finding, state


def speak(game: Game, name: str, words: str) -> None:
    """With no name, the words are the referee's own telling."""
    game.require_referee("speak for a monster or a person")
    limits.name(words, "what is said", limits.TEXT_LENGTH)
    name, words = limits.text(name, "that name", limits.NAME_LENGTH), limits.lines(words, "what is said")
    game.show_the_table()
    game.tell(f"{strong(name)}: “{words}”" if name else words, worth="keeping")


def own_words(game: Game, who: int, words: str) -> None:
    """Declare them if the round allows it, and otherwise say them. Outside a fight they are the plan for the turn."""
    fighter = state.with_id(game, who)
    if fighter is None:
        plans.plan(game, words, party.controlled(game, who).name)
    elif declaring.may_declare(game, state.current(game), fighter.group):
        declaring.declare(game, words, name=fighter.name)
    else:
        finding.require_control(game, fighter.group)
        game.tell(f"{strong(fighter.name)}: {limits.name(words, 'what is said', limits.TEXT_LENGTH)}")
