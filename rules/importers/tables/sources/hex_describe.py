"""Hex Describe's tables: a heading after a semicolon, and then lines of weight, comma and text."""

import re
from functools import partial

from rules.core.text import some_of
from rules.importers.files.cells import Row
from rules.importers.tables.draft import Draft
from rules.importers.tables.sources.foundry import plain_text
from rules.importers.tables.sources.grammars import Grammar, inside_out, is_made, unmade
from rules.tables import links

_OPENS = re.compile(r"^;[^;,\n]+\n(?:(?:#.*)?\n){0,20}[0-9]+,", re.MULTILINE)
_ENTRY = re.compile(r"([0-9]+),(.*)")
_CALL = re.compile(r"\[([^][]*)\]")
_REDIRECT = re.compile(r"\[\[redirect [^][]*\]\]")
_REMEMBERS = re.compile(r"^(?:(?:same|here|nearby|other|global|with|and|later|append|save) )+")
_RESTYLES = re.compile(r"^(?:(?:capitalize|titlecase|highlightcase|normalize|quote) )+")


def is_hex_describe(text: str) -> bool:
    return bool(_OPENS.search(text))


def read_hex_describe(text: str) -> list[Draft]:
    grammar, draft, strays = Grammar(), None, []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith(";"):
            draft = grammar.begin(line[1:].strip())
        elif draft and (entry := _ENTRY.fullmatch(line)):
            draft.rows.append(Row(number, [entry[1], entry[2]]))
        elif line and not line.startswith("#"):
            strays.append(str(number))
    if strays:
        grammar.notes[f"Left out, having no weight and comma: row {some_of(strays, 3)}."] = None
    aliases = {alias: source for call in _CALL.findall(text) for source, _as, alias in [call.rpartition(" as ")] if _as}
    call = partial(_call, grammar, aliases)
    return grammar.drafts(lambda entry: _unstyled(inside_out(_CALL, call, _REDIRECT.sub("", entry))))


def _call(grammar: Grammar, aliases: dict[str, str], found: re.Match[str]) -> str:
    inside = found[1]
    if "|" in unmade(inside):
        return grammar.one_of([("1", each) for each in re.split(r"\|(?![^\ue000]*\ue001)", inside)])
    if inside in grammar:
        return grammar.link(inside)
    if links.is_dice(dice := inside.partition(" as ")[0]):
        return grammar.rolled(dice)
    name = _REMEMBERS.sub("", _RESTYLES.sub("", inside))
    if name != _RESTYLES.sub("", inside) or " as " in name:
        grammar.notes["What it would remember (same, here, nearby) is rolled afresh each time."] = None
    if name.startswith("store "):
        return ""
    if is_made(name) and (lists := grammar.like(name)):
        grammar.notes["A call whose name is itself rolled picks evenly among the tables that fit."] = None
        return grammar.one_of([("1", grammar.link(each)) for each in lists])
    if is_made(name):
        grammar.notes["A call whose name is itself rolled is left as words."] = None
        return name
    source = name if name in grammar else _REMEMBERS.sub("", aliases.get(name, name.partition(" as ")[0]))
    return source.removeprefix("store ") if source.startswith("store ") else grammar.link(source)


def _unstyled(text: str) -> str:
    return plain_text(re.sub(r"(\*{1,2})([^*]+)\1", r"\2", text))
