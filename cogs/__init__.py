"""What people see: commands, buttons and replies. No rule and no SQL."""

import importlib
import pkgutil

from bot.client import Rushlight
from bot.extensions import load_extensions
from cogs.campaign.board import board_text
from cogs.ui import commands, errors
from rules.core.systems import load_all


def prepare(client: Rushlight) -> None:
    """Import every cog and the host's extensions. Their `setup` is awaited when the client starts."""
    load_all(__name__)
    own = [f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__)]
    modules = [importlib.import_module(name) for name in own] + load_extensions(client.settings.extensions)
    client.cog_setups = [module.setup for module in modules if hasattr(module, "setup")]
    # Now, so that the tree can be read before a login, and so that an extension need not have a cog.
    for command in commands.TOP_LEVEL:
        client.tree.add_command(command)
    client.tree.error(errors.on_tree_error)
    client.boards.wording = board_text
