"""Undo. Each party takes back its own last move, and leaves what other parties have done since."""

from functools import partial

from bot.caller import Caller
from bot.service import CampaignService, Played, commit_of
from bot.storage.commits import commit_rewriting_steps
from bot.storage.journal import LastStep
from rules import campaign as campaign_rules
from rules.core import limits
from rules.core.game import Game
from rules.core.hooks import emit
from rules.core.merging import Conflict, without_change
from rules.core.parts import BULK_PREFIX, State
from rules.core.refusal import Refusal
from rules.core.vetting import Flaw, Vetting
from rules.post import waiting

_OVERTAKEN = (
    "Another party has since changed or used what that move changed, and undoing it would overwrite their work."
    " Undo their later moves first, in their channel, or put it right by hand."
)


async def undo(service: CampaignService, caller: Caller) -> Played[None]:
    campaign = await service.locate(caller)
    async with service.lock(campaign):
        stored = await service.load(campaign)
        game = service.game_of(stored.state, caller)
        game.require_referee("undo")
        step = await service.journal.last_step(campaign, game.party)
        if step is None:
            raise Refusal(
                f"There is nothing to undo. Undo reaches back {limits.UNDO_STEPS} changes,"
                f" or {limits.UNDO_BYTES // 2**20} MB of them."
            )
        changes, rewritten = _without(step, stored.state)
        if step.is_overtaken:
            await service.run(campaign, stored.state.after(changes, stored.state.last_id), caller, _require_sound)
        # The entry is gone if its maker has been forgotten.
        entry = await service.journal.entry(campaign, step.revision)
        campaign_rules.tell_undone(game, entry.events if entry else [])
        changes = {address: body for address, body in changes.items() if not waiting.is_wait(address)}
        restored, notice = service.game_of(stored.state.after(changes, stored.state.last_id), caller), None
        if waiting.is_kept(restored):
            waiting.start_afresh(restored)
            notice = waiting.follow(restored, service.seconds(), stored.revision + 1)
            changes |= restored.changes()
        commit = commit_of(campaign, stored.revision + 1, caller, game, changes)
        commit.undoable, commit.undoes = False, step.revision
        await service.save(stored, commit, partial(commit_rewriting_steps, service.database, rewritten))
        played = Played(None, game.events, game.viewer, campaign, commit.revision, game.ruleset, notice)
        return service.noted(caller, restored, played)


def _without(step: LastStep, state: State) -> tuple[dict[str, str | None], list[tuple[int, str, str | None]]]:
    """The present without that step, and each later step without it, so that they too can still be undone."""
    after: dict[str, str | None] = {}
    rewritten = []
    try:
        for revision, address, found in step.later:
            if waiting.is_wait(address):
                continue
            if address.startswith(BULK_PREFIX):
                raise Conflict
            before = step.earlier[address]
            rewritten.append(
                (revision, address, without_change(address, before, after.setdefault(address, found), found))
            )
        now = {
            address: without_change(address, step.earlier[address], body, state.parts.get(address))
            for address, body in after.items()
        }
    except Conflict:
        raise Refusal(_OVERTAKEN) from None
    return step.earlier | now, rewritten


def _require_sound(game: Game) -> None:
    """They may have built on it without changing it, as by entering a map that it loaded."""
    try:
        for party in game.parties:
            with game.with_party(party):
                emit(game, Vetting({}))
    except (Flaw, Refusal, LookupError):
        raise Refusal(_OVERTAKEN) from None
