"""A sandbox with a fight in it."""

from rules.explore.thief import traps
from rules.fight import attacks, bestiary, declaring, finding, order, roster, state, wounds
from rules.fight.monsters import GivenNumbers
from tests.support.sandbox import ADA, REFEREE, Sandbox


class Arena(Sandbox):
    def start(self, *args):
        self.play(roster.start, *args)
        return self

    def add(self, name, hd="1", count=1, hp=5, adjust=0, dice=(), **numbers):
        self.play(bestiary.bring, name, GivenNumbers(hd=hd, **numbers), count, hp, adjust, dice=dice)

    def declare(self, name, action="attack", rush=None, by=REFEREE, dice=()):
        self.play(declaring.declare, action, rush, name, by=by, dice=dice)

    def next(self, *dice):
        self.play(order.next_step, dice=dice)
        return self.up

    def resolve(self):
        while self.fight.phase == "declaring":
            self.next()
        return self.up

    def attack(self, target, *dice, by=ADA, who=None, **given):
        self.play(traps.attack_or_spring, target, attacks.AttackOptions(**given), who, by=by, dice=dice)
        return self.told

    def damage(self, target, amount=99, **options):
        self.play(wounds.damage, target, str(amount), **options)
        return self.told

    def hp(self, name):
        return finding.find(self.game(), name).hp

    @property
    def fight(self):
        return state.running(self.game())

    @property
    def up(self):
        game = self.game()
        return [state.group_name(game, group) for group in order.up(game, state.current(game))]
