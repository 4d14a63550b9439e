"""A table with Brand (Ada's level 1 fighter) and Wren (Ben's thief), for the tests of /item."""

import pytest

from rules.belongings import finding, packs
from rules.characters import party
from rules.clock import turns
from rules.core.refusal import Refusal
from rules.fight import roster
from rules.fight.monsters import Monster
from rules.items import load
from tests.support.sandbox import ADA, BEN, Sandbox

# With no site timers, this face of the hazard die changes nothing.
QUIET = 3


class Table(Sandbox):
    def __init__(self, *objects, identified=True, level=1, **settings):
        super().__init__(**settings)
        self.character(level=level)
        self.character("Wren", "thief", by=BEN)
        for name in objects:
            self.play(packs.add, name, name="Brand", identified=identified)

    def add(self, typed, count=None, slots=None, by=ADA):
        self.play(packs.add, typed, count, slots, by=by)

    def use(self, typed, target="", *, dice=(), by=ADA, **options):
        self.play(packs.use, typed, target, by=by, dice=dice, **options)
        return self.told

    def refuses(self, words, move, *args, by=ADA, **options):
        with pytest.raises(Refusal, match=words) as refused:
            self.play(move, *args, by=by, **options)
        return refused.value

    def wait(self, count=1):
        self.play(turns.advance, count, dice=[QUIET] * count)
        return self.told

    def fight(self, name, hd):
        self.play(roster.start)
        self.play(roster.add_monsters, Monster(name=name, hd=hd), hp=20)

    def sheet(self, name="Brand"):
        return party.named(self.game(), name)

    def pack(self, name="Brand"):
        """Each thing's name, as a referee sees it, with its count."""
        things = finding.by_name(self.game(), self.sheet(name))
        return {label: getattr(thing, "count", 1) for label, thing in things.items()}

    def slots(self, name="Brand"):
        return load.slots_filled(self.game(), self.sheet(name))
