from tests.support.checks import refused, stored_parts


async def test_treasure_from_find_to_level(stage, referee, ada, ben, dice):
    assert "Treasure: **0 gp**" in (await ada("treasure show")).public
    found = await ada("treasure add", amount=4000, note="@everyone's *hoard*")
    assert found.public.startswith("The party gains **4,000 gp**: \\@everyone's \\*hoard\\*")
    await refused(stage, ada.tap(found, "Split"), "Only a referee")
    await refused(stage, ada("treasure split"), "Only a referee")
    assert "no longer slowed" in (await ben.tap(found, "Stow it")).public
    await refused(stage, ben.tap(found, "Stow it"), "already stowed")
    await ben("treasure stow", carry=True)
    assert "Treasure: **4,000 gp**, carried" in (await ben("turn status")).public
    await ben("treasure add", amount=255, coin="silver")
    assert "4,020.5 gp left" in (await ben("treasure spend", amount=5, note="ferry")).public
    stale = await refused(stage, referee.tap(found, "Split"), "out of date", "4,020.5 gp")
    await stage.restart()
    before = stored_parts(stage)
    dice.script(6)
    split = await referee.tap(stale, "Split")
    assert split.public.startswith("**Split** · **2,010 gp** and 2,010 XP each.")
    assert "**Brand** reaches **level 2** · HP 14/14" in split.public
    await refused(stage, referee.tap(stale, "Split"), "out of date")
    await referee("campaign undo")
    assert stored_parts(stage) == before
    await referee("treasure split", amount=200)
    assert "60 gp in the purse" in (await ada("treasure spend", amount=40, character="brand")).public
    await refused(stage, ada("treasure spend", amount=1, character="Wren"), "belongs to")
    await refused(stage, ada("treasure spend", amount=61, character="Brand"), "only 60 gp")
    await ada("treasure add", amount=1, character="Brand")
    assert "XP 100/2,000 · 61 gp" in (await ada("character show")).public
    for _ in range(2):
        await ada("treasure add", amount=1)
    shown = await ada("treasure show")
    assert "−5 gp · ferry" in shown.public and "Wren has 100 gp" in shown.public
    assert "hoard" in (await ada.tap(shown, "The whole ledger")).private


async def test_experience(stage, referee, ada, ben, dice):
    await refused(stage, ada("character xp", amount=100), "Only a referee")
    assert (await referee("character xp", amount=100)).public.startswith("The party gains **50 XP** each.")
    dice.script(3)
    reply = await referee("character xp", amount=2350, character="wren")
    assert "**Wren** reaches **level 4** · HP 12/12\n-# +3 hit points: 1d4 (3) · XP 4,800/9,600" in reply.public


async def test_spells_by_tap_and_by_command(stage, referee, ada):
    await refused(stage, ada("character spells"), "prepares no spells")
    cleo = stage.seat("Cleo")
    sheet = await cleo("character create", name="Ysolde", class_="magic-user", level=3, hp=6)
    card = await cleo.tap(sheet, "Cast or prepare")
    assert card.public == "**Ysolde's spells**\nLevel 1: 2 free slots\nLevel 2: 1 free slot"
    await refused(stage, ada.tap(card, "Prepare"), "belongs to")
    card = await cleo.submit(await cleo.tap(card, "Prepare"), **{"1": "sleep, sleep", "2": "Hex"})
    await refused(stage, cleo.submit(await cleo.tap(card, "Prepare")), "change none")
    await refused(stage, ada.tap(card, "Cast Sleep"), "belongs to")
    await stage.restart()
    cast = await cleo.tap(card, "Cast Sleep")
    assert cast.public.startswith("Ysolde casts **Sleep**.") and "Level 1: Sleep, ~~Sleep~~" in cast.public
    await refused(stage, cleo.tap(card, "Cast Sleep"), "out of date")
    await cleo.tap(cast, "Night's rest")
    await refused(stage, cleo.tap(cast, "Night's rest"), "rest has been taken")
    await refused(stage, cleo.tap(card, "Cast Sleep"), "out of date")
    assert "Spells: Sleep ×2, Hex" in (await cleo("character show")).public
    assert await referee.suggestions("character spells", "cast", character="Ysolde") == ["Sleep", "Hex"]
    await cleo("character spells", forget="HEX")
    assert await cleo.suggestions("character spells", "prepare", "kno") == ["Knock"]
    await refused(stage, cleo("character spells", prepare="fireball"), "level 3 spell")
    await refused(stage, cleo("character spells", level=2), "Name the spell")
    assert "Level 2: ~~Knock~~" in (await cleo("character spells", prepare="knock", cast="knock")).public
    assert "has 1 spell back" in (await referee("character spells", renew=True, character="Ysolde")).public


async def test_a_great_wizard_has_a_menu_and_a_second_form(referee):
    await referee("character create", name="Zed", class_="magic-user", level=14, hp=30)
    typed = "Sleep, Shield, Light, Web, Knock, ESP, Fly, Haste, Confusion, Teleport, Cloudkill"
    card = await referee("character spells", prepare=typed)
    assert (await referee.choose(card, "Teleport")).public.startswith("Zed casts **Teleport**.")
    sixth = await referee.submit(await referee.tap(card, "Prepare level 6"), **{"6": "geas"})
    assert "Level 5: ~~Teleport~~, Cloudkill, 1 free slot\nLevel 6: Geas, 2 free slots" in sixth.public


async def test_a_split_of_part_of_the_pool_leaves_the_rest_carried(referee, ada):
    await ada("treasure add", amount=100)
    await referee("treasure split", amount=40)
    assert "**60 gp**, carried" in (await ada("treasure show")).public


async def test_the_prepare_form_knows_a_spells_level(stage, referee):
    await referee("character create", name="Ysolde", class_="magic-user", level=3, hp=6)
    card = await referee("character spells", prepare="Haste", level=2)
    for typed, words in (("fireball", "prepares nothing above level 2"), ("Web", "box for level 2")):
        await refused(stage, referee.submit(await referee.tap(card, "Prepare"), **{"1": typed}), words)
    assert "Level 2: Haste" in (await referee.submit(await referee.tap(card, "Prepare"), **{"1": "Hex"})).public


async def test_two_thieves_pick_buttons_are_named(referee, ada, ben, dice):
    await ada("character create", name="Pip", class_="thief", level=3, hp=5)
    dice.always(2)
    levelled = await referee("character xp", amount=7500)
    assert levelled.buttons == ["Wren: +1 melee", "Wren: +1 missile", "Pip: +1 melee", "Pip: +1 missile"]
