"""The process: command line, settings, client, storage and the campaign service."""

import importlib
from typing import Any

# A whole bot is put together in `cogs`, the top layer. Hosts know `create_bot` by this package's name.
_HOMES = {"Rushlight": "bot.client", "Settings": "bot.settings", "create_bot": "cogs"}


def __getattr__(name: str) -> Any:
    """Load these only when they are asked for, so that a worker can use the storage without loading discord.py."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(importlib.import_module(_HOMES[name]), name)
