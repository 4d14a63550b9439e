"""The monsters, treasure and traps that a key speaks of in passing."""

import re
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from rules.core import limits, nouns
from rules.core.text import shorten
from rules.delve.counting import as_number, several_kinds, unturned
from rules.explore.maps.layout import PASSAGE, Place
from rules.fight.monster_names import Words, by_name, shipped, words_of
from rules.fight.monsters import Monster
from rules.importers.monsters.lines import StatLine, stat_lines
from rules.items.treasure import notation
from rules.items.treasure.hoard import JEWELLERY

_MOST_STAT_LINES = 1_500
_MOST_GOLD = 10_000_000
_GOLD = re.compile(r"([0-9][0-9,]{0,12}) ?(?:gp|gold)?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bvs\.)(?<!\bv\.)(?<!\b[gsc]\.p\.)\s+(?=[A-Z0-9])|\n")
_NUMBERS = re.compile(r"\b(?:HD|AC|Hit Dice|Armou?r Class)(?![a-z])\W{0,4}[0-9½]|[0-9] ?HD\b", re.IGNORECASE)
_TRAP = re.compile(r"\b(?:trap(?:s|ped)?(?! ?door)|pit|pendulum|tripwire|pressure plate|DC [0-9]+ to disable)\b", re.I)
_SAVE = re.compile(r"\bsav(?:e|ing throw)s? (?:vs|v|versus|against|or|with)\b|\bmust save\b", re.IGNORECASE)
_AN_ATTACK = re.compile(r"\b(?:st[iu]ng|bit(?:e|ten)|claw|gaze|hit by|struck by)|^\W*(?:paralysis|poison):", re.I)
_OTHER_NUMBERS = re.compile(r"\b[0-9]{1,2} ?HP, [0-9]{1,2} (?:Armou?r|STR|DEX|WIL)\b")
_TABLED = re.compile(r"\| ?(?:HD|Hit Dice) ?\|", re.IGNORECASE)
_IN_A_TABLE = "They are in a table. Give the same file to /monster import, and name them with /map edit."
_COUNTED_TWICE = "One kind is counted in two places, so I took the greater. /map edit changes that."
_NO_HIT_DICE = "They give no hit dice. Add those monsters with /monster add, and name them with /map edit."
_DAMAGE = re.compile(r"[0-9]?d[0-9]+(?:[+-][0-9]+)?(?: \w+){0,2} (?:damage|dmg|hp)\b|damage:? [0-9]?d[0-9]", re.I)
_SPELT = tuple(nouns.NUMBERS)
_GROUPS = {"a pair of": "2", "a couple of": "2", "a trio of": "3", "half a dozen": "6", "a dozen": "12", "twenty": "20"}
_GROUP = re.compile(rf"\b(?:{'|'.join(_GROUPS)})(?= )")
_COUNTED_AFTER = re.compile(r"(?<![\w'-])((?:[a-z'-]{1,20} ){1,2})(?:\(([0-9]{1,2})\)|[x×] ?([0-9]{1,2})\b)")
_COUNTED = re.compile(
    rf"(?<![\w,+-])(?P<count>[0-9]?d[0-9]{{1,2}}(?:\+[0-9]{{1,2}})?"
    rf"|[0-9]-[0-9]{{1,2}}|[0-9]{{1,2}}|an?|{'|'.join(_SPELT)})"
    r"(?: ?[x×])? (?=(?P<words>[a-z'-]{1,20}(?: [a-z'-]{1,20}){0,4}))"
)
# After "a goblin", these show that it is one, and not "a goblin skull".
_ALIVE = re.compile(r"\w+(?:[^s]s|ing)|is|in|on|with|and|who|that|named|asleep|")
# After "three goblin", these are goblins, where "statues" or "spiders" are something else.
_ROLE = re.compile(
    r"(?:guard|warrior|archer|soldier|sentry|scout|raider|fighter|hunter|slave|prisoner|servant|worker|miner|cook"
    r"|male|female|child|young|whelp|pup|cub|leader|chief|shaman|priest|bodyguard|thug|bandit)"
)
_NOT_ALIVE = re.compile(
    r"\b(?:dead|slain|stuffed|carved|painted|decorated|depicts?|depicting"
    r"|(?:statue|corpse|remain|bone|bodie|skull|head)s? of)\b"
)
_WORTH = re.compile(r"[0-9] ?(?:[pgesc]\.?p\b|(?:platinum|gold|electrum|silver|copper) (?:piece|coin))", re.IGNORECASE)
_OWN_TREASURE = re.compile(rf"\bTreasure:(?=.{{0,80}}{_WORTH.pattern})", re.IGNORECASE)
_OWNED = re.compile(
    r"(?:^(?:[0-9]{1,2} (?=[a-z]{3}))?[^0-9,;]{0,60}?| and)"
    r" (?:has|have|wears?|wields?|carries|hides?|keeps?|conceals?|guards?) "
    rf"(?=(?:an?|{'|'.join(_SPELT)}) |[0-9])"
)
# Where a sentence turns from saying where a thing is to naming it.
_THEN_THE_THING = re.compile(
    r"(?<!worth)(?<!value)(?<!total)(?<!worth more) (?:than|with|of|about|nearly|totall?ing) "
    rf"(?=[0-9,]{{0,9}}{_WORTH.pattern}(?! (?:each|apiece|gem|worth)))"
    r"|(?:,? and)? (?=an? (?:potion|scroll|wand) of )| \([^()0-9]{1,200}\) (?:is|are|lies?) (?!worth)",
    re.IGNORECASE,
)
_EACH_WORTH = re.compile(
    rf"\b(?P<count>[0-9]{{1,3}}|{'|'.join(_SPELT[1:])}) (?P<name>(?:[a-z-]{{1,20}},? ){{0,5}}?[a-z]{{1,20}}[^s\W]s) "
    r"(?:with|for|are|that|which|hang|lie|stand|sit|on|in)\b[^0-9;()]{0,200}[,(] ?each (?:is )?worth "
    r"(?P<worth>[0-9][0-9,]{0,9} ?[pgesc]p)\)?",
    re.IGNORECASE,
)
_EACH_HAS = re.compile(
    r"Each (?:has|carries) (?P<many>[0-9]{1,2})(?P<die>d[0-9]{1,2})? ?(?P<coin>[pgesc]p)\.?", re.IGNORECASE
)
# In words. A longer name is likely to be a sentence.
_LONGEST_NAME = 8
_PADDING = re.compile(r"(?<=worth)(?: about| around| roughly| some)|(?<=\b[pgesc]p)['’]s", re.IGNORECASE)
# Coins that follow these words are not the price of what comes before.
_LOOSE_COINS = re.compile(
    r"(?: with|(?<=treasure)) (?=[0-9][0-9,]{0,9} ?(?:[pgesc]p\b|\w+ (?:piece|coin)s))", re.IGNORECASE
)
_TREASURE = re.compile(
    rf"{_WORTH.pattern}|\b(?:potion|scroll|wand) of\b|[a-z] \+[1-3]\b(?! (?:to|on|bonus|AB|attack))", re.I
)
_NO_LONGER_HERE = re.compile(
    r"\b(?:was|were|been|is|are) (?:stolen|taken|gone|missing|spent)(?! from)\b", re.IGNORECASE
)
_A_PRICE = re.compile(
    r"\b(?:pays?|offers?|costs?|sells?|buys?|charges? [0-9]|demands?|reward|toll"
    r"|wants?|asks?|bribe|donation|owes?|XP)\b",
    re.I,
)


