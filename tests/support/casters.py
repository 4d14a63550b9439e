"""An arena with a caster in it."""

from rules.characters import party
from rules.creatures import conditions, rulings, wording
from rules.spells import aiming, casting, prepared
from rules.spells.casting import Source
from tests.support.arena import Arena
from tests.support.sandbox import ADA, BEN


class Circle(Arena):
    """Ada's Mira casts, beside Ben's Brand. Both have 20 hit points."""

    def __init__(self, preset="house", kind="magic-user", level=3, **settings):
        super().__init__(preset, **settings)
        self.character("Mira", kind, level, hp=20)
        self.character("Brand", hp=20, by=BEN)

    def against(self, name="Orc", hd="1", count=1, hp=20, **numbers):
        if not self.fight:
            self.start()
        self.add(name, hd, count, hp, **numbers)
        return self

    def cast(self, spell, target=None, *dice, level=3, spell_list="", who="Mira"):
        """As from a scroll."""

        def move(game):
            source = Source(kind="test", spell_list=spell_list)
            casting.cast(game, self.named(who, game), spell, level, source, target)

        self.play(move, by=ADA, dice=dice)
        return self.told

    def mira(self, move, *args, dice=()):
        self.play(lambda game: move(game, party.named(game, "Mira"), *args), by=ADA, dice=dice)
        return self.told

    def named(self, name, game=None):
        return aiming.by_name(game or self.game())[name][0]

    def give(self, condition, target, *rest):
        self.play(rulings.add, condition, target, *rest)

    def held(self, name):
        """The turns that each of its conditions has left, by key."""
        game = self.game()
        theirs = conditions.put_on(game, self.named(name).id)
        return {one.key: one.ends_at and wording.turns_left(game, one) for one in theirs}

    @property
    def ready(self):
        game = self.game()
        return [one.name for one in prepared.prepared(game, party.named(game, "Mira")) if not one.cast]

    @property
    def choices(self):
        offers = [offer for event in self.events for offer in event.offers]
        return [label for offer in offers for _key, label in offer.choices or [(0, offer.label)]]
