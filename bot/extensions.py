"""A host's own modules, named in the settings."""

import importlib
from collections.abc import Iterable
from types import ModuleType

from bot.problems import Problem


def load_extensions(names: Iterable[str]) -> list[ModuleType]:
    """Each is imported once in a process, and not by `load_extension`, which would register its parts twice."""
    try:
        return [importlib.import_module(name) for name in names]
    except ImportError as error:
        raise Problem(f"Cannot load an extension: {error}. Install it, or put its folder on PYTHONPATH.") from None
