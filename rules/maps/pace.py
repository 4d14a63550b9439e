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
from rules.core.hooks import emit, on
from rules.core.refusal import Refusal
from rules.creatures import conditions
from rules.items.belongings import slots_filled
from rules.items.load import COINS_A_SLOT, ENCUMBRANCE, gear_weight, sack_room
from rules.maps.state import Atlas, Mover
from rules.treasure import savings
from rules.treasure.state import carried_weight

SQUARES: dict[Armor, int] = {"none": 12, "light": 9, "medium": 6, "heavy": 6}
BURDEN = 3
# The weight of treasure, for each who carries, that is a burden under `basic`.
BURDENSOME = 200
SQUARES_BY_WEIGHT = {400: 12, 600: 9, 800: 6, 1_600: 3}
TREASURE = "treasure"


@dataclass
class Pace:
    """Squares a turn. Listeners may change them, and say why."""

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


def pace_of(game: Game, character: Character | None) -> Pace:
    """With no character, the pace of a party that has no members yet. Those present share the party's treasure."""
    haul, rule = carried_weight(game), ENCUMBRANCE.of(game)
    loads = [conditions.load_of(game, one.id) for one in party.present(game)]
    haul, carriers = haul + sum(loads), max(loads.count(0), 1)
    if rule == "basic" and any(loads):
        return emit(game, _by_armor(character, "carrying a statue"))
    if rule == "basic":
        return emit(game, _by_armor(character, TREASURE if haul >= BURDENSOME * carriers else ""))
    coins = _part_of(game, haul, carriers, character) + (purses.weight(game, character) if character else 0)
    if rule == "slots":
        filled = coins // COINS_A_SLOT + (slots_filled(game, character) if character else 0)
        strength = character.score("strength") if character else AVERAGE_SCORE
        return emit(game, _by_armor(character, "a heavy load" if filled > strength else ""))
    coins += gear_weight(game, character) if character else 0
    squares = next((squares for most, squares in SQUARES_BY_WEIGHT.items() if coins <= most), 0)
    why = f"a load of {coins:,} coins" if squares < SQUARES["none"] else ""
    return emit(game, Pace(character, squares, why, savings.offers(game, [character]) if character else ()))


def _part_of(game: Game, haul: int, carriers: int, character: Character | None) -> int:
    """An equal part of the party's treasure, once its porters have filled their sacks."""
    equal = -(-haul // carriers)
    porters = [one for one in party.present(game) if one.class_key == PORTER] if haul else []
    porters = [one for one in porters if not conditions.load_of(game, one.id)]
    if not porters or len(porters) == carriers:
        return equal
    heaviest = max(gear_weight(game, one) + purses.weight(game, one) for one in party.present(game))
    sacked = {
        one.id: max(equal, min(haul // len(porters), sack_room(game, one), _room_to_keep_up(game, one, heaviest)))
        for one in porters
    }
    if character and character.id in sacked:
        return sacked[character.id]
    return max(-(-(haul - sum(sacked.values())) // (carriers - len(porters))), 0)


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
    paces = [pace_of(game, character) for character in walking] or [pace_of(game, None)]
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
