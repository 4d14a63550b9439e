"""The whole command tree, against Discord's limits."""

import re

from discord import AppCommandType

from bot import Settings, create_bot


def nodes(payload):
    yield payload
    for inner in payload.get("options", ()):
        yield from nodes(inner)


def test_the_tree_is_within_discords_limits():
    tree = create_bot(Settings()).tree
    tops, menus = (tree.get_commands(type=kind) for kind in (AppCommandType.chat_input, AppCommandType.message))
    assert len(menus) <= 5 and all(len(menu.name) <= 32 for menu in menus)
    assert len(tops) <= 100
    for top in tops:
        size = 0
        for node in nodes(top.to_dict(tree)):
            options, choices = node.get("options", []), node.get("choices", [])
            assert re.fullmatch("[-a-z0-9]{1,32}", node["name"])
            assert 3 <= len(node["description"]) <= 100, node
            assert len(options) <= 25 and len(choices) <= 25
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(node["name"] + node["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
        assert size <= 8_000, top.name
