"""Perchance generators: lists by indentation, with settings, weights, and calls in brackets."""

import re
from functools import partial

from rules.core import limits
from rules.importers.files.cells import Row
from rules.importers.tables.draft import Draft
from rules.importers.tables.sources.foundry import plain_text
from rules.importers.tables.sources.grammars import UNINFLECTED, Grammar, inside_out
from rules.tables import links

_LIST = re.compile(r"^([A-Za-z_$][\w$]*)[ \t]*(?://.*)?\n+[ \t]+\S", re.MULTILINE)
_SETTING = re.compile(r"([A-Za-z_$][\w$]*) *= *(.*)")
_WEIGHT = re.compile(r"(.*?) ?\^ ?([0-9.]+|([0-9]{1,6})/([1-9][0-9]{0,5})|\[.*\])")
_FUNCTION = re.compile(r"(?:async )?[\w$]+ ?\([^()]*\) *=>.*")
_DICE_CALL = re.compile(r"""[\w$]+\( *["']([^"']{1,40})["'] *\)""")
_COMMENT = re.compile(r"(?:^|(?<=\s))//.*")
_CALL = re.compile(r"(?<!\\)(?:\[([^][{}]*)\]|\{([^][{}]*)\})")
_PATH = re.compile(r"(?:[\w$]+ *= *)?([A-Za-z_$][\w$]*(?:\.[\w$]+)*)")
# These lists are the generator's web page, and no part of what it rolls.
_OF_THE_PAGE = ("description", "title", "subtitle", "$meta")
_SCRIPT = "=>"


def is_perchance(text: str, filename: str) -> bool:
    """An outline that is merely indented has none of its marks."""
    lists = set(_LIST.findall(text))
    marked = re.search(r"^(?:[A-Za-z_$][\w$]* = \S|//)|\^[0-9./]+$", text, re.MULTILINE)
    return filename.endswith(".perchance") or bool(lists and (marked or lists & set(re.findall(r"\[(\w+)", text))))


def read_perchance(text: str) -> list[Draft]:
    grammar, settings, path = Grammar(), dict[str, str](), list[tuple[int, str]]()
    lines = [(at, _COMMENT.sub("", line).rstrip().expandtabs(2)) for at, line in enumerate(text.split("\n"), 1)]
    lines = [(at, line) for at, line in lines if line]
    for (number, line), (_next, below) in zip(lines, [*lines[1:], (0, "")], strict=False):
        depth, words = _depth(line), line.strip()
        path = [(above, name) for above, name in path if above < depth]
        parent = path[-1][1] if path else ""
        if any(name == _SCRIPT for _above, name in path) or (path and path[0][1] in _OF_THE_PAGE):
            continue
        if _FUNCTION.fullmatch(words):
            path.append((depth, _SCRIPT))
            continue
        if setting := _SETTING.fullmatch(words):
            settings[f"{parent}.{setting[1]}".lstrip(".")] = setting[2].replace("[this.", f"[{parent}.")
            continue
        weight, words = _weighed(grammar, words)
        if _depth(below) > depth and len(path) < limits.TABLE_NESTING:
            path.append((depth, f"{parent}.{words}".lstrip(".")))
            words = grammar.link(grammar.begin(path[-1][1]).name) if path[0][1] not in _OF_THE_PAGE else ""
        if parent:
            grammar.begin(parent).rows.append(Row(number, [weight, words]))
    _list_the_settings(grammar, settings)
    # A name given to a result, as in [a = animal], stands for its list.
    aliases = dict(re.findall(r"[\[,] *([\w$]+) *= *([\w$.]+)", text))
    call = partial(_call, grammar, settings, aliases)
    starts = [*re.findall(r"^\[([\w.]+)\]$", settings.get("$output", "")), "$output", "output"]
    return grammar.drafts(lambda entry: _unescaped(inside_out(_CALL, call, entry)), starts)


def _list_the_settings(grammar: Grammar, settings: dict[str, str]) -> None:
    """A list that has only settings gives its `$output`, or else each of them by name."""
    owned: dict[str, dict[str, str]] = {}
    for path, value in settings.items():
        owner, _dot, name = path.rpartition(".")
        owned.setdefault(owner, {})[name] = value
    for owner, own in owned.items():
        if owner in grammar and not grammar.begin(owner).rows:
            words = own.get("$output") or "; ".join(f"{name}: {value}" for name, value in own.items())
            grammar.begin(owner).rows.append(Row(1, ["1", words]))
    start = settings.get("$output") or settings.get("output", "")
    if start and "output" not in grammar and not re.fullmatch(r"\[[\w.]+\]", start):
        grammar.begin("output").rows.append(Row(1, ["1", start]))


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _weighed(grammar: Grammar, words: str) -> tuple[str, str]:
    found = _WEIGHT.fullmatch(words) if "^" in words[-40:] else None
    if found and found[2].startswith("["):
        grammar.notes["A weight that is worked out by a script is taken as 1."] = None
        return "1", found[1]
    if found and found[3]:
        return f"{max(int(found[3]) / int(found[4]), 0.001):.3f}", found[1]
    return (found[2], found[1]) if found else ("1", words)


def _call(grammar: Grammar, settings: dict[str, str], aliases: dict[str, str], found: re.Match[str]) -> str:
    if found[2] is not None:
        return _in_braces(grammar, found[2])
    if (dice := _DICE_CALL.search(found[1])) and links.is_dice(dice[1]):
        return grammar.rolled(dice[1])
    path = _PATH.match(found[1].rpartition(",")[2].strip())
    steps = path[1].split(".") if path else []
    steps[:1] = aliases.get(steps[0], steps[0]).split(".") if steps and steps[0] not in grammar else steps[:1]
    if {"pluralForm", "pastTense"} & set(steps):
        grammar.notes[UNINFLECTED] = None
    for name in (".".join(steps[:end]) for end in range(len(steps), 0, -1)):
        if name in grammar:
            if "selectMany" in steps or "selectUnique" in steps:
                grammar.notes["Where it selects several from a list, one is rolled."] = None
            return grammar.link(name)
        if name in settings:
            return settings[name][: limits.TEXT_LENGTH]
    if len(steps) == 1 and path and path[0] == found[1]:
        return grammar.link(steps[0])
    grammar.notes["Scripts in square brackets are left out."] = None
    return ""


def _in_braces(grammar: Grammar, inside: str) -> str:
    if span := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,6})", inside):
        low, high = sorted((int(span[1]), int(span[2])))
        return grammar.rolled(f"1d{high - low + 1}{f'{low - 1:+}' if low != 1 else ''}")
    if inside.startswith("import:"):
        return grammar.link(inside.removeprefix("import:"))
    return grammar.one_of([_weighed(grammar, each) for each in inside.split("|")]) if "|" in inside else inside


def _unescaped(text: str) -> str:
    return plain_text(re.sub(r"\\(.)", lambda escape: " " if escape[1] in "snt" else escape[1], text))
