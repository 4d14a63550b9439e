"""Taking someone out of a campaign's past, and leaving what they did to the table's game."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from rules import campaign
from rules.characters import party
from rules.core.events import Event
from rules.core.game import Game, middling_dice
from rules.core.parts import BULK_PREFIX, NotLoaded, State, type_at
from rules.core.refusal import Refusal

# An undo step: parts as they were before a move, and None where there was none.
Step = Mapping[str, str | None]


@dataclass
class Past:
    """A campaign's undo history, as if they had never had anything in it."""

    last_id: int
    # By revision. A step that is missing changed only what was theirs.
    steps: dict[int, Step] = field(default_factory=dict)
    # The revisions of those that are missing.
    own_steps: set[int] = field(default_factory=set)
    # The addresses of the parts that hold nothing of theirs.
    shared: set[str] = field(default_factory=set)
    # Their characters' names, now and earlier.
    names: set[str] = field(default_factory=set)


def past_without(user: int, state: State, steps: Mapping[int, Step]) -> Past:
    """Forget them at each moment that undo could go back to, and make the steps afresh from what is left."""
    past = Past(state.last_id)
    later = _without(user, state, past)
    past.shared = {address for address, body in state.parts.items() if later.get(address) == body}
    past.shared |= state.bulk_sizes.keys()
    referees = Game(State(later), 0, middling_dice).campaign.referees
    for revision in sorted(steps, reverse=True):
        state = state.after(steps[revision], state.last_id)
        try:
            earlier = _without(user, state, past, referees)
        except (Refusal, NotLoaded):
            # Undo must not bring them back, so it stops here.
            break
        step = {address: body for address, body in steps[revision].items() if address.startswith(BULK_PREFIX)}
        for address in earlier.keys() | later.keys():
            if _differ(address, earlier.get(address), later.get(address)):
                step[address] = earlier.get(address)
        if step:
            past.steps[revision] = step
        else:
            past.own_steps.add(revision)
        later = earlier
    return past


def _without(user: int, state: State, past: Past, heirs: Collection[int] = ()) -> Mapping[str, str]:
    game = Game(state, 0, middling_dice)
    past.names |= {character.name for character in party.in_campaign(game) if character.owner == user}
    campaign.forget(game, user)
    # Or an undo would leave the campaign with no referee.
    game.campaign.referees = game.campaign.referees or list(heirs)
    past.last_id = max(past.last_id, game.last_id)
    return state.after(game.changes(), game.last_id).parts


def _differ(address: str, one: str | None, other: str | None) -> bool:
    """A blank part is as good as none."""
    if one == other:
        return False
    kind = type_at(address)
    if not (one and other) and any(field.is_required() for field in kind.model_fields.values()):
        return True
    return kind.model_validate_json(one or "{}") != kind.model_validate_json(other or "{}")


def unsigned(events: Iterable[Event], user: int, names: Collection[str]) -> list[Event]:
    """A move of theirs as the log keeps it: with no secret of their own, and no name of their characters."""
    unnamed = party.NamesForgotten(names).out_of
    return [
        replace(event, text=unnamed(event.text), detail=unnamed(event.detail), offers=())
        for event in events
        if not (event.secret and user in event.secret.users)
    ]
