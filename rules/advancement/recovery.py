"""Wounds after a downtime. Tables differ on how fast they heal, so the referee is offered it."""

from rules.characters import party
from rules.characters.health import hp_line, set_hp
from rules.characters.party import Character
from rules.clock.state import Clock, DowntimePassed
from rules.core.actions import Button
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import out_of_date
from rules.core.text import listed, strong

CHARACTER_RECOVER = Button[int]("character.recover", "hit-points")


def _hurt(game: Game) -> list[Character]:
    """One who is down may be dead, and is left to the referee."""
    return [one for one in party.everyone(game) if 0 < one.hp < one.max_hp]


@on(DowntimePassed)
def _offer_healing(game: Game, _passed: DowntimePassed) -> None:
    if hurt := _hurt(game):
        offer = CHARACTER_RECOVER.offer("Heal them", game.part(Clock).day)
        game.tell(f"Still hurt: {listed(f'{one.name} ({hp_line(one)})' for one in hurt)}.", offers=[offer])


def recover(game: Game, day: int) -> None:
    game.require_referee("heal the whole party")
    clock, hurt = game.part(Clock), _hurt(game)
    if clock.turn or clock.day != day:
        raise out_of_date("that downtime is over. /character heal heals one character.")
    if not hurt:
        raise out_of_date("nobody is hurt any more.")
    for one in hurt:
        game.tell(f"{one.name} heals {strong(one.max_hp - one.hp)} · HP {one.max_hp}/{one.max_hp}")
        set_hp(game, one, one.max_hp)
