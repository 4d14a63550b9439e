"""How the conflict stands, and what it waits for. None of it depends on what is in a script."""

from rules.core.actions import Button, Menu
from rules.core.events import Event, Offer
from rules.core.game import Game
from rules.core.text import capital, listed, strong, struck
from rules.games.torchbearer import contests, options, reports, table
from rules.games.torchbearer.conflict import kinds, scripts
from rules.games.torchbearer.conflict.state import SIDES, Conflict, Side, Team

CONFLICT_CAPTAIN = Menu[int, int]("conflict.captain", "torchbearer")
CONFLICT_SHARE = Button[int]("conflict.share", "torchbearer")
CONFLICT_STATUS = Button[()]("conflict.status", "torchbearer")
CONFLICT_REVEAL = Button[int]("conflict.reveal", "torchbearer")
CONFLICT_MANEUVER = Button[int, Side, str]("conflict.maneuver", "torchbearer")
CONFLICT_SCRIPT = Button[()]("conflict.script", "torchbearer")

# Each effect of a maneuver, with its cost and its label.
EFFECTS = {
    "impede": (1, "Impede: foe -1D"),
    "position": (2, "Position: +2D"),
    "both": (3, "Impede and position"),
    "disarm": (3, "Disarm"),
}
SCRIPT = CONFLICT_SCRIPT.offer("Script", style="main")
SHOW = CONFLICT_STATUS.offer("Conflict", style="main")


def team_line(team: Team) -> Event:
    if not team.disposition:
        return Event(f"{capital(team.name)}: no disposition yet", listed(member.name for member in team.members))
    members = [
        f"{member.name} {member.hp}{', disarmed' if member.disarmed else ''}" if member.hp else struck(member.name)
        for member in team.members
        if member.name != team.name
    ]
    members += ["disarmed" for member in team.members if member.name == team.name and member.disarmed]
    members += [f"next action {dice:+}D" for dice, _why in team.next_dice]
    return Event(f"{capital(team.name)}: {strong(team.hp)}/{team.disposition}", " · ".join(members))


def standings(conflict: Conflict) -> list[Event]:
    return [team_line(conflict.party), team_line(conflict.foes)]


def heading(conflict: Conflict) -> str:
    return f"{strong(conflict.kind.name)} against {conflict.foes.name}"


def opening(conflict: Conflict) -> list[Event]:
    foes = conflict.foes
    return [
        Event(f"Conflict: {heading(conflict)}", kinds.summary(conflict.kind), recap=True),
        Event(f"Disposition of {foes.name}: {strong(foes.disposition)}", conflict.foes_rolled),
    ]


def waits_for(game: Game, conflict: Conflict) -> str:
    if contest := contests.with_id(game, conflict.contest):
        return f"the roll of {reports.label(contest.pools[0])}"
    if conflict.party.unspent or conflict.foes.unspent:
        return "a maneuver's effect to be picked"
    teams = listed(conflict.team(side).name for side in scripts.waiting_for(game))
    return f"a script from {teams}" if teams else f"the referee to reveal action {conflict.revealed + 1}"


def next_step(game: Game, conflict: Conflict) -> list[Event]:
    contest = contests.with_id(game, conflict.contest)
    if contest and contest.stage == "gathering":
        return table.card(game, contest) + (
            [Event(offers=_captain_menu(conflict))] if not conflict.party.disposition else []
        )
    if contest:
        what = "is tied" if contest.tied else "waits to be accepted"
        offers = tuple(options.offers(game, contest))
        return [Event(f"The roll of {reports.label(contest.pools[0])} {what}.", offers=offers)]
    if choosing := [side for side in SIDES if conflict.team(side).unspent]:
        return [_maneuver_prompt(conflict, side) for side in choosing]
    if scripts.waiting_for(game):
        shareable = may_share(conflict) and len(conflict.party.members) > 1
        share = [CONFLICT_SHARE.offer("Share out", conflict.stamp)] if shareable else []
        return [Event(f"Round {conflict.round}: waiting for {waits_for(game, conflict)}.", offers=(SCRIPT, *share))]
    reveal = CONFLICT_REVEAL.offer(f"Reveal action {conflict.revealed + 1}", conflict.stamp, style="main")
    return [Event(detail=f"Round {conflict.round}: over to the referee", offers=(reveal,))]


def may_share(conflict: Conflict) -> bool:
    return bool(conflict.party.disposition) and not conflict.pair


def _captain_menu(conflict: Conflict) -> tuple[Offer, ...]:
    others = tuple((one.key, f"Captain {one.name}") for one in conflict.party.members if one.key != conflict.captain)
    return (CONFLICT_CAPTAIN.offer("Another captain", conflict.stamp, choices=others),) if others else ()


def _maneuver_prompt(conflict: Conflict, side: Side) -> Event:
    team = conflict.team(side)
    offers = tuple(
        CONFLICT_MANEUVER.offer(label, conflict.stamp, side, effect, new_row=effect == "impede")
        for effect, (cost, label) in EFFECTS.items()
        if cost <= team.unspent
    )
    return Event(f"A maneuver by {team.name}, margin {strong(team.unspent)}: pick its effect.", offers=offers)
