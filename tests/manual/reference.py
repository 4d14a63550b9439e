"""The command reference, made from the command tree."""

from pathlib import Path

from discord import AppCommandType, app_commands

from bot import Settings, create_bot
from rules.core.settings import SETTINGS

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"

_HEAD = """# Command reference

`[option]` may be left out. An option that names something suggests names as you type, and takes any letter case.
This page is made from the bot's own commands, by `python3 launch.py docs`.
"""


def top_level(kind=AppCommandType.chat_input):
    return sorted(create_bot(Settings()).tree.get_commands(type=kind), key=lambda command: command.name)


def commands_of(top):
    if isinstance(top, app_commands.Group):
        return sorted(top.commands, key=lambda command: command.name)
    return [top]


def every_command():
    return [command for top in top_level() for command in commands_of(top)]


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _option(option):
    name = option.display_name if option.required else f"[{option.display_name}]"
    choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
    return f"`{name}` {option.description}" + (f": {choices}" if choices else "")


def _values(setting):
    if isinstance(setting.values, range):
        return f"`{setting.default}`; from {setting.values[0]} to {setting.values[-1]}"
    return ", ".join(f"`{value}`" for value in setting.choices())


def page():
    lines = [_HEAD]
    for top in top_level():
        lines += [f"## /{top.name}\n", _row("Command", "What it does", "Options"), "|---|---|---|"]
        for command in commands_of(top):
            options = "<br>".join(map(_option, command.parameters))
            lines.append(_row(f"`/{command.qualified_name}`", command.description, options))
        lines.append("")
    lines += ["## On a message\n", "Hold or right-click a message, and choose **Apps**.\n"]
    lines += [_row("Entry", "What it does"), "|---|---|"]
    lines += [*(_row(f"**{menu.name}**", menu.extras["about"]) for menu in top_level(AppCommandType.message)), ""]
    lines += ["## House rules\n", _row("Rule", "What it decides", "Values, with the default first"), "|---|---|---|"]
    lines += [_row(f"`{name}`", setting.about, _values(setting)) for name, setting in sorted(SETTINGS.items())]
    return "\n".join(lines) + "\n"
