"""Monsters brought in by a tap: the Fight button on an encounter from the clock, and the form behind it."""

from dataclasses import dataclass

from pydantic import Field

from rules.core import limits, names
from rules.core.actions import Button
from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import Part
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import quote, shorten
from rules.encounters.encounters import ENCOUNTERS_KEPT, Encounter, EncounterRolled, Encounters, Wanderer
from rules.fight import bestiary, roster, state
from rules.fight.monsters import GivenNumbers, Monster
from rules.fight.statblocks.lines import stat_lines
from rules.fight.state import Side

FIGHT_ENCOUNTER = Button[int]("fight.encounter", "fights")


@dataclass(frozen=True)
class Description:
    """Monsters as they are typed into a form."""

    name: str
    count: str = ""
    hd: str = ""
    ac: str = ""
    damage: str = ""

    def typed(self) -> GivenNumbers:
        return GivenNumbers(hd=self.hd.strip() or None, ac=_whole(self.ac, "AC"), damage=self.damage.strip() or None)


class Fought(Part, name="fought", scope="party"):
    encounter: int = 0
    earlier: list[int] = Field(default_factory=list)

    @property
    def recent(self) -> list[int]:
        return [*self.earlier, self.encounter]


@on(EncounterRolled)
def _offer_a_fight(game: Game, rolled: EncounterRolled) -> None:
    """Where one reply holds several, each button is offered again, saying which it is."""
    met = [one for one in game.part(Encounters).recent if game.is_new(one.id)]
    labels: list[str] = []
    for one in met:
        who = shorten(one.creature.name, 30) if one.creature else "encounter"
        labels.append(names.unused(f"Fight {who}", labels) if len(met) > 1 else "Fight")
        rolled.offers.append(FIGHT_ENCOUNTER.offer(labels[-1], one.id, style="danger"))


def open_encounter(game: Game, encounter_id: int) -> Encounter:
    roster.require_no_fight(game)
    encounter = next((one for one in game.part(Encounters).recent if one.id == encounter_id), None)
    if encounter is None:
        raise out_of_date("that encounter has passed. /initiative start begins a fight at any time.")
    if encounter_id in game.part(Fought).recent:
        raise out_of_date("that encounter has been fought.")
    return encounter


def monster_of(game: Game, creature: Wanderer | None) -> Monster | None:
    """From the campaign's bestiary, or else the table's own entry, or else the starter creatures."""
    if creature is None:
        return None
    own = bestiary.among(game.part(bestiary.Bestiary).monsters, creature.name)
    return own or _from_entry(creature) or bestiary.among(bestiary.starters(), creature.name)


def _from_entry(creature: Wanderer) -> Monster | None:
    # A long entry is told in full in its notes.
    whole = creature.notes.startswith(creature.name.removesuffix("…"))
    lines = stat_lines(creature.notes if whole else f"{creature.name}\n{creature.notes}", unnamed=creature.name)
    return lines[0].monster if lines else None


def fight(game: Game, encounter_id: int, monster: Monster | None = None, count: int | None = None) -> None:
    encounter = open_encounter(game, encounter_id)
    monster = monster or monster_of(game, encounter.creature)
    if monster is None:
        raise out_of_date("that monster has left the bestiary. Tap Fight again.")
    game.put(Fought(encounter=encounter_id, earlier=game.part(Fought).recent[-ENCOUNTERS_KEPT:]))
    surprised: Side | None = None
    if encounter.party_surprised != encounter.monsters_surprised:
        surprised = "party" if encounter.party_surprised else "foes"
    roster.start(game, surprised)
    if count is None:
        met = encounter.number or bestiary.roll_number(game, monster.number)
        count = max(min(met, roster.room(game)), 1)
        if count < met:
            limit = f"The limit is {limits.COMBATANTS} combatants"
            game.tell(f"{limit}, so {met - count:,} hang back. Add them as others fall.", secret=REFEREES)
    roster.add_monsters(game, monster, count)


def fight_described(game: Game, encounter_id: int, form: Description) -> None:
    """With numbers from a form. They are kept, so that the next such encounter takes one tap."""
    open_encounter(game, encounter_id)
    if form.hd.strip():
        bestiary.add(game, form.name, form.typed())
    monster = bestiary.look_up(game, limits.name(form.name))
    if monster is None:
        raise Refusal(f"The bestiary has no {quote(form.name)}. Tap Fight again, and give its hit dice.")
    fight(game, encounter_id, form.typed().onto(monster), _whole(form.count, "The count"))


def add_described(game: Game, stamp: int, form: Description) -> None:
    state.tapped(game, stamp, "fight")
    count = _whole(form.count, "The count")
    bestiary.bring(game, form.name, form.typed(), 1 if count is None else count)


def _whole(typed: str, what: str) -> int | None:
    try:
        return int(typed[:20]) if typed.strip() else None
    except ValueError:
        raise Refusal(f"{what} must be a whole number. Open the form again.") from None
