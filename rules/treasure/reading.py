"""Reading a hoard as books print it: "3,000 sp, 2 gems (50 gp each), potion of healing"."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from rules.characters import coins
from rules.characters.coins import IN_COPPER, SHORT, Coin
from rules.core import limits, nouns
from rules.core.refusal import Refusal
from rules.core.text import capital, quote
from rules.dice.notation import as_dice, parse_amount
from rules.treasure.hoard import (
    GEM,
    JEWELLERY,
    MOST_COINS,
    MOST_IN_A_LOT,
    WEIGHTS,
    Chance,
    Hoard,
    Magic,
    Sort,
    Valuable,
)

_MOST_MAGIC = 20
_MOST_CHARGES = 1_000
_MOST_ROLLED_THINGS = 100


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_SPELT = {"a dozen": 12, "a pair of": 1, "a": 1, "an": 1, "the": 1, "twenty": 20} | {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
_METALS: dict[str, Coin] = {name: coin for coin, short in SHORT.items() for name in (coin, short)}
_WHOLE = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})"
_NUMBER = rf"{_WHOLE}(?:\.[0-9]{{1,2}})?"
_METAL = r"(?:[pgesc]\.?p(?:s\b|\b)\.?|(?:platinum|gold|electrum|silver|copper)(?: pieces?| coins?|s)?\b)"
_DICE = rf"(?:[0-9]{{0,2}}d[0-9]{{1,3}}(?:\+[0-9]{{1,3}})?|[0-9]{{1,4}}[-–][0-9]{{1,4}})(?: ?[x×*] ?{_WHOLE})?"

_JOINS = _pattern(r"[(\[]|[)\]]|;|,(?![0-9]{3}(?![0-9]))|(?<![0-9]),|(?<!\.[pP])\. |:| and | & | plus | \+ ")
_HOLDS = _pattern(r".*\b(?:contain(?:s|ing)?|hold(?:s|ing)|filled with|full of|carr(?:ies|y|ying)|is|are|lies?) (?=\S)")
_WHERE = _pattern(
    r"(?:^| )(?:(?:hidden|buried|locked|sewn|scattered|kept|loose) )?"
    r"(?:in|inside|under|underneath|beneath|behind|within|among|on|at|guarded by) (?!total|all\b).*"
)
_CONTAINER = _pattern(rf"(?:\w+ ){{0,3}}(?:sack|bag|pouch|purse|chest|coffer|pile) (?:of|with) (?={_WHOLE})")
_COINS = _pattern(rf"(?P<number>{_NUMBER}) ?(?P<metal>{_METAL})? ?")
_ASIDE = _pattern(rf"(?P<coins>{_NUMBER} ?{_METAL}) \((?P<aside>[^0-9]*)\)")
_ROLLED = _pattern(rf"(?P<dice>{_DICE}) ?(?P<what>.+)")
_TYPE = _pattern(r"(?:(?:treasure )?type |tt ?)?(?P<letter>[A-V])(?: ?[x×] ?(?P<times>[1-9]))?")
_PRICE = _pattern(
    rf"(?P<before>(?:each |total |together )?(?:worth |valued at |value:? |@ ?|at )?(?:a total of )?)"
    rf"(?P<numbers>(?:{_NUMBER}(?: ?{_METAL})?(?:, and |, | and |/))*{_NUMBER}) ?(?P<metal>{_METAL})"
    r"(?P<after>(?: value)?(?: each| ea\b\.?| apiece| per \w+| (?:in )?total| in all| together| the lot)?)"
)
_WEIGHT = _pattern(rf"(?:weigh(?:s|ing|t):? (?P<one>{_WHOLE}) ?(?:coins|cn)\b|(?P<other>{_WHOLE}) ?cn\b)( each)?")
_CHARGES = _pattern(r"(?:with )?(?P<count>[0-9]{1,4}) (?:charges?|wish(?:es)?|uses?)(?: left| remaining)?")
_LEADING = _pattern(rf"(?P<count>{_WHOLE}|{'|'.join(_SPELT)})(?: ?[x×] ?| )(?!(?:foot|feet|ft|inch)\b)(?=\S)")
_TRAILING = _pattern(rf" ?(?:(?: x|×) ?(?P<one>{_WHOLE})|\((?P<other>{_WHOLE})\))$")
# These go on from the piece before: "sword +1, +3 vs undead", "a ruby, worth 500 gp".
_GOES_ON = _pattern(r"(?:each )?(?:worth|valued) |\+[0-9] (?:vs|versus|against)\b|[0-9]+ charges|cursed$|flaming$")
_MAGIC = _pattern(
    r"(?<![0-9])[+−-][1-5]\b|\b(?:potion|scroll|wand|magic(?:al)?|cursed|enchanted|treasure map|elven cloak)s?\b"
    r"|\b(?:ring|rod|staff|boots|cloak|helm|amulet|gauntlets|girdle|medallion) of "
    r"(?!(?:gold|silver|platinum|electrum|copper|bronze|iron|jade|ivory|keys|office)\b)"
)
_GEMS = _pattern(
    r"(?:gem|gemstone|jewel|stone|agate|amber|amethyst|aquamarine|bloodstone|carnelian|citrine|diamond|emerald"
    r"|garnet|jade|jasper|jet|moonstone|onyx|opal|pearl|peridot|quartz|ruby|sapphire|topaz|tourmaline|turquoise|zircon)"
)
_JEWELS = _pattern(
    r"(?:jewell?e?ry|amulet|anklet|armband|armlet|bangle|bracelet|brooch|circlet|crown|diadem|earring|locket"
    r"|medallion|necklace|pendant|ring|tiara|torc)"
)


@dataclass
class Reading:
    hoard: Hoard = field(default_factory=Hoard)
    # Words that say where it is, or how it is kept.
    notes: list[str] = field(default_factory=list)
    # Whole sentences, each about a piece that was left out of the hoard.
    doubts: list[str] = field(default_factory=list)


def read(text: str) -> Reading:
    """Rolls nothing and needs no game, so a key can be read when it is loaded. A bare number is gold."""
    reading = Reading()
    for piece in _pieces(limits.text(text, "that treasure")):
        try:
            reading.hoard.add(_read_piece(piece, reading.notes))
        except Refusal as refusal:
            reading.doubts.append(refusal.sentence)
    return reading


def _pieces(text: str) -> list[str]:
    """Split at the commas and "and"s that are outside brackets."""
    pieces: list[str] = []
    depth = start = 0
    for join in (*_JOINS.finditer(text), None):
        if join and join[0] in "([)]":
            depth = max(depth + (1 if join[0] in "([" else -1), 0)
        elif not (join and (depth or _is_one_name(text[start : join.start()], join[0], text[join.end() :]))):
            pieces.append(
                text[start : join.start() if join else None].strip(" .") + (":" if join and join[0] == ":" else "")
            )
            start = join.end() if join else start
    return [piece.removeprefix("and ") for piece in pieces if piece]


def _is_one_name(before: str, join: str, after: str) -> bool:
    if join == ":":
        return bool(re.search(r"scroll|spells?$|value$|device$|map$", before, re.IGNORECASE))
    if _GOES_ON.match(re.split(r"[,;.]", after)[0].strip()):
        return True
    paired = r"\b(?:(?:gold|silver|ivory|ebony) and \w+ [a-z]|cloak and boots|travell?ing and leap|languages and magic)"
    last = before.rpartition(" ")[2]
    return not re.search(r"[0-9] ?\w+$", before) and bool(re.match(paired, last + join + after, re.IGNORECASE))


def _unsure(piece: str, how: str) -> Refusal:
    return Refusal(f"I can't be sure of {quote(piece)}. {how}")


def _read_piece(piece: str, notes: list[str]) -> Hoard:
    whole = piece
    if piece.endswith(":") and not _PRICE.search(piece):
        notes.append(piece[:-1])
        return Hoard()
    piece = piece.removesuffix(":")
    if re.search(r"%|\bor\b|\bchance\b|\bif\b|\bunless\b", piece, re.IGNORECASE):
        raise _unsure(whole, "Say what is there, with no chances or choices.")
    if lead := _CONTAINER.match(piece) or _HOLDS.match(re.split(r"[(\[]|\b(?:is|are) worth", piece)[0]):
        notes.append(lead[0].strip())
        piece = piece[lead.end() :]
    if (where := _WHERE.search(piece)) and not re.search(r"[0-9)]", where[0]):
        notes.append(where[0].strip())
        piece = piece[: where.start()]
    if aside := _ASIDE.fullmatch(piece):
        notes.append(aside["aside"])
        piece = aside["coins"]
    if not piece or piece.lower() in ("none", "nil", "nothing", "no treasure", "-", "—"):
        return Hoard()
    if found := _COINS.fullmatch(piece):
        return Hoard(coins=_coins(found["number"], _metal(found["metal"] or "gold")))
    if found := _TYPE.fullmatch(piece):
        return Hoard(types=[found["letter"].upper()] * int(found["times"] or 1))
    if found := _ROLLED.fullmatch(piece):
        return Hoard(unrolled=[_dice(found["dice"], found["what"], whole)])
    return _things(piece, whole)


def _metal(typed: str) -> Coin:
    word = typed.lower().replace(".", "").split()[0]
    return _METALS[word.removesuffix("s")]


def _number(typed: str) -> int:
    return _SPELT.get(typed.lower()) or int(typed.replace(",", ""))


def _copper(number: str, coin: Coin) -> int:
    amount = Decimal(number.replace(",", ""))
    limits.within(int(amount), 0, MOST_COINS, "a number of coins")
    if amount * IN_COPPER[coin] % 1:
        raise _unsure(f"{number} {SHORT[coin]}", "Give it in whole coins.")
    return int(amount * IN_COPPER[coin])


def _coins(number: str, coin: Coin) -> coins.Coins:
    count, over = divmod(_copper(number, coin), IN_COPPER[coin])
    found = coins.minted(over)
    coins.put_in(found, {coin: count})
    return found


def _dice(typed: str, what: str, piece: str) -> Chance:
    dice = re.sub(r"^([0-9]+)[-–]([0-9]+)", lambda span: as_dice(int(span[1]), int(span[2])), typed.replace(",", ""))
    base, *times = re.split(r" ?[x×*] ?", dice.lower())
    count = base if not times else f"({base})*{times[0]}" if "+" in base else f"{base}*{times[0]}"
    parse_amount(count)
    most = _most(base) * int(times[0] if times else 1)
    if re.fullmatch(_METAL, what, re.IGNORECASE):
        limits.within(most, 0, MOST_COINS, "a number of coins")
        return Chance(count=count, of=_metal(what))
    name = _plain_name(what)
    if name in (GEM, JEWELLERY):
        limits.within(most, 0, _MOST_ROLLED_THINGS, "a rolled number of gems or jewels")
        return Chance(count=count, of="gem" if name == GEM else "jewellery")
    raise _unsure(piece, "Dice can count coins, gems or jewellery. Roll the rest, and give the number.")


def _most(dice: str) -> int:
    rolled, _, plus = dice.partition("+")
    count, _, sides = rolled.partition("d")
    return int(count or 1) * int(sides or 1) + int(plus or 0)


def _plain_name(name: str) -> str:
    if re.fullmatch(r"(?:gem(?:stone)?|jewel)s?", name, re.IGNORECASE):
        return GEM
    return (
        JEWELLERY if re.fullmatch(r"(?:(?:piece|item)s? (?:of )?)?jewell?e?ry", name, re.IGNORECASE) else capital(name)
    )


def _cut(text: str, found: re.Match[str] | None) -> str:
    """Without that, or the brackets and commas that it leaves empty."""
    if found is None:
        return text
    rest = re.sub(r"[(\[][ ,;]*[)\]]", "", f"{text[: found.start()]} {text[found.end() :]}")
    return re.sub(r"(?: is| are)$", "", " ".join(rest.split()).strip(" ,;:–—-"))


def _count(text: str) -> tuple[int | None, str]:
    if (found := _LEADING.match(text)) and not _PRICE.match(text):
        return _number(found["count"]), text[found.end() :]
    if found := _TRAILING.search(text):
        return _number(found["one"] or found["other"]), text[: found.start()]
    return None, text


def _things(piece: str, whole: str) -> Hoard:
    weight = _WEIGHT.search(piece)
    piece = _cut(piece, weight)
    price = _PRICE.search(piece)
    if (
        price
        and price[0].lower().endswith(tuple(IN_COPPER))
        and re.match(r" [a-z]", piece[price.end() :], re.IGNORECASE)
    ):
        # "3 silver goblets" is a count and a name.
        found = _LEADING.match(piece)
        count, piece = (_number(found["count"]), piece[found.end() :]) if found else (None, piece)
        price = _PRICE.search(piece)
        name = _cut(piece, price)
    else:
        count, name = _count(_cut(piece, price))
    if _MAGIC.search(name) and not (price and not re.search(r"[+−-][1-5]|potion|magic|cursed| of ", name.lower())):
        return Hoard(magic=_magic(name, count))
    if not re.search(r"[^\W\d]{2}", name) or re.search(
        rf"[0-9]k? ?{_METAL}|\b[pgesc]p\b|^[-−+]?[0-9][0-9.,]*( |$)(?!f)", name, re.IGNORECASE
    ):
        raise _unsure(whole, "Write coins as 300 gp, and a thing as 2 gems (50 gp each), with commas between.")
    if (
        price
        and not price["before"]
        and not piece[: price.start()].strip()
        and re.match(r"in |of |worth |each\b", name)
    ):
        raise _unsure(whole, "Write coins as 300 gp, and a thing as silks (300 gp).")
    name = _plain_name(limits.name(name, "the name of a treasure"))
    sort = _sort(name)
    each = _number(weight["one"] or weight["other"]) if weight else WEIGHTS[sort]
    limits.within(each, 0, MOST_COINS, "a weight")
    if count is not None:
        limits.within(count, 1, MOST_IN_A_LOT, "a count")
    lots = (
        _prices(price, count, whole, leads=piece[price.end() :].strip()[:1].isalpha())
        if price
        else [(count or 1, None)]
    )
    return Hoard(
        valuables=[Valuable(name=name, sort=sort, count=many, copper=copper, weight=each) for many, copper in lots]
    )


def _sort(name: str) -> Sort:
    head = re.findall(r"[^\W\d]+", re.split(r" (?:of|with|set|in) |[(,]", name.lower().removeprefix("piece of "))[0])
    noun = nouns.singular(head[-1]) if head else ""
    return "gem" if _GEMS.fullmatch(noun) else "jewellery" if _JEWELS.fullmatch(noun) else "goods"


def _prices(price: re.Match[str], count: int | None, piece: str, *, leads: bool) -> list[tuple[int, int | None]]:
    """How many there are at each worth. A price that `leads` the name, as in "3 50 gp gems", is for each."""
    listed = re.findall(rf"({_NUMBER})(?: ?({_METAL}))?", price["numbers"], re.IGNORECASE)
    worths = [_copper(number, _metal(metal or price["metal"])) for number, metal in listed]
    said = f"{price['before']} {price['after']}".lower()
    if len(worths) > 1:
        if count not in (None, len(worths)):
            raise _unsure(piece, "Give one worth for each of them.")
        return [(1, worth) for worth in worths]
    if count in (None, 1) or leads or re.search(r"each|\bea\b|apiece|per |@", said):
        return [(count or 1, worths[0])]
    if not re.search(r"total|in all|together|the lot", said):
        raise _unsure(piece, "Say whether that is each or in all, as in 2 gems (50 gp each).")
    each, over = divmod(worths[0], count or 1)
    return [(many, worth) for many, worth in (((count or 1) - over, each), (over, each + 1)) if many]


def _magic(name: str, count: int | None) -> list[Magic]:
    found = _CHARGES.search(name)
    name, charges = _cut(name, found), int(found["count"]) if found else None
    if re.search(r"\b(?:arrow|bolt|quarrel)s?\b", name, re.IGNORECASE) and not re.search(r"\bof\b", name):
        count, charges = 1, count
    if charges is not None:
        limits.within(charges, 0, _MOST_CHARGES, "the charges")
    item = Magic(name=capital(limits.name(name, "the name of a treasure")), charges=charges)
    return [item] * limits.within(1 if count is None else count, 1, _MOST_MAGIC, "a count of magic items")
