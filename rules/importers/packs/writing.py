"""A campaign's own and added content, as one pack that another campaign can add."""

from typing import Any

from rules.core.game import Game
from rules.core.settings import SETTINGS
from rules.importers.packs.reading import Document
from rules.importers.packs.section import as_written, in_order


def document(game: Game) -> Document:
    game.require_referee("export the campaign's content")
    game.take_time()
    pack: Document = {"name": game.campaign.name}
    own_rules = {
        name: value
        for name, value in game.campaign.settings.items()
        if name in SETTINGS
        and value != game.ruleset.settings.get(name, game.ruleset.defaults.get(name, SETTINGS[name].default))
    }
    if own_rules:
        pack["settings"] = own_rules
    for section in in_order():
        entries = {**game.part(section.shelf).entries, **(section.apart(game) if section.apart else {})}
        written: list[tuple[str, dict[str, Any]]] = [
            (name, as_written(one)) for name, one in (section.write(game, key, entry) for key, entry in entries.items())
        ]
        if written:
            pack[section.name] = [one for _name, one in written] if section.is_list else dict(written)
    return pack


def as_toml(pack: Document) -> bytes:
    import tomli_w

    return tomli_w.dumps(pack).encode()
