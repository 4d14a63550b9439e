"""What years of play must not lose, and the calendar that they are counted in."""

import pytest

from rules import campaign
from rules.belongings import estates
from rules.characters import party
from rules.chronicle import calendar_setup, pastimes, reports
from rules.clock import downtime, durations, turns
from rules.clock.state import ROUNDS_A_TURN, TURNS_A_DAY
from rules.creatures import death, graveyard
from tests.support.sandbox import ADA, Sandbox


def test_every_report_is_kept_and_play_neither_reads_nor_rewrites_the_old_ones():
    box = Sandbox()
    box.character()
    box.dice.always(6)
    for _delve in range(60):
        box.play(turns.advance)
        box.play(downtime.downtime)
    game, delves = box.game(), []
    report = reports.latest(game)
    while report:
        delves.append(reports.with_id(game, report.id).delve)
        report = reports.before(game, report)
    assert delves == list(range(60, 0, -1))

    whole = dict(box.state.parts)
    volumes = [address for address in whole if address.startswith("report-volume/")]
    box.state = box.state.after(dict.fromkeys(volumes, "not to be parsed"), box.state.last_id)
    box.play(turns.advance)
    box.play(downtime.downtime)
    box.play(pastimes.spend, "drinks", by=ADA)
    assert [box.state.parts[address] for address in volumes] == ["not to be parsed"] * 3

    box.state = box.state.after({address: whole[address] for address in volumes}, box.state.last_id)
    box.play(campaign.forget, ADA)
    assert "Brand" not in str(box.state.parts)


def test_a_report_keeps_every_downtime_action():
    box = Sandbox()
    box.character()
    for week in range(25):
        box.play(downtime.downtime)
        box.play(pastimes.spend, f"week {week}", by=ADA)
    assert len(reports.latest(box.game()).deeds) == 25


def test_every_grave_is_kept():
    box = Sandbox()
    grave = graveyard.Grave(id=0, name="Old", owner=ADA, class_name="Thief", level=1, cause="", day=1)
    box.play(lambda game: game.put(graveyard.Graveyard(buried=[grave] * 500)))
    brand = box.character()
    box.play(death.kill_character, "Brand", "")
    box.play(estates.bury, brand.id)
    assert len(graveyard.graves(box.game())) == 501


def test_two_hundred_unburied_leave_room_for_another():
    def fill(game):
        for number in range(200):
            one = party.Character(id=game.new_id(), name=f"Dead {number}", owner=ADA, class_key="thief", hp=0)
            game.part(party.Party).characters.append(one)

    box = Sandbox()
    box.play(fill)
    assert box.character().name == "Brand"


@pytest.mark.parametrize(
    ("typed", "usual", "own"),
    [("1 week", 7, 8), ("1d4 weeks", 21, 24), ("a month", 30, 28), ("4 months", 120, 121), ("2 years", 730, 186)],
)
def test_a_duration_follows_the_calendar(typed, usual, own):
    def days():
        return durations.roll(box.game(), *durations.read(typed)).ends_at / ROUNDS_A_TURN / TURNS_A_DAY

    box = Sandbox()
    box.dice.always(3)
    assert days() == usual
    box.play(calendar_setup.set_calendar, "Frost 30, Thaw 28, Sun 35", "A, B, C, D, E, F, G, H", "3 Thaw 412")
    assert days() == own
