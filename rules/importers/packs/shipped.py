"""Reading a pack with no campaign: one that ships with a rule set, or a file that is only being checked."""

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
from rules.importers.packs.section import SECTIONS


def _blank_game(ruleset: str) -> Game:
    game = Game(State(), THE_BOT, middling_dice)
    game.campaign.referees, game.campaign.ruleset = [THE_BOT], ruleset
    game.campaign.settings = dict(game.ruleset.settings)
    return game


@cache
def _shelves(pack: str) -> dict[type, Mapping[str, Any]]:
    """It is read under the rule set that its own extends, and with its own settings."""
    ruleset = next(one for one in packs().values() if one.pack == pack)
    game = _blank_game(USUAL if packs()[ruleset.extends].pack == pack else ruleset.extends)
    game.campaign.settings = dict(ruleset.settings)
    document = reading.parse((data.DATA / "packs" / f"{pack}.toml").read_bytes())
    shelved = keeping.shelve(game, reading.checked(reading.pack_model(), document))
    return {SECTIONS[name].shelf: {one.key: one.value for one in entries} for name, entries in shelved.items()}


@of_shipped_pack.answer
def _on_that_shelf(pack: str, shelf: type[Shelf[Any]]) -> Mapping[str, Any]:
    return _shelves(pack).get(shelf, {})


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
