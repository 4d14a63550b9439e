"""Monsters whose wounds close, and those that get up again."""

from rules.core.events import REFEREES
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.refusal import out_of_date
from rules.core.text import strong
from rules.creatures import health
from rules.dice.roller import roll_amount
from rules.fight import state
from rules.fight.order import RoundBegan
from rules.fight.powers import Regeneration
from rules.fight.state import SHOW_TRACKER, Combatant


def _regeneration(who: Combatant) -> Regeneration | None:
    powers = who.group.monster.powers if who.group.monster else ()
    return next((power.regeneration for power in powers if power.regeneration), None)


@on(health.Wounded)
def _note_the_wound(game: Game, wounded: health.Wounded) -> None:
    who = state.with_id(game, wounded.who.id) if wounded.who.species else None
    if not (who and who.standing and (mending := _regeneration(who))):
        return
    body, now = who.body, state.current(game).round
    body.mends_from = body.mends_from or now + mending.delay
    if any(quality in mending.stopped_by for quality in wounded.qualities):
        body.scars += wounded.amount
    elif mending.rises and wounded.amount >= who.hp:
        rolled = roll_amount(mending.rises, game.dice)
        body.rises_in = now + rolled.total
        text = f"{who.name} gets up in round {body.rises_in}, unless it is burnt or the fight is ended."
        game.tell(text, rolled.working, secret=REFEREES)


@on(RoundBegan)
def _mend(game: Game, began: RoundBegan) -> None:
    now = began.fight.round
    for who in state.combatants(game):
        if not (who.body.mends_from and (mending := _regeneration(who))):
            continue
        gain = min(mending.per_round, who.body.max_hp - who.body.scars - who.hp)
        is_due = who.body.mends_from <= now if who.standing else 0 < who.body.rises_in <= now
        if is_due and gain > 0:
            news = "regenerates" if who.standing else "gets up again, and regenerates"
            who.body.rises_in = 0
            health.set_hp(game, who, who.hp + gain)
            game.tell(f"{who.name} {news} {strong(gain)} · {who.look}")


def rising(game: Game) -> list[Combatant]:
    return [one for one in state.combatants(game) if one.body.rises_in and not one.standing]


def burn(game: Game, stamp: int) -> None:
    game.require_referee("rule that the fallen are burnt")
    state.tapped(game, stamp, "fight")
    if not (some := rising(game)):
        raise out_of_date("nothing is left to burn.", SHOW_TRACKER)
    for one in some:
        one.body.rises_in = 0
        game.tell(f"{one.name} is {strong('burnt')}, and will not get up.")
