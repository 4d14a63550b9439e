"""/spell, and a phrase on /item define."""

from tests.support.checks import refused


async def test_a_spell_is_made_in_a_form_shown_cast_and_undone(stage, referee, ada, dice):
    await refused(stage, ada("spell define", name="Thorn volley"), "Only a referee")
    await refused(stage, ada("spell define", name="Thorn volley", level=1), "Only a referee")
    form = await referee("spell define", name="Thorn volley")
    made = await referee.submit(form, name="Thorn volley", does="2d4 damage; thorns sprout")
    assert "The bot plays: 2d4 damage; aimed at a foe\nLeft to you: thorns sprout" in made.private and not made.public
    await referee("spell define", name="thorn volley", level=2)
    assert "Thorn volley" in await ada.suggestions("spell show", "name", "thorn")
    assert "cleric 2, magic-user 2\n2d4 damage" in (await ada("spell show", name="thorn volley")).public
    await refused(stage, ada("spell show", name="thorn voley"), "Did you mean Thorn volley")
    await ada("character create", name="Mira", class_="magic-user", level=3, hp=9)
    await ada("character spells", prepare="thorn volley", character="Mira")
    await referee("initiative add", name="Thug", hd="1", hp=9)
    dice.script(1, 2)
    assert "Thug takes **3**" in (await ada("character spells", cast="thorn volley", character="Mira")).public
    await referee("campaign undo")
    assert "Spells: Thorn volley" in (await ada("character show", character="Mira")).public


async def test_a_wands_button_asks_for_its_target(stage, referee, ada, dice):
    await referee("item define", name="Reed wand", charges=5, does="3d6 fire damage, save vs wands for half")
    await referee("initiative add", name="Thug", hd="1", count=2, hp=9)
    given = await referee("item add", name="Reed wand", character="Brand", identified=True)
    await stage.restart()
    form = await ada.tap(given, "Use")
    dice.script(2, 2, 2, 1, 20)
    used = (await ada.submit(form, target=["Thug"])).public
    assert "Thug 1 takes **6**" in used and "Thug 2 takes **3**" in used and "**4 charges** left" in used
