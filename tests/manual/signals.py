"""The architecture page's table of signals, made from the code."""

import inspect
import re
import sys
from pathlib import Path

from rules.core import hooks
from rules.core.systems import load_all
from rules.items.objects import signals as of_objects

PAGE = Path(__file__).parents[2] / "docs" / "architecture.md"


def _signals():
    """Whatever is emitted or listened for."""
    sources = "".join(path.read_text(encoding="utf-8") for path in PAGE.parents[1].glob("rules/**/*.py"))
    emitted = set(re.findall(r"emit\(\s*[\w.()]+,\s*([A-Z]\w+)\(", sources))
    emitted |= set(re.findall(r"^class (\w+)(?<!Deed):", inspect.getsource(of_objects), re.MULTILINE))
    modules = [module for name, module in sys.modules.items() if name.startswith("rules.")]
    found = {vars(module)[name] for module in modules for name in emitted & vars(module).keys()}
    return found | {
        signal for signal, heard in hooks.listeners().items() if heard and signal.__module__.startswith("rules.")
    }


def table():
    load_all()
    rows = ["| Signal | In `rules.` | When | Heard by, in order |", "|---|---|---|---|"]
    for signal in sorted(_signals(), key=lambda signal: (signal.__module__, signal.__name__)):
        heard = (name.split(".")[1] for name in hooks.listeners().get(signal, ()) if name.startswith("rules."))
        about = "" if signal.__doc__.startswith(f"{signal.__name__}(") else signal.__doc__
        when = re.split(r"(?<=\.)\s", " ".join(about.split()))[0]
        where = signal.__module__.removeprefix("rules.")
        rows.append(f"| `{signal.__name__}` | `{where}` | {when} | {', '.join(dict.fromkeys(heard))} |")
    return "\n".join(rows) + "\n"


def page():
    return re.sub(r"\| Signal \| In `rules.*\n(\|.*\n)*", lambda _old: table(), PAGE.read_text(encoding="utf-8"))
