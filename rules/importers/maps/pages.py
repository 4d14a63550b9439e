"""Text that was copied from a printed page, less what is there only for the paper's sake."""

import re

_BOXES = re.compile(r"\b(HP:?)((?:\s{1,9}[0-9]{1,3} ?[☐□❑](?:\s{0,9}[☐□❑])*)+)", re.IGNORECASE)
_NEW_PAGE = re.compile(r"^[0-9]{1,3}\n(.{4,120})$", re.MULTILINE)
_UNFINISHED = re.compile(r"(?:,|\bvs\.| (?:an?|the|of|to|in|at|from|and|or|with|see|are|is|than|worth|rooms?|areas?))$")
_SHORTEST_WRAP = 25


def tidied(text: str) -> str:
    """Without boxes to tick for hit points, page numbers or running heads. Every other line keeps its row."""
    title = text.strip().partition("\n")[0].strip()
    text = _BOXES.sub(_hit_points, text)
    return _NEW_PAGE.sub(lambda found: "\n" if len(title) > 3 and title in found[1] else found[0], text)


def _hit_points(found: re.Match[str]) -> str:
    return f"{found[1]} {', '.join(re.findall('[0-9]+', found[2]))}" + "\n" * found[2].count("\n")


def breaks_off(line: str) -> bool:
    """Whether a narrow column has cut its sentence short."""
    return len(line) >= _SHORTEST_WRAP and bool(_UNFINISHED.search(line[-12:]))
