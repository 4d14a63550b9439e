"""Powers in the words that books use: "poison (save +2, 1d4 turns)", "regenerates 3", "immune to sleep and charm".

Words are played only if they are a power's name and its numbers, or a phrase.
Prose that merely mentions one is left as a note.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from pydantic import Field, ValidationError

from rules.core import data, names
from rules.core.game import Game
from rules.core.nouns import NUMBERS
from rules.core.parts import Model
from rules.core.text import filled
from rules.dice.notation import as_dice
from rules.effects import phrases
from rules.effects.phrases.words import spelt
from rules.fight import phrased_powers
from rules.fight.powers import Power, Powers

_DICE = r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,3})?"
# In the order that they are taken out of a phrase.
_TERMS = {
    "uses": r"\b([0-9]{1,2}) ?(?:[x×]|times)? ?(?:/|a |per |each )? ?(?:day|daily)(?<![0-9] day)\b",
    "chance": r"\b([1-6])[ -]in[ -]6\b",
    "delay": r"\bafter ([0-9]{1,2}) rounds?\b",
    "lasts": rf"\b((?:{_DICE}|[0-9]{{1,3}}) (?:round|minute|turn|hour|day|week|month|year)s?)\b",
    "dice": rf"\b({_DICE})\b",
    "modifier": r"(?<!\w)([+-][0-9])\b(?! to (?:hit|attack)\w* for)",
    "range": r"\b([0-9]{1,3}) ?(?:'|’|ft\b|feet\b)",
    "count": r"\b([0-9]{1,3})(?:hp)?\b",
}
_ELEMENTS = {
    "fire": "fire|fiery|flames?|heat",
    "cold": "cold|frost|ice",
    "lightning": r"lightning|electric\w*",
    "acid": "acid",
    "gas": "gas|gases|chlorine",
    "steam": "steam",
}
_HOW_OFTEN = {"once": 1, "twice": 2, "thrice": 3} | {f"{word} times": count for word, count in NUMBERS.items()}
ATTACK_NAMES = re.compile(r"\b(bite|sting|claw|touch|tentacle|beak|fang|spine|tail|talon|spit|horn|gore)s?\b")
_FILLER = re.compile(
    r"\b(?:a|an|the|its?|is|are|has|can|be|of|for|in|on|at|with|or|and|per|each|every|must|causes?|hits?|attacks?"
    r"|sav(?:e|es|ing)|throw|vs|versus|against|onset|rounds?|hp|points?|levels?|damage|half|weapons?|special|successful"
    r"|cone|line|cloud|victims?|targets?)\b|[^\w]"
)
_DEADLY = re.compile(r"(?<!non-)(?<!non )(?<!not )(?<!never )\b(?:death|die|dies|deadly|fatal|lethal|kills?)\b")
_COMMAS = re.compile(r"(?:,| and | & )(?![^(]*\))")
# A list that follows "afraid of" or "vulnerable to" is not of its own powers.
_PROSE = re.compile(r"\b(?:of|to|by|from|against|vs|resist\w*|hates?|fears?)\b|(?:\S+ ){3}")
_IMMUNE = re.compile(r"(?:immun(?:e|ity|ities)|unharmed|unaffected)(?: to| by|:) (.+)|(.+) immun(?:e|ity)")


class PowerKind(Model):
    """A `Power` with {terms} to fill in, and the words by which it is known."""

    words: list[str]
    # Words that may come with those, and add nothing.
    allowing: list[str] = Field(default_factory=list)
    # It is chosen only if the phrase gives this term, and one of `saying`, and its monster's name has one of `owners`.
    needs: str = ""
    saying: list[str] = Field(default_factory=list)
    owners: list[str] = Field(default_factory=list)
    # It is passed over if the phrase goes on in words that are not understood, and none of them is of death.
    lethal: bool = False
    # The attacks that it rides on, if none is named and the monster has such a one.
    prefers: list[str] = Field(default_factory=list)
    usual: dict[str, str] = Field(default_factory=dict)
    power: dict[str, Any]

    @cached_property
    def patterns(self) -> tuple[str, ...]:
        """Return one each for its `words`, its `saying` and what it is `allowing`."""
        lists = (self.words, self.saying, self.allowing)
        return tuple("|".join(map(re.escape, sorted(some, key=len, reverse=True))) for some in lists)

    def suits(self, owner: str) -> bool:
        return not self.owners or any(part in f" {' '.join(spelt(owner))} " for part in self.owners)


@dataclass
class ReadPower:
    power: Power
    # A pattern for the names of the attacks that it rides on.
    rides_on: str = ""
    # It was only named, so a fuller one that the monster has already is better.
    bare: bool = False
    # The phrase has words besides, which the referee should see.
    says_more: bool = False


@dataclass
class ReadPowers:
    powers: list[ReadPower] = field(default_factory=list)
    unplayed: list[str] = field(default_factory=list)


@cache
def kinds() -> dict[str, PowerKind]:
    return data.load("powers.toml", PowerKind)


def element_in(text: str) -> str:
    return next((element for element, words in _ELEMENTS.items() if re.search(rf"\b(?:{words})\b", text)), "")


def read_powers(typed: str, owner: str = "", game: Game | None = None) -> ReadPowers:
    """Each sentence is a list of the books' named powers, or else a phrase."""
    read = ReadPowers()
    for whole_sentence in phrases.sentences(typed):
        sentence = _take_the_campaigns_own(read, whole_sentence, game)
        if not sentence:
            continue
        found = [(words, read_power(words, owner)) for words in _phrases(sentence, owner)]
        if not all(one and not one.says_more for _words, one in found):
            if whole := phrased_powers.read(game, sentence):
                found = [(sentence, ReadPower(whole))]
            elif any(one for _words, one in found):
                found = [(words, one or _phrased(words, game)) for words, one in found]
        read.powers += [one for _words, one in found if one]
        left = [words for words, one in found if not one or one.says_more]
        read.unplayed += [sentence] if len(left) == len(found) else left
    return read


