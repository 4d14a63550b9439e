"""Undo. Each party takes back its own last move, and leaves what other parties have done since."""

from functools import partial

from bot.caller import Caller
from bot.service import CampaignService, Played, commit_of
from bot.storage.commits import commit_rewriting_steps
from rules import campaign as campaign_rules
from rules.core import limits
from rules.core.events import visible
from rules.core.game import Game, Parties
from rules.core.hooks import emit
from rules.core.refusal import Refusal
from rules.core.text import plain, quote
from rules.core.vetting import Flaw, Vetting
from rules.parties.post.concluding import conclude_undo
from rules.parties.taking_back import InTheWay, UndoStep, without


async def undo(service: CampaignService, caller: Caller) -> Played[None]:
    campaign = await service.locate(caller)
    async with service.lock(campaign):
        stored = await service.load(campaign)
        game = service.game_of(stored.state, caller)
        game.require_referee("undo")
        steps = await service.journal.steps_back_to(campaign, game.party)
        if not steps:
            raise Refusal(
                f"There is nothing to undo. Undo reaches back {limits.UNDO_STEPS} changes,"
                f" or {limits.UNDO_BYTES // 2**20} MB of them."
            )
        step, *later = steps
        try:
            changes, rewritten = without(step, later, stored.state.parts)
            state = stored.state.after(changes, stored.state.last_id)
            if later:
                await service.run(campaign, state, caller, partial(_require_sound, last=later[-1]))
        except InTheWay as blocked:
            raise await _refusal(service, campaign, game, blocked.step) from None
        # The entry is gone if its maker has been forgotten.
        entry = await service.journal.entry(campaign, step.revision)
        restored = service.game_of(state, caller)
        campaign_rules.tell_undone(restored, entry.events if entry else [])
        conclusion = conclude_undo(restored, changes, service.seconds(), stored.revision + 1)
        commit = commit_of(campaign, stored.revision + 1, caller, restored, conclusion)
        commit.undoable, commit.undoes = False, step.revision
        await service.save(stored, commit, partial(commit_rewriting_steps, service.database, rewritten))
        return Played.of(None, restored, campaign, commit.revision)


def _require_sound(game: Game, last: UndoStep) -> None:
    """Two records that each stand alone may yet clash, as two characters of one name do."""
    try:
        for party in game.parties:
            with game.with_party(party):
                emit(game, Vetting({}))
    except (Flaw, Refusal, LookupError):
        raise InTheWay(last) from None


async def _refusal(service: CampaignService, campaign: int, game: Game, later: UndoStep) -> Refusal:
    entry = await service.journal.entry(campaign, later.revision)
    said = [plain(event.text).partition("\n")[0] for event in visible(entry.events if entry else [], game.viewer)]
    what = quote(next(filter(None, said), "a private change"))
    whose = out.name if (out := game.part(Parties).out.get(later.party)) else "the first party"
    return Refusal(
        f"Another party has since changed or relied on what that move changed. This move of {whose} is in the way:"
        f" {what}. Undo back to it in their channel first, or put it right by hand."
    )
