"""The help topics, and finding them by any word in them."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

from rules.core import names

FIRST_TOPIC = "start"

_FOLDER = Path(__file__).parent
# What a word counts for in a topic's name, among its subjects and in its title. On the page it counts 1 each time.
_NAME, _SUBJECT, _TITLE = 400, 100, 20
_MOST_ON_A_PAGE = 5
_LONGEST_QUESTION = 200


@cache
def topics() -> dict[str, str]:
    paths = sorted((_FOLDER / "topics").glob("*.md"), key=lambda path: (path.stem != FIRST_TOPIC, path))
    return {path.stem: path.read_text(encoding="utf-8").strip() for path in paths}


def title(topic: str) -> str:
    return topics()[topic].partition("\n")[0].strip("*")


def matching(typed: str) -> list[str]:
    """Best first. The start of a word counts only if no whole word matches, so that "torch" is not Torchbearer."""
    question = _words(typed[:_LONGEST_QUESTION])
    titled = [topic for topic in topics() if _words(title(topic)) == question]
    found = _ranked(question, _same_word) or _ranked(question, str.startswith)
    return list(dict.fromkeys([*titled, *found]))


def _ranked(question: list[str], matches: Callable[[str, str], bool]) -> list[str]:
    scores: dict[str, float] = {}
    for asked in dict.fromkeys(question):
        weights = {
            topic: weight
            for topic, words in _index().items()
            if (weight := sum(count for word, count in words.items() if matches(word, asked)))
        }
        for topic, weight in weights.items():
            # A word that is on many pages says little about which is meant.
            scores[topic] = scores.get(topic, 0) + weight / len(weights)
    return sorted(scores, key=lambda topic: -scores[topic])


def _same_word(word: str, asked: str) -> bool:
    shorter, longer = sorted((word, asked), key=len)
    return longer in (shorter, f"{shorter}s", f"{shorter}es")


@cache
def _index() -> dict[str, Counter[str]]:
    subjects = tomllib.loads((_FOLDER / "subjects.toml").read_text(encoding="utf-8"))
    index = {}
    for topic, page in topics().items():
        words = Counter({word: min(count, _MOST_ON_A_PAGE) for word, count in Counter(_words(page)).items()})
        for text, weight in ((topic, _NAME), (subjects.get(topic, ""), _SUBJECT), (title(topic), _TITLE)):
            words.update(dict.fromkeys(_words(text), weight))
        index[topic] = words
    return index


def _words(text: str) -> list[str]:
    """Lone letters are left out: "a" and the "s" of "party's" are on every page."""
    return re.findall(r"\w\w+", names.fold(text))
