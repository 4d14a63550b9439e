"""A save matrix as a reader hands it over."""

import re
from dataclasses import dataclass, field

from rules.characters.matrices import Row
from rules.core import names


@dataclass
class Given:
    """One matrix. Its labels are the class, method or sheet that its file gave it."""

    labels: tuple[str, ...] = ()
    rows: dict[int, Row] = field(default_factory=dict)
    as_bonuses: bool = False


def as_label(text: str) -> str:
    return " ".join(re.findall(r"\w+", names.fold(text)))
