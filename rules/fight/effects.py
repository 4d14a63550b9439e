"""Effects counted in rounds, and the saves that monsters make against them."""

from rules.characters.matrices import Category
from rules.characters.party import NamesForgotten
from rules.clock import durations
from rules.core import limits, names
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.creatures import changes, conditions, rulings, wording
from rules.creatures.conditions import Condition
from rules.creatures.kinds import ConditionKind
from rules.creatures.wording import Alike
from rules.fight import finding, state
from rules.saves.monsters import POWER_SAVES
from rules.saves.rolls import Save, resolve

MOST_ROUNDS = 10_000


def improvised(name: str, *, aimed: bool, stops: bool = False, to_hit: int = 0) -> ConditionKind:
    title = name + (" on {whom}" if aimed or to_hit else "") + (f" ({to_hit:+} to hit)" if to_hit else "")
    state = f"under {name}" if aimed else ""
    return ConditionKind(name=name, state=state, title=title, verb="ends", begins="", stops=stops, to_hit=to_hit)


def add(game: Game, name: str, rounds: int, target: str | None = None, stops: bool = False, to_hit: int = 0) -> None:
    fight = state.current(game)
    running = [alike for alike in wording.together(conditions.every(game)) if alike[0].in_rounds]
    limits.room_for(len(running), limits.TIMERS, "running effects", "End one with /initiative dispel.")
    lasting = durations.roll(game, str(limits.within(rounds, 1, MOST_ROUNDS, "the rounds")), "round")
    some = None if target is None else finding.find_all(game, target)
    if some and (stops or to_hit < 0) and not some[0].foe:
        finding.require_control(game, some[0].group)
    if stops and not some:
        raise Refusal("Name the target whom it stops from acting.")
    rulings.require_room(game, len(some or [None]))
    kind = improvised(limits.name(name), aimed=bool(some), stops=stops, to_hit=limits.modifier(to_hit))
    band = some[0].band if some and len(some) > 1 else ""
    given = changes.give(game, Condition(own=kind, band=band), some, lasting)
    last_round = fight.round - 1 + wording.rounds_left(game, given[0])
    game.tell(f"{strong(wording.title(given))} begins: {lasting.words}, to the end of round {last_round}.")


def by_name(game: Game) -> dict[str, Alike]:
    game.require_referee("end an effect")
    state.current(game)
    return rulings.removable(game)


def dispel(game: Game, name: str) -> None:
    rulings.lift(game, names.pick(name, by_name(game), "effect", "/initiative status lists them."))


def monsters_save(
    game: Game, target: str, level: int | None = None, bonus: int = 0, category: Category | None = None
) -> None:
    """Where monsters have listed saves, it is against spells unless a category is given."""
    game.require_referee("roll a monster's save")
    finding.require_standing(first := finding.find(game, target))
    if first.character:
        raise Refusal(f"{first.name} is a character. Use /save call, or /save roll.")
    usual: Category | None = "spell" if POWER_SAVES.of(game) == "matrix" else None
    save = Save(level=level, modifier=bonus, category=category or usual).checked()
    for one in finding.find_all(game, target):
        if one.standing:
            saved = resolve(game, one, save)
            game.tell(saved.text, saved.detail)


@on(NamesForgotten)
def _forget_names(game: Game, gone: NamesForgotten) -> None:
    if fight := state.running(game):
        fight.lapsed = list(map(gone.out_of, fight.lapsed))
