"""Reading a pack with no campaign: one that ships with a rule set, or a file that is only being checked."""

import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from rules.core import data
from rules.core.game import THE_BOT, Game, middling_dice
from rules.core.library import Shelf, of_shipped_pack
from rules.core.parts import State
from rules.core.rulesets import USUAL, packs
from rules.core.text import plain
from rules.importers.packs import keeping, reading
from rules.importers.packs.section import SECTIONS, in_order


def _blank_game(ruleset: str) -> Game:
    game = Game(State(), THE_BOT, middling_dice)
    game.campaign.referees, game.campaign.ruleset = [THE_BOT], ruleset
    game.campaign.settings = dict(game.ruleset.settings)
    return game


@cache
def _opened(pack: str) -> tuple[Game, reading.Document]:
    """It is read under the rule set that its own extends, and with its own settings."""
    ruleset = next(one for one in packs().values() if one.pack == pack)
    game = _blank_game(USUAL if packs()[ruleset.extends].pack == pack else ruleset.extends)
    game.campaign.settings = dict(ruleset.settings)
    return game, tomllib.loads((data.DATA / "packs" / f"{pack}.toml").read_text(encoding="utf-8"))


@cache
def _shelved(pack: str, shelf: type[Shelf[Any]]) -> Mapping[str, Any]:
    """A section is read when it is first wanted, after those that it may name, so that no one move reads them all."""
    game, document = _opened(pack)
    written = [section for section in in_order() if section.name in document]
    if not (wanted := next((section for section in written if section.shelf is shelf), None)):
        return {}
    for earlier in written[: written.index(wanted)]:
        _shelved(pack, earlier.shelf)
    part = reading.pack_model().model_validate({"name": pack, wanted.name: document[wanted.name]})
    return {one.key: one.value for one in keeping.shelve(game, part).get(wanted.name, ())}


of_shipped_pack.answer(_shelved)


def report(file: bytes) -> dict[str, Any]:
    """Return what a campaign under the house rules would make of this pack."""
    game, document = _blank_game(USUAL), reading.parse(file)
    sections = {
        name: [
            {
                "name": SECTIONS[name].name_of(game, entry.key, entry.value),
                "played": list(map(plain, entry.played)),
                "left": list(map(plain, entry.left)),
            }
            for entry in entries
        ]
        for name, entries in keeping.add(game, document).items()
    }
    return {"pack": keeping.added_names(game)[0], "settings": game.campaign.settings, **sections}
