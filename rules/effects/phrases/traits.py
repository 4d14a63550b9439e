"""Modifiers and resistances, as the fields of a condition."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

from rules.characters.health import DamageKind
from rules.characters.matrices import CATEGORIES
from rules.core.text import capital, listed
from rules.creatures.dangers import is_danger
from rules.creatures.kinds import ConditionKind, Quality

if TYPE_CHECKING:
    from rules.effects.phrases.grammar import Step

KINDS, QUALITIES = get_args(DamageKind), get_args(Quality)
_STATS = {"to_hit": "to hit", "to_damage": "damage", "armor_class": "AC", "saves": "to saves", "morale": "morale"}
_NOUNS = {"plain": "normal", "petrify": "petrification", "spell": "spells", "wand": "wands", "missile": "missiles"}
_FORBIDDEN = {"mend": "no natural healing"}


class Unsayable(ValueError):
    """The words are in order, but the bot cannot play what they say."""


def values(step: "Step", *sorts: str) -> list[str]:
    """Return the step's own words of these sorts."""
    return [str(one) for one in step.children if isinstance(one, str) and one.type in sorts]


def parts(step: "Step", name: str) -> "list[Step]":
    return [one for one in step.children if not isinstance(one, str) and one.data == name]


def said(noun: str) -> str:
    return _NOUNS.get(noun, noun)


def trait(step: "Step") -> ConditionKind:
    sorts = [values(sort, "NOUN") for some in parts(step, "sorts") for sort in parts(some, "sort")]
    named = [" ".join(map(said, sort)) for sort in sorts]
    fields: dict[str, Any]
    match step.data:
        case "modifier":
            name, fields = _modifier(step, sorts)
            name += f" against {listed(named)}" if sorts else ""
        case "halved":
            name = f"half damage from {listed(named)}" if sorts else "half damage"
            fields = {"softens": _softens(sorts or [["any"]], "Half of {dealt} from {sort}", divided_by=2)}
        case "doubled":
            name = f"double damage from {listed(named)}"
            fields = {"softens": _softens(sorts, "Twice {dealt} from {sort}", times=2)}
        case "immune":
            name, fields = f"immune to {listed(named)}", _immunity(sorts)
        case "only":
            name = f"harmed only by {listed(list(dict.fromkeys(named)), 'or')}"
            passing = dict.fromkeys("magic" if _one(sort) == "spell" else sort[0] for sort in sorts)
            fields = {"softens": {"any": {"at_most": 0, "unless": list(passing), "says": "It does no harm"}}}
        case "resistance":
            percent = int(values(step, "NUMBER")[0])
            name, fields = f"{percent}% magic resistance", {"magic_resistance": percent}
        case _:
            (deed,) = values(step, "CANNOT")
            name = _FORBIDDEN.get(deed, f"cannot {deed}")
            fields = {"stops": True} if deed == "act" else {"forbids": [deed]}
    return ConditionKind(name=name, **fields)


def _one(sort: list[str]) -> str:
    if len(sort) > 1:
        raise Unsayable
    return sort[0]


def _modifier(step: "Step", sorts: list[list[str]]) -> tuple[str, dict[str, Any]]:
    amount = int(values(step, "SIGNED")[0])
    stats = [*values(step, "STAT"), *(name for name in ("to_damage", "saves") if parts(step, name))]
    name = f"{amount:+} {listed([_STATS[stat] for stat in stats])}"
    if not sorts:
        return name, dict.fromkeys(stats, amount)
    if stats != ["saves"]:
        raise Unsayable
    nouns = [each for sort in sorts for each in (("spell", "wand") if sort == ["magic"] else (_one(sort),))]
    categories = [noun for noun in nouns if noun in CATEGORIES and not is_danger(noun)]
    dangers = [noun for noun in nouns if noun not in categories]
    return name, {
        "saves_by_category": dict.fromkeys(categories, amount),
        "saves_against": dict.fromkeys(dangers, amount),
    }


def _softens(sorts: Iterable[list[str]], says: str, **how: int) -> dict[str, Any]:
    softens: dict[str, Any] = {}
    for sort in sorts:
        plain = sort[0] == "plain" and len(sort) > 1
        noun = _one(sort[plain:])
        words = says.replace(" from {sort}", "" if noun == "any" else f" from {' '.join(map(said, sort))}")
        for each in (*KINDS, "unstated") if noun == "weapons" else ("magic" if noun == "spell" else noun,):
            # Magic of no stated kind is a spell's, and no weapon's.
            softens[each] = how | {"says": words, "unless": ["magic"] if plain or each == "unstated" else []}
    return softens


def _immunity(sorts: list[list[str]]) -> dict[str, Any]:
    spells = [sort for sort in sorts if sort in (["spell"], ["magic"])]
    dangers = [sort[0] for sort in sorts if len(sort) == 1 and is_danger(sort[0])]
    harms = [sort for sort in sorts if sort != ["spell"] and (sort[0] not in dangers or sort[0] in QUALITIES)]
    return {
        "spell_proof": bool(spells),
        "immune": {danger: f"{capital(said(danger))} has no hold on it" for danger in dangers},
        "softens": _softens(harms, "No harm from {sort}", at_most=0),
    }


def combined(some: Iterable[ConditionKind]) -> ConditionKind:
    """Return one kind that does what all of these do."""
    fields: dict[str, Any] = {}
    for kind in some:
        for field, value in kind.model_dump(exclude_defaults=True).items():
            if field not in fields or isinstance(value, bool):
                fields[field] = value
            elif isinstance(value, dict):
                if not fields[field].keys().isdisjoint(value):
                    raise Unsayable
                fields[field] |= value
            else:
                fields[field] += f", {value}" if isinstance(value, str) else value
    return ConditionKind.model_validate(fields)
