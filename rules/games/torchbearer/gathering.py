"""Before the roll: others lend dice, and the one who rolls picks what to bring."""

from rules.characters import party
from rules.characters.editing import typed_numbers
from rules.characters.party import Character
from rules.core import limits
from rules.core.game import Game
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import listed, strong
from rules.games.torchbearer import afflictions, contests, journey, pools, rolling
from rules.games.torchbearer.abilities import NATURE, TOWN_ABILITIES
from rules.games.torchbearer.contests import MOST_DICE, MOST_PERSONA, Boosts, Contest, Pool
from rules.games.torchbearer.sheets import Sheet, sheet_of

# A choice's label, and the boosts that it sets.
Choice = tuple[str, dict[str, object]]

START_OVER, INSTINCT = "clear", "instinct"


def why_not_help(game: Game, contest: Contest, helper: Character, wise: str = "") -> str:
    if any(helper.id == pool.character for pool in contest.pools):
        return "is the one who rolls. Others lend the dice"
    if any(helper.id in pool.helpers for pool in contest.pools):
        return "has lent a die already"
    if contest.team is not None and helper.id not in contest.team:
        return "is out of this conflict"
    if afflictions.holds(game, helper, "afraid"):
        return "is afraid, and the afraid cannot help"
    if wise and afflictions.holds(game, helper, "angry"):
        return "is angry, and the angry cannot use wises"
    return ""


def lend(game: Game, contest_id: int, side: int, helper_id: int | None = None, wise: str = "") -> Contest:
    contest = contests.at_stage(game, contest_id, "gathering")
    helper = afflictions.actor(game, helper_id)
    if side not in range(len(contest.pools)) or (wise and wise not in sheet_of(game, helper).wises):
        raise out_of_date("that choice is gone.")
    if why := why_not_help(game, contest, helper, wise):
        raise Refusal(f"{helper.name} {why}.")
    pool = contest.pools[side]
    pool.helpers[helper.id] = wise
    recount(game, contest, pool)
    game.tell(f"{helper.name} lends {pool.name} a die{wise and f', by {wise}'}.")
    return contest


def choices(game: Game, contest: Contest, pool: Pool) -> dict[str, Choice]:
    """Each sets a value and never adds to one, so that a double tap counts once."""
    found: dict[str, Choice] = {}
    if not pool.disarmed:
        found |= {f"gear:{dice}": (f"Gear or supplies: {dice:+}D", {"gear": dice}) for dice in (1, 2, -1)}
        found["edge"] = ("Gear: +1s", {"gear_successes": 1})
    if pool.character:
        sheet = sheet_of(game, pool.character)
        found |= _trait_choices(game, contest, pool.character)
        for dice in range(1, min(sheet.has("persona"), MOST_PERSONA) + 1):
            found[f"persona:{dice}"] = (f"Persona: +{dice}D", {"persona": dice})
        if sheet.rating(NATURE) and pool.ability not in TOWN_ABILITIES:
            found |= _nature_choices(sheet, pool)
        if sheet.instinct and rolling.cost(game, contest) and pool is contest.pools[0]:
            found[INSTINCT] = (f"By instinct: {sheet.instinct}", {})
    return found | {START_OVER: ("Start over" + (", and drop the help" if pool.helpers else ""), {})}


def _trait_choices(game: Game, contest: Contest, character: int) -> dict[str, Choice]:
    sheet, is_angry = sheet_of(game, character), afflictions.holds(game, character, "angry")
    found: dict[str, Choice] = {}
    for name, trait in sheet.traits.items():
        uses = {}
        if not is_angry and not trait.used_up:
            uses["for"] = "+1s" if trait.level == 3 else "+1D"
        if journey.phase(game) == "adventure":
            uses["against"] = "-1D, for a check"
            uses |= {"for-foe": "+2D to the foe, for 2 checks"} if contest.versus else {}
        for use, effect in uses.items():
            found[f"{use}:{name}"] = (f"{name}: {effect}", {"trait": name, "trait_use": use})
    return found