def _take_the_campaigns_own(read: ReadPowers, sentence: str, game: Game | None) -> str:
    """Take those that a list names, and return the rest of it."""
    own, pieces = Powers.of(game) if game else {}, [piece.strip() for piece in sentence.split(",")]
    named = [piece for piece in pieces if names.fold(piece) in own]
    read.powers += [ReadPower(own[names.fold(piece)].model_copy(deep=True)) for piece in named]
    return ", ".join(piece for piece in pieces if piece not in named) if named else sentence


def _phrased(words: str, game: Game | None) -> ReadPower | None:
    """A piece of a list is played only if it always holds."""
    power = phrased_powers.read(game, words)
    return ReadPower(power) if power and not power.effects else None


def _phrases(sentence: str, owner: str) -> Iterator[str]:
    """A list of immunities is spelt out. Prose is cut up only if it begins with a power."""
    pieces = [piece for piece in map(str.strip, _COMMAS.split(sentence)) if piece]
    headed = ":" in sentence and not _IMMUNE.match(sentence.lower())
    is_prose = len(pieces) > 1 and _PROSE.search(pieces[0].lower()) and not read_power(pieces[0], owner)
    if (
        headed
        or (is_prose and not _IMMUNE.match(sentence.lower()))
        or (len(pieces) > 1 and read_power(sentence, owner, exactly=True))
    ):
        yield sentence
        return
    listing = False
    for piece in pieces:
        if immune := _IMMUNE.fullmatch(piece.lower()):
            listing = bool(immune[1])
            yield from (f"immune to {one}" for one in re.split(" or |/", immune[1] or immune[2]))
        elif listing and read_power(f"immune to {piece}", exactly=True):
            yield f"immune to {piece}"
        else:
            yield piece


def _without_terms(text: str) -> tuple[str, dict[str, str]]:
    terms = {}
    for name, pattern in _TERMS.items():
        if found := re.search(pattern, text):
            terms[name], text = found[1], re.sub(pattern, " ", text)
    return text, terms


def _rest(text: str, *known: str) -> str:
    """The words that nothing accounts for."""
    for words in filter(None, known):
        text = re.sub(rf"\b(?:{words})\b", " ", text)
    return _FILLER.sub("", ATTACK_NAMES.sub(" ", _DEADLY.sub(" ", text)))


def read_power(phrase: str, owner: str = "", *, exactly: bool = False) -> ReadPower | None:
    """Unless it is read `exactly`, a heading may be followed by anything."""
    text = re.sub(r"(?<![0-9d])([0-9]{1,2})-([0-9]{1,2})\b", _as_dice, re.sub("[−–]", "-", phrase.lower()))
    text = re.sub(rf"\b({'|'.join(_HOW_OFTEN)})(?= (?:a |per |each )?(?:day|daily))", _in_figures, text)
    if immune := re.fullmatch(r"([\w ]+) immunity(:.*)", text):
        text = f"immune to {immune[1]}{immune[2]}"
    words, terms = _without_terms(text)
    heading, attack = re.split(r"[:(]", words)[0], ATTACK_NAMES.search(words)
    for kind in kinds().values():
        named, saying, _allowing = kind.patterns
        if not re.search(rf"\b(?:{named})\b", words) or (kind.needs and kind.needs not in terms):
            continue
        if not (re.search(saying, words) and kind.suits(owner)):
            continue
        elemental = "element" in kind.usual
        known = (*kind.patterns, *(_ELEMENTS.values() if elemental else ()))
        more = bool(_rest(words, *known))
        if more and (exactly or _rest(heading, *known) or not re.search(named, heading)):
            continue
        if more and kind.lethal and not _DEADLY.search(words):
            continue
        given = terms | ({"element": element} if elemental and (element := element_in(words)) else {})
        try:
            power = Power.model_validate(_filled(kind.power, kind.usual | given))
        except ValidationError:
            return None
        power.terms = ", ".join(term for term in power.terms.split(", ") if term not in ("", "save +0"))
        bare = not (given or more or kind.saying or _DEADLY.search(words))
        unused = any(f"{{{name}}}" not in str(kind.power) for name in terms)
        return ReadPower(power, attack[1] if attack else "|".join(kind.prefers), bare, more or unused)
    return None


def _in_figures(often: re.Match[str]) -> str:
    return str(_HOW_OFTEN[often[0]])


def _as_dice(span: re.Match[str]) -> str:
    return as_dice(int(span[1]), int(span[2]))


def _filled(template: Any, terms: dict[str, str]) -> Any:
    """Whatever comes out empty is left out."""
    if isinstance(template, dict):
        return {key: value for key, part in template.items() if (value := _filled(part, terms)) != ""}
    if isinstance(template, list):
        return [value for part in template if (value := _filled(part, terms)) != ""]
    return filled(template, terms) if isinstance(template, str) else template
