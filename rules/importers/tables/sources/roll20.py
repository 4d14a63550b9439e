"""The commands that Roll20's TableExport script writes."""

import html
import re

from rules.core.refusal import Refusal
from rules.importers.files.cells import Row
from rules.importers.tables.draft import WEIGHTED, Draft

_COMMAND = re.compile(r"^[ \t]*!import-table(-item)?[ \t]+--(.*)", re.MULTILINE | re.IGNORECASE)
_ESCAPE = re.compile(r"<%%([0-9]{1,5})%%>")
_HYPHENS = re.compile(r"<%%-%%>|\[TABLEEXPORT:ESCAPE\]")
_TABLE_ROLL = re.compile(r"\[\[ ?1?t\[([^\[\]]{1,200})\] ?\]\]")
# The weight and the picture are optional, and the text may itself hold two hyphens.
_TAIL = re.compile(r"(?:\s|(?=--[0-9.]+\s+--))--([0-9.]*)(?:\s+--\S*)?$")


def is_roll20(text: str) -> bool:
    return bool(_COMMAND.search(text))


def read_roll20(text: str) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if found := _COMMAND.match(" ".join(line.split())):
            name, _, rest = found[2].partition(" --")
            draft = drafts.setdefault(name, Draft(_unescaped(name), WEIGHTED, []))
            if not found[1]:
                draft.hidden, draft.rows = rest.lower() == "hide", []
            elif not rest:
                raise Refusal(f"Row {number} has no entry. It should read: !import-table-item --Table --Text --1 --")
            else:
                tail = _TAIL.search(rest)
                weight, words = (tail[1], rest[: tail.start()]) if tail else ("", rest)
                draft.rows.append(Row(number, [weight or "1", _unescaped(words)]))
    return list(drafts.values())


def _unescaped(text: str) -> str:
    return _TABLE_ROLL.sub(r"[[\1]]", html.unescape(_ESCAPE.sub(r"&#\1;", _HYPHENS.sub("--", text))))
