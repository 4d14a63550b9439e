"""The JSON Schema of a pack, made from the sections."""

import json
from pathlib import Path

from rules.core.systems import load_all
from rules.importers.packs import reading

PAGE = Path(__file__).parents[2] / "docs" / "pack.schema.json"


def page():
    load_all()
    return json.dumps(reading.schema(), indent=1, ensure_ascii=False) + "\n"