def _nature_choices(sheet: Sheet, pool: Pool) -> dict[str, Choice]:
    found: dict[str, Choice] = {}
    for where in ("within", "outside"):
        outside = {"outside_nature": where == "outside"}
        if sheet.has("persona"):
            found[f"tap:{where}"] = (f"Tap Nature, {where} it (1 persona)", {"tap_nature": True, **outside})
        if sheet.unlearnt(pool.ability) and pool.typed is None:
            found[f"nature:{where}"] = (f"Roll Nature instead, {where} it", {"nature_instead": True, **outside})
    return found


def boost(game: Game, contest_id: int, side: int, choice: str) -> Contest:
    contest = contests.at_stage(game, contest_id, "gathering")
    pool = contests.own_pool(game, contest, side)
    open_to = choices(game, contest, pool)
    if choice not in open_to:
        raise out_of_date(f"{pool.name} no longer has that choice.")
    if choice == START_OVER:
        if helpers := [one.name for one in party.everyone(game) if one.id in pool.helpers]:
            game.tell(f"{pool.name} starts over, without help from {listed(helpers)}. It can be lent again.")
        pool.boosts, pool.helpers = Boosts(treasure=pool.boosts.treasure), {}
        if contest.in_conflict:
            fall_back_on_nature(game, pool)
    if choice in (START_OVER, INSTINCT) and pool is contest.pools[0]:
        contest.instinct = choice == INSTINCT
    pool.boosts = pool.boosts.model_copy(update=open_to[choice][1])
    recount(game, contest, pool)
    return contest


def fall_back_on_nature(game: Game, pool: Pool) -> None:
    """The afraid have no Beginner's Luck, and in a conflict they must still roll something."""
    if pool.character and pool.typed is None and afflictions.holds(game, pool.character, "afraid"):
        unlearnt = sheet_of(game, pool.character).unlearnt(pool.ability)
        pool.boosts.nature_instead = pool.boosts.outside_nature = unlearnt


def type_pool(game: Game, contest_id: int, side: int, typed: str, base: str = "") -> Contest:
    contest = contests.at_stage(game, contest_id, "gathering")
    pool = contests.own_pool(game, contest, side)
    pool.typed = limits.within(typed_dice(typed), 0, MOST_DICE, "the dice in a pool")
    pool.boosts.nature_instead = False
    if base.strip():
        contest.base = limits.within(typed_dice(base), 0, MOST_DICE, "the rating")
    recount(game, contest, pool)
    return contest


def typed_dice(typed: str) -> int:
    """4, 4D and 4d6 are all four dice."""
    return typed_numbers(typed.strip().lower().removesuffix("d6"), (1,), "one number, such as 4")[0]


def recount(game: Game, contest: Contest, changed: Pool) -> None:
    if pools.can_count(game, changed):
        changed.tally = pools.count(game, contest, changed)


def roll(game: Game, contest_id: int) -> None:
    """Between two characters, the dice fall once both players have tapped."""
    contest = contests.at_stage(game, contest_id, "gathering")
    played = [pool for pool in contest.pools if pool.character] or contest.pools
    own = [pool for pool in played if contests.playable(game, pool)]
    if not own:
        raise Refusal(f"That roll is for {listed(pool.name for pool in played)}. Tap Help to lend a die.")
    if all(pool.ready for pool in own):
        raise out_of_date("you are ready already, and the dice wait for the other player.")
    for pool in own:
        pool.ready = True
        if not contest.in_conflict and (character := pool.who(game)):
            afflictions.require_present(game, character)
    if waiting := [pool.name for pool in played if not pool.ready]:
        game.tell(f"{own[0].name} is ready. The dice fall when {strong(waiting[0])} taps Roll.")
    else:
        rolling.roll(game, contest)
