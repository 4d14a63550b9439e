from rules.core.game import Game, middling_dice
from rules.core.parts import State, type_at
from rules.core.vetting import Vetting, vet
from tests.support.checks import refused, stored_parts


async def test_a_hoard_from_the_find_to_the_purses(stage, referee, ada, ben):
    found = await referee("treasure find", what="3,000 sp, 2 gems (77 gp each), potion of healing")
    assert "3,000 sp, 2 gems and Unmarked potion" in found.public
    assert "77" not in found.public and "healing" not in found.public and "77 gp each" in found.private
    shown = await ada("treasure show")
    assert "Carried, weighing 3,012" in shown.text and "77" not in shown.text and "healing" not in shown.text
    assert "healing" not in (await referee("treasure show")).public
    assert await ada.suggestions("treasure take", "name") == ["Unmarked potion"]
    taken = await ada.choose(shown, "Unmarked potion")
    assert "Brand gains **Unmarked potion**" in taken.public and "healing" not in taken.text
    await refused(stage, ben.choose(shown, "Unmarked potion"), "no longer in the pool")
    await stage.restart()
    dropped = await ada("item drop", name="Unmarked potion")
    assert "Wren takes **Unmarked potion**" in (await ben.choose(dropped, "Unmarked potion")).public
    home = await referee("turn downtime")
    await refused(stage, ada.tap(home, "Sell and split"), "Only a referee")
    split = await referee.tap(home, "Sell and split")
    assert "**Sold** for **154 gp**" in split.public and "**227 gp** and 227 XP each" in split.public


async def test_a_roll_is_the_referees_until_they_hand_it_over(referee, ada, dice):
    dice.script(3, 4)
    rolled = await referee("treasure roll", type="S")
    assert not rolled.public and "7 gp" in rolled.private
    assert "The party gains **7 gp**" in (await referee.tap(rolled, "They take it")).public


async def test_treasure_of_every_kind_passes_the_vetting_of_an_import(stage, referee, ada, dice):
    dice.seeded(1)
    await referee("treasure find", what="type H, scroll of sleep, ring of protection, potion of luck")
    await referee("treasure roll", type="A")
    for name in ("Ring of protection", "Potion of luck"):
        await referee("treasure take", name=name, character="Brand")
    await ada("item use", name="Curious ring", action="wear")
    await ada("item drop", name="Unmarked potion")
    parts = {address: body for (_campaign, address), body in stored_parts(stage).items()}
    fresh = {address: type_at(address).model_validate_json(body) for address, body in parts.items()}
    vet(lambda: Game(State(parts), 0, middling_dice), Vetting(fresh))
