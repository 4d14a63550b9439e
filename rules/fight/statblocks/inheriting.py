"""What a monster keeps of the shipped one whose name it takes."""

from rules.fight import bestiary
from rules.fight.monsters import Monster


def with_shipped_nature(monster: Monster) -> Monster:
    """Few lists say that a skeleton is undead, or what a ghoul's touch does."""
    shipped = bestiary.among(bestiary.starters(), monster.name)
    if shipped is None:
        return monster
    spoken_of = {power.name for power in monster.powers}
    return monster.model_copy(
        update={
            "tags": list(dict.fromkeys([*shipped.tags, *monster.tags])),
            "powers": [*monster.powers, *(power for power in shipped.powers if power.name not in spoken_of)],
        }
    )