def has_numbers(text: str) -> bool:
    return bool(_NUMBERS.search(text))


def has_figures(text: str) -> bool:
    """Whether it has a stat line, a worth, a save or damage."""
    return any(pattern.search(text) for pattern in (_NUMBERS, _WORTH, _SAVE, _DAMAGE))


def names_a_trap(text: str) -> bool:
    return bool(_TRAP.search(text) or _SAVE.search(text) or _DAMAGE.search(text))


def add_treasure(place: Place, text: str, what: str) -> None:
    """From words that are known to be treasure. Whatever is not understood is kept for the referee to read."""
    if gold := _GOLD.fullmatch(text):
        place.treasure = limits.within(
            place.treasure + int(gold[1].replace(",", "")), 0, _MOST_GOLD, f"the treasure in {what}"
        )
        return
    text = limits.text(text, f"the treasure in {what}", 4 * limits.TEXT_LENGTH)
    read = notation.read(text, from_prose=True) if len(text) <= limits.TEXT_LENGTH else notation.Reading(doubts=[text])
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts)
    if read.doubts or read.notes:
        place.notes = f"{place.notes}\nTreasure: {text}".strip()


def monsters_in(text: str) -> list[Monster]:
    return [line.monster for line in stat_lines(text, unnamed="") if line.monster] if has_numbers(text) else []


