"""Under any mix of joins, removals, rushes and deaths, everyone standing declares once and acts once in a round."""

import random
from collections import Counter, defaultdict

import pytest

from rules.core.refusal import Refusal
from rules.creatures import health
from rules.fight import finding, order, roster, state
from tests.support.arena import Arena

# It is never removed or hurt, so that the rounds keep coming.
ANCHOR = "Anchor"


class Watcher:
    """Notes, by round and name, what a table would see: who declares, who is up, and who is out of the fight."""

    def __init__(self):
        self.declared, self.steps, self.out, self.arrived = Counter(), defaultdict(set), set(), {}
        self.round = 1

    def see(self, arena):
        before, game, fight = self.round, arena.game(), arena.fight
        for event in arena.events:
            self.round += "Round" in event.text
            if event.secret is None and " declares" in event.text:
                self.declared[self.round, event.text.partition(" declares")[0]] += 1
        for group in order.up(game, fight) if fight.phase == "resolving" else ():
            self.steps[fight.round, state.group_name(game, group)].add(fight.step_stamp)
        standing = {state.group_name(game, one.group) for one in state.combatants(game) if one.standing}
        for name in standing:
            self.arrived.setdefault(name, fight.round)
        self.out |= {(number, name) for name in self.arrived.keys() - standing for number in (before, fight.round)}


def random_move(arena, rng, number):
    anyone = rng.choice([name for name in finding.by_name(arena.game()) if name != ANCHOR] or ["nobody"])
    hero = f"Hero {rng.randrange(3)}"
    weights = {
        arena.next: 9,
        lambda: arena.declare(anyone, rush=not arena.fight.by_side and rng.random() < 0.5): 6,
        lambda: arena.add(f"Beast{number}", str(rng.randint(1, 4)), rng.randint(1, 2)): 2,
        lambda: arena.play(roster.remove, anyone): 1,
        lambda: arena.damage(anyone): 1,
        lambda: arena.play(health.heal_character, "1", hero): 1,
        lambda: arena.play(roster.join, hero): 1,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


@pytest.mark.parametrize("seed", range(16))
def test_everyone_standing_declares_once_and_acts_once(seed):
    rng, by_side = random.Random(seed), seed % 4 == 0
    arena, watcher = Arena(initiative="side" if by_side else "level"), Watcher()
    arena.dice.seeded(seed)
    for index in range(3):
        arena.character(f"Hero {index}", level=rng.randint(1, 3))
    arena.start().add(ANCHOR, "2")
    watcher.see(arena)
    founders, number = set(watcher.arrived), 0
    while watcher.round < 6:
        number += 1
        try:
            random_move(arena, rng, number)()
        except Refusal:
            continue
        watcher.see(arena)
    assert {len(steps) for steps in watcher.steps.values()} == {1}
    for name, arrived in watcher.arrived.items():
        for whole_round in range(arrived + (name not in founders), watcher.round):
            if (whole_round, name) not in watcher.out:
                assert len(watcher.steps[whole_round, name]) == 1
                assert by_side or watcher.declared[whole_round, name] == 1
