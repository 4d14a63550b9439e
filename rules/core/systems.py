import importlib
import pkgutil
from functools import cache

# The readers of maps and tables register nothing, and are large. Each is imported when a file first needs it.
_ON_DEMAND = ("rules.maps.read", "rules.tables.reading.")


@cache
def load_all(package: str = "rules") -> None:
    """Import every module of a package, so that each has registered its parts, settings and listeners."""
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        if not module.name.startswith(_ON_DEMAND):
            importlib.import_module(module.name)
