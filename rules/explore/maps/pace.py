"""How far each mover goes in a turn, and who is with the party."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.characters import party, purses
from rules.characters.abilities import AVERAGE_SCORE
from rules.characters.party import Armor, Character
from rules.characters.service import PORTER
from rules.clock.state import Clock, Downtime
from rules.core.events import Offer
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import Refusal
from rules.creatures import conditions
from rules.creatures.creature import Creature
from rules.explore.maps.state import Atlas, Mover
from rules.items.load import COINS_A_SLOT, ENCUMBRANCE, gear_weight, sack_room, slots_filled
from rules.items.treasure import savings
from rules.items.treasure.state import carried_weight

SQUARES: dict[Armor, int] = {"none": 12, "light": 9, "medium": 6, "heavy": 6}
BURDEN = 3
# The weight of treasure, for each who carries, that is a burden under `basic`.
BURDENSOME = 200
SQUARES_BY_WEIGHT = {400: 12, 600: 9, 800: 6, 1_600: 3}
TREASURE = "treasure"
# The key of the condition of one who is borne out of a fight.
CARRIED = "carried"


@dataclass
class Pace:
    """Squares a turn, and why they are not the usual number."""

    character: Character | None
    squares: int
    why: str = ""
    remedies: Sequence[Offer] = ()

    def require_moving(self) -> None:
        if not self.squares:
            who = self.character.name if self.character else "The party"
            raise Refusal(
                f"{who} carries too much to move: {self.why}, where the most is {max(SQUARES_BY_WEIGHT):,}."
                " Put treasure down with /treasure stow, or hand gear over with /item give.",
                *self.remedies,
            )


@dataclass
class _Haul:
    """What those present carry between them: the party's treasure, and any of them who cannot walk."""

    coins: int
    carriers: int
    # Whom they carry, in words.
    burden: str
    # What each porter has in their sacks, by id.
    sacked: dict[int, int]

    def part_of(self, character: Character | None) -> int:
        """An equal part, once the porters have filled their sacks."""
        if character and character.id in self.sacked:
            return self.sacked[character.id]
        return max(-(-(self.coins - sum(self.sacked.values())) // (self.carriers - len(self.sacked))), 0)


def _haul(game: Game) -> _Haul:
    present = party.present(game)
    loads = [conditions.load_of(game, one.id) for one in present]
    fallen = [conditions.load_of(game, one.id) for one in party.everyone(game) if not (one.standing or one.away)]
    is_statue = any(
        load and not conditions.find(game, one.id, CARRIED) for one, load in zip(present, loads, strict=True)
    )
    burden = "carrying a statue" if is_statue else "carrying the fallen" if any((*loads, *fallen)) else ""
    haul = _Haul(carried_weight(game) + sum(loads) + sum(fallen), max(loads.count(0), 1), burden, {})
    porters = [one for one, load in zip(present, loads, strict=True) if one.class_key == PORTER and not load]
    if haul.coins and 0 < len(porters) < haul.carriers and ENCUMBRANCE.of(game) != "basic":
        equal, most = haul.part_of(None), haul.coins // len(porters)
        heaviest = max(gear_weight(game, one) + purses.weight(game, one) for one in present)
        for one in porters:
            haul.sacked[one.id] = max(equal, min(most, sack_room(game, one), _room_to_keep_up(game, one, heaviest)))
    return haul


def pace_of(game: Game, character: Character | None) -> Pace:
    """With no character, the pace of a party that has no members yet."""
    return _pace_under(game, _haul(game), character)


def _pace_under(game: Game, haul: _Haul, character: Character | None) -> Pace:
    pace = _under_the_load(game, haul, character)
    if character and (speed := conditions.speed(game, Creature(character))) > 1:
        pace.squares, pace.why = pace.squares * speed, ", ".join(filter(None, (pace.why, "haste")))
    return pace


def _under_the_load(game: Game, haul: _Haul, character: Character | None) -> Pace:
    rule = ENCUMBRANCE.of(game)
    if rule == "basic" and haul.burden:
        return _by_armor(character, haul.burden)
    if rule == "basic":
        return _by_armor(character, TREASURE if haul.coins >= BURDENSOME * haul.carriers else "")
    coins = haul.part_of(character) + (purses.weight(game, character) if character else 0)
    if rule == "slots":
        filled = coins // COINS_A_SLOT + (slots_filled(game, character) if character else 0)
        strength = character.score("strength") if character else AVERAGE_SCORE
        return _by_armor(character, "a heavy load" if filled > strength else "")
    coins += gear_weight(game, character) if character else 0
    squares = next((squares for most, squares in SQUARES_BY_WEIGHT.items() if coins <= most), 0)
    why = f"a load of {coins:,} coins" if squares < SQUARES["none"] else ""
    return Pace(character, squares, why, savings.offers(game, [character]) if character else ())


def _room_to_keep_up(game: Game, porter: Character, heaviest: int) -> int:
    """The coins that a porter can take on and not be the one who slows the party."""
    purse = purses.weight(game, porter)
    if ENCUMBRANCE.of(game) == "slots":
        return (porter.score("strength") - slots_filled(game, porter)) * COINS_A_SLOT - purse
    most = next((most for most in SQUARES_BY_WEIGHT if heaviest <= most), max(SQUARES_BY_WEIGHT))
    return most - gear_weight(game, porter) - purse


def _by_armor(character: Character | None, burden: str) -> Pace:
    armor = character.armor if character else "none"
    reasons = (f"{armor} armour" if armor != "none" else "", burden)
    return Pace(character, SQUARES[armor] - (BURDEN if burden else 0), ", ".join(filter(None, reasons)))


def with_party(game: Game) -> list[Character]:
    scouts = game.part(Atlas).scouts
    return [character for character in party.present(game) if character.id not in scouts]


def party_pace(game: Game) -> Pace:
    walking = [character for character in with_party(game) if not conditions.load_of(game, character.id)]
    haul = _haul(game)
    paces = [_pace_under(game, haul, character) for character in walking] or [_pace_under(game, haul, None)]
    return min(paces, key=lambda pace: pace.squares)


@dataclass
class Walker:
    """A mover, with the character if it is a scout."""

    mover: Mover
    scout: Character | None = None

    @property
    def name(self) -> str:
        return self.scout.name if self.scout else "The party"

    @property
    def id(self) -> int:
        return self.scout.id if self.scout else 0

    def pace(self, game: Game) -> Pace:
        return pace_of(game, self.scout) if self.scout else party_pace(game)

    def left(self, game: Game) -> int:
        """Squares until the next turn is played."""
        return max(self.pace(game).squares - self.mover.used, 1)


def members(game: Game, walker: Walker) -> list[Character]:
    return [walker.scout] if walker.scout else with_party(game)


def walkers(game: Game) -> list[Walker]:
    """The party and then its scouts, with their allowances brought up to date."""
    atlas, now = game.part(Atlas), game.part(Clock).elapsed
    scouts = [Walker(atlas.scouts[one.id], one) for one in party.everyone(game) if one.id in atlas.scouts]
    everyone = [Walker(atlas.party), *scouts]
    if atlas.counted_at != now:
        atlas.counted_at = now
        for walker in everyone:
            walker.mover.used = 0
    return everyone


@on(Downtime)
def _gather(game: Game, _downtime: Downtime) -> None:
    game.part(Atlas).scouts.clear()