def check_stat_lines(text: str) -> None:
    """Each takes a while to read, and has a figure for its armour and one for its hit dice."""
    count = len(_NUMBERS.findall(text)) // 2
    limits.room_for(0, _MOST_STAT_LINES, "stat lines in a key", "Split it into levels.", count)


def read_dangers(place: Place, appendix: dict[Words, Monster]) -> list[str]:
    """Fill from the notes whatever no field has given. Returns the doubts about its stat lines."""
    # Numbers in brackets after each kind are read when it is fought.
    if has_numbers(re.sub(r"\([^()]*\)", "", place.monsters)):
        place.notes, place.monsters = f"{place.notes}\n{place.monsters}".strip(), ""
    text = "\n".join(line.removeprefix(PASSAGE) for line in place.lines)
    # A short entry is all heading: "5. Three skeletons".
    text = text if place.title.removesuffix("…") in text else f"{place.title}\n{text}"
    lines = stat_lines(text) if has_numbers(text) else []
    for line in lines:
        if line.monster and line.number not in ("", "1"):
            line.monster.name = _one_of(line.monster.name)
    ends = zip([0, *(_end_of(line, text) for line in lines)], [*(line.start for line in lines), None], strict=True)
    sentences = _SENTENCE_END.split("\n".join(text[start:end] for start, end in ends))
    own = by_name(line.monster for line in lines if line.monster)
    known = ChainMap(own, appendix, shipped())
    is_recounted = False
    if place.monsters:
        foes = [(count, known.get(words_of(name)), name) for count, name in several_kinds(place.monsters)]
        place.foes = [(count, monster.name if monster else name) for count, monster, name in foes]
    else:
        counts, is_recounted = _greatest(_counted(sentences, known))
        counts |= {one.name: line.number or counts.get(one.name, "1") for line in lines if (one := line.monster)}
        # A lair's entry may give the numbers of its wanderers, who are not in the room.
        wanderers = {kind for name in own if name[:1] == ("wandering",) for kind in (name, name[1:])}
        wanderers -= {name for name in own if name[:1] != ("wandering",)}
        place.foes = [(count, name) for name, count in counts.items() if words_of(name) not in wanderers]
        place.monsters = shorten(", ".join(" × ".join(filter(None, foe)) for foe in place.foes), limits.TEXT_LENGTH)
    named = (words_of(name) for _count, name in place.foes)
    place.stats = [monster for name in named if (monster := own.get(name) or appendix.get(name))]
    if not place.trap:
        is_trapped = _TRAP.search(text)
        harmful = (one for one in sentences if _SAVE.search(one) or (is_trapped and _DAMAGE.search(one)))
        if lines and not is_trapped:
            harmful = (one for one in harmful if not _AN_ATTACK.search(one))
        place.trap = shorten(" ".join(harmful), limits.TEXT_LENGTH)
    if not (place.treasure or place.hoard or place.unsure):
        for sentence in sentences:
            # What someone would pay for a thing may follow what it is worth.
            clauses = takewhile(lambda clause: not _A_PRICE.search(clause), sentence.split(";"))
            found = ";".join(clause for clause in clauses if not _NO_LONGER_HERE.search(clause))
            if _TREASURE.search(found):
                _take_treasure(place, _for_them_all(found, place))
    doubts = [doubt for line in lines for doubt in line.doubts] + [_COUNTED_TWICE] * (is_recounted and not lines)
    doubts += [_IN_A_TABLE] if _TABLED.search(text) and not lines else []
    return doubts or ([_NO_HIT_DICE] if not place.foes and _OTHER_NUMBERS.search(text) else [])


def _greatest(counted: Iterable[tuple[str, Monster]]) -> tuple[dict[str, str], bool]:
    """Two counts of one kind may be two bands, or a band and some of it. Also gives whether there were any such."""
    counts: dict[str, set[str]] = {}
    for count, monster in counted:
        counts.setdefault(monster.name, set()).add(count)
    greatest = {name: max(said, key=lambda count: (len(count), count)) for name, said in counts.items()}
    return greatest, any(len(said - {"", "1"}) > 1 for said in counts.values())


