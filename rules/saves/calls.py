"""The referee calls for a save, and each player answers with one tap."""

from typing import Annotated

from pydantic import Field

from rules.characters import party
from rules.characters.editing import back_offer
from rules.characters.party import Character, CharacterLeft
from rules.clock.state import Downtime
from rules.core.game import Game
from rules.core.hooks import on
from rules.core.parts import WORDED, Model, Part
from rules.core.refusal import Refusal, out_of_date
from rules.core.text import listed, strong
from rules.saves.rolls import Save, Saved, is_immune, resolve, understood

_CALLS_KEPT = 10


class Answer(Model):
    text: Annotated[str, WORDED]
    detail: Annotated[str, WORDED]
    immune: bool = False


class Call(Model):
    id: int
    save: Save
    answers: dict[int, Answer] = Field(default_factory=dict)


class Calls(Part, name="save-calls"):
    calls: list[Call] = Field(default_factory=list)


def heading(save: Save) -> str:
    danger = save.against or save.category
    return strong(f"Save against {danger}" if danger else "Saving throw")


def call(game: Game, save: Save) -> Call:
    game.require_referee("call for a save")
    save = understood(game, save)
    made = Call(id=game.new_id(), save=save)
    held = game.part(Calls)
    held.calls = [*held.calls, made][-_CALLS_KEPT:]
    game.tell(f"{heading(save)}: called.")
    _roll(game, made, [one for one in party.present(game) if is_immune(game, one, save)], "")
    return made


def awaited(game: Game, made: Call) -> list[Character]:
    return [character for character in party.present(game) if character.id not in made.answers]


def answer(game: Game, call_id: int, choice: str) -> Call:
    """Roll for each of the caller's characters who has yet to."""
    made = open_call(game, call_id)
    own = [character for character in party.everyone(game) if character.owner == game.user]
    rolling = [character for character in awaited(game, made) if character in own]
    if not own:
        raise Refusal("You have no character here to save. Roll one first.", party.ROLL_CHARACTER)
    answered = {one.name: made.answers[one.id] for one in own if one.id in made.answers}
    if not rolling and answered and all(given.immune for given in answered.values()):
        raise Refusal(f"No roll is needed: {listed(answered)} {'is' if len(answered) == 1 else 'are'} immune.")
    if not rolling and answered:
        raise Refusal("You have already rolled this save.")
    if not rolling:
        one = own[-1]
        back = [back_offer(one)] if one.away else []
        raise Refusal(f"{one.name} is {'away' if one.away else 'down'}, and needs no save.", *back)
    _roll(game, made, rolling, choice)
    return made


def roll_the_rest(game: Game, call_id: int, choice: str = "") -> Call:
    game.require_referee("roll for the others")
    made = open_call(game, call_id)
    if not awaited(game, made):
        raise out_of_date("everyone has rolled.")
    _roll(game, made, awaited(game, made), choice)
    return made


def open_call(game: Game, call_id: int) -> Call:
    for made in game.part(Calls).calls:
        if made.id == call_id:
            return made
    raise out_of_date("that save is no longer called for. Use /save roll.")


def _roll(game: Game, made: Call, characters: list[Character], choice: str) -> None:
    save = made.save.choosing(choice) if choice else made.save
    for character in characters:
        saved = resolve(game, character, save)
        made.answers[character.id] = _briefly(character, save, saved, choice)
        game.tell(saved.text, saved.detail)


def _briefly(character: Character, save: Save, saved: Saved, choice: str) -> Answer:
    """Without what the call's heading says already."""
    if saved.immune:
        return Answer(text=saved.text, detail=saved.detail, immune=True)
    who = f"{character.name}'s {choice} save" if choice else character.name
    text = f"{strong('Success' if saved.success else 'Failure')} · {who}: {strong(saved.total)}"
    return Answer(text=text, detail=saved.detail.removesuffix(f" · {save.hd} HD"))


@on(Downtime)
def _close_calls(game: Game, _downtime: Downtime) -> None:
    game.put(Calls())


@on(CharacterLeft)
def _drop_answers(game: Game, left: CharacterLeft) -> None:
    for made in game.part(Calls).calls:
        made.answers.pop(left.character.id, None)
