"""Each combatant's own d6, every round."""

from rules.fight import bestiary, order, roster, state
from rules.fight.monsters import GivenNumbers
from tests.support.sandbox import BEN, Sandbox


def up(box):
    game = box.game()
    return [state.group_name(game, group) for group in order.up(game, state.current(game))]


def bring(box, name, *dice, adjust=0):
    box.play(bestiary.bring, name, GivenNumbers(hd="1"), 1, 4, adjust, dice=dice)


def party_of_two():
    box = Sandbox(initiative="individual")
    box.character("Brand")
    box.character("Quick", by=BEN, dexterity=16)
    return box


def test_the_highest_acts_first_equals_act_together_and_each_round_is_rolled_afresh():
    box = party_of_two()
    bring(box, "Rat", 4, 3, 3, adjust=1)
    assert "Initiative: Quick 5 · Brand 4 · Rat 4" in box.told and "Quick d6 (3) + 2 dexterity" in box.told
    assert up(box) == ["Quick"]
    box.play(order.next_step)
    assert up(box) == ["Brand", "Rat"]
    box.play(order.next_step, dice=[6, 1, 1])
    assert "Round 2" in box.told and up(box) == ["Brand"]


def test_a_newcomer_rolls_and_goes_first_only_if_nobody_has_acted():
    box = party_of_two()
    bring(box, "Rat", 2, 1, 1)
    bring(box, "Bat", 5)
    assert up(box) == ["Bat"]
    box.play(order.next_step)
    bring(box, "Cat", 6)
    assert up(box) == ["Quick"]


def test_the_surprised_do_not_roll_in_the_first_round():
    box = party_of_two()
    box.play(roster.start, "party")
    bring(box, "Rat", 1)
    assert up(box) == ["Rat"]
    box.play(order.next_step, dice=[1, 1, 1])
    assert up(box) == ["Quick"]