def _one_of(kind: str) -> str:
    """Each of "6 Orcs" is an orc, and each of "3 acolytes of Set" an acolyte."""
    return re.sub(r"[^\W\d]+(?= of |$)", lambda word: nouns.singular(word[0]), kind, count=1)


def _end_of(line: StatLine, text: str) -> int:
    """A stat line may end with a treasure's type. One that has a worth belongs to the room."""
    found = _OWN_TREASURE.search(text, line.start, line.end)
    return found.start() if found else line.end


def _for_them_all(sentence: str, place: Place) -> str:
    """Among six orcs, "Each has 1d6 sp" is 6d6 sp."""
    each = _EACH_HAS.fullmatch(sentence)
    if not (each and place.foes and all(count.isdigit() for count, _name in place.foes)):
        return sentence
    return f"{int(each['many']) * sum(int(count) for count, _name in place.foes)}{each['die'] or ''} {each['coin']}"


def _take_treasure(place: Place, sentence: str) -> None:
    """A sentence names other things too, so only what has a worth is kept."""
    words = _OWNED.sub(", ", shorten(sentence.lstrip("-*•▶ "), limits.TEXT_LENGTH))
    words = _LOOSE_COINS.sub(", ", _PADDING.sub("", words))
    words = _EACH_WORTH.sub(lambda lot: f", {lot['count']} {lot['name'].replace(',', '')} ({lot['worth']} each)", words)
    read = notation.read(shorten(_THEN_THE_THING.sub(", ", words), limits.TEXT_LENGTH))
    read.hoard.things = [
        lot for lot in read.hoard.things if lot.enchantment or lot.copper or lot.sort == "gem" or lot.name == JEWELLERY
    ]
    read.hoard.types = []
    place.hoard.add(read.hoard)
    place.unsure |= bool(read.doubts) or not read.hoard or bool(re.match(r"(?i)each\b", sentence))
    lots = read.hoard.valuables
    place.unsure |= any(len(lot.name.split()) > _LONGEST_NAME for lot in lots)
    place.unsure |= bool(lots and re.search(r"\beach\b", sentence)) and all(lot.count == 1 for lot in lots)


def _counted(sentences: list[str], known: Mapping[Words, Monster]) -> Iterator[tuple[str, Monster]]:
    """Those that are given a number, as in "four hungry goblins"."""
    for sentence in map(str.lower, sentences):
        sentence = _COUNTED_AFTER.sub(r"\2\3 \1,", _GROUP.sub(lambda group: _GROUPS[group[0]], unturned(sentence)))
        for found in _COUNTED.finditer(sentence):
            words, count = found["words"].replace("-", " ").split(), found["count"]
            spans = ((start, end) for start in range(3) for end in range(len(words), start, -1))
            for start, end in spans:
                if monster := known.get(tuple(map(nouns.singular, words[start:end]))):
                    before = f"{sentence[max(found.start() - 16, 0) : found.end()]}{' '.join(words[:start])}"
                    alive = _is_the_noun(count, words[end - 1], "".join(words[end : end + 1]))
                    # In "a good chance hobgoblins come", the article is another noun's.
                    if count in ("a", "an") and start and nouns.is_plural(words[end - 1]):
                        break
                    if alive and not _NOT_ALIVE.search(before) and not {"of", "by", "for"} & set(words[:start]):
                        # "A few goblins" are as many as the bestiary says.
                        is_vague = count in ("a", "an") and nouns.is_plural(words[end - 1])
                        yield "" if is_vague else _as_number(count), monster
                    break


def _is_the_noun(count: str, word: str, following: str) -> bool:
    if nouns.is_plural(word):
        return True
    if _as_number(count) != "1" and following.endswith("s") and nouns.is_plural(following):
        return bool(_ROLE.fullmatch(nouns.singular(following)))
    return bool(_ALIVE.fullmatch(following))


def _as_number(count: str) -> str:
    return str(nouns.NUMBERS[count]) if count in _SPELT else "1" if count in ("a", "an") else as_number(count)
