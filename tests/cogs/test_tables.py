from tests.support.checks import refused
from tests.support.workbooks import xlsx

VERMIN = "d6,Creature,Number,Spoor\n1-3,Rats,2d4,Droppings\n4-5,=Bats,1d6,Dung\n6,@everyone,1,Noise\n"


async def paste(referee, name, text, **options):
    return await referee.submit(await referee("tables add", name=name, **options), text=text)


async def attached(reply):
    return await reply.messages[0].attachments[0].read()


async def test_import_roll_export_replace_and_undo(stage, referee, ada, dice):
    added = await referee("tables import", file=("Cellar_vermin.csv", VERMIN.encode()))
    assert added.text == added.private
    assert added.private.startswith(
        "**Cellar vermin** · d6 · 3 entries\n3 columns: Creature · Number · Spoor\n**1–3** Rats · 2d4 · Droppings\n"
    )
    assert "**4–5** =Bats · 1d6 · Dung" in (await referee.tap(added, "Show")).private
    await stage.restart()
    dice.script(6, 2, 1, 4, 6)
    rolled = await ada("tables roll", name="cellar VERMIN")
    assert rolled.public == f"**6** · \\@everyone\nNumber: 1\nSpoor: Noise\n-# d6 (6) · Cellar vermin · <@{ada.id}>"
    assert (await ada.tap(rolled, "Roll again")).public.startswith("**2** · Rats")
    assert "**4** · Number: 1d6\n**6** · Spoor: Noise" in (await ada.tap(rolled, "Roll each column")).public
    exported = await attached(await referee("tables export", name="Cellar vermin"))
    assert "4–5,'=Bats,1d6,Dung" in exported.decode()
    replaced = await paste(referee, "cellar vermin", "1-2 Moths\n2-3 Mice\n6 Moles")
    for words in ("Replaced", "Overlap at 2 (rows 1 and 2)", "Gap at 4–5", "I chose d6"):
        assert words in replaced.private
    undone = await referee("campaign undo")
    assert "Moths" in undone.private and "Moths" not in undone.public, undone.text
    assert (await ada("tables roll", name="Cellar vermin", lookup=3)).public.startswith("**3** · Rats")
    await referee("tables delete", name="Cellar vermin")
    await refused(stage, ada.tap(rolled, "Roll again"), "out of date")


async def test_a_guessed_die_can_be_changed(stage, referee, ada, dice):
    added = await paste(referee, "Panic", "1-4 Lose 1d4 hp\n5-9 Flee")
    assert "I chose d9" in added.private and "double brackets" in added.private
    assert (await referee("tables edit", name="panic", die="1D6")).private.startswith("**Panic** · d6 · 2 entries")
    dice.script(6)
    assert (await ada("tables roll", name="Panic", modifier=2)).public.startswith("**8** · Flee\n-# d6 (6) + 2")
    assert "Gap at 10–12" in (await referee("tables edit", name="Panic", die="2d6")).private
    await refused(stage, referee("tables edit", name="Panic", die="d66"), "never reaches")
    await refused(stage, referee("tables edit", name="Panic", die="d6*2"), "such as d20")
    await refused(stage, referee("tables edit", name="Panic", die="d6", number=1), "one at a time")
    await refused(stage, ada("tables edit", name="Panic", die="d6"), "Only a referee")


async def test_a_workbook_and_bad_input(stage, referee, ada):
    book = xlsx(Day=[[1, "Larks"], [2, "Hares"]], Night=[[1, "Owls"]])
    assert (await referee("tables import", file=("wood.xlsx", book))).buttons == ["Roll Day", "Roll Night"]
    await refused(stage, referee("tables import", file=("a.csv", b"d6,R\n3-Jan,A\n4-6,B")), "Row 2", "date")
    await refused(stage, referee("tables import", file=("a.csv", b"x" * (2**21 + 1))), "2 MB")
    typed = await refused(stage, paste(referee, "Bad", "d6,R\n3-1,A"), "backwards")
    assert await attached(typed) == b"d6,R\n3-1,A"
    await refused(stage, ada("tables roll", name="Nigth"), "Did you mean Night?")
    await refused(stage, ada("tables roll", name="Day", count=21), "1 to 20")
    await refused(stage, ada("tables roll", name="Person", lookup=2), "generator")
    await refused(stage, referee("tables delete", name="Localities"), "starter")
    await refused(stage, referee("tables combine", first="Day", second="Day", name="X"), "two d6 tables")
    await refused(stage, referee("turn site", name="Wood", encounters="Dusk"), "no table called")
    await refused(stage, ada("tables import", file=("a.csv", b"A")), "Only a referee")
    await refused(stage, ada("tables combine", first="Day", second="Day", name="X"), "Only a referee")
    await refused(stage, ada("tables generator", name="X", tables="Day"), "Only a referee")
    for command in ("add", "edit", "export", "delete", "hide"):
        await refused(stage, ada(f"tables {command}", name="Day"), "Only a referee")


async def test_a_hidden_table_and_a_secret_roll_leave_no_trace_for_a_player(stage, referee, ada, ben, dice):
    added = await paste(referee, "Traitors", "The abbot\nThe cook")
    await paste(referee, "Rumours", "Ask about [[Traitors]]\nWolves talk")
    hidden = await referee.tap(added, "Hide")
    await referee("turn site", name="Abbey", encounters="Traitors")
    await paste(referee, "Traitors", "The abbot\nThe smith")
    dice.script(2, 2)
    assert not (await referee("tables roll", name="Traitors")).public
    secret = await ada("tables roll", name="Rumours", secret=True)
    assert not secret.public and "Wolves talk" in secret.private
    seen = [
        await ben("tables list"),
        await ben("tables show", name="Rumours"),
        await ben("campaign recap"),
        await refused(stage, ben("tables roll", name="Traitor"), "no table called"),
        await refused(stage, ben("tables show", name="traitors"), "no table called"),
        log := await ben("campaign log"),
    ]
    assert not [reply.text for reply in seen if "Traitors" in reply.text or "smith" in reply.text]
    assert "Wolves" not in log.text and "Wolves talk" in (await ada.tap(secret, "Reveal")).public
    assert "Traitors" not in await ben.suggestions("tables roll", "name", "trai")
    assert "Traitors" not in await ben.suggestions("turn site", "encounters", "trai")
    assert "**Traitors** · d2 · 2 entries · hidden" in (await referee("tables list")).private
    await referee.tap(hidden, "Show to players")
    assert "Traitors" in await ben.suggestions("tables roll", "name", "trai")
    await referee("tables hide", name="Dungeon level 1")
    assert "Dungeon level 1" not in (await ben("tables list")).text


async def test_combine_and_edit(stage, referee, dice):
    await paste(referee, "Metal", "1-3 Tin\n4-6 Gold")
    await paste(referee, "Thing", "Cup\nKey\nBell\nRing\nPin\nMask")
    offered = await referee.suggestions("tables combine", "first")
    assert offered[:2] == ["Metal", "Thing"] and "Localities" not in offered
    made = await referee("tables combine", first="metal", second="thing", name="Loot")
    assert "**Loot** · d66 · 36 entries" in made.private
    dice.script(4, 2)
    assert (await referee.tap(made, "Roll")).public.startswith("**42** · Gold + Key")
    stale = await referee.tap(made, "Edit")
    assert "It was “Gold + Key”" in (await referee("tables edit", name="Loot", number=42, text="A gilt key")).private
    await refused(stage, referee.submit(stale), "has changed")
    await refused(stage, referee("tables edit", name="Loot", number=47, text="X"), "never gives 47")
    form = await referee("tables edit", name="Loot")
    text = form.result.modal["components"][0]["component"]["value"]
    assert "42 | A gilt key" in text
    await referee.submit(form, text=text.replace("Tin + Cup", "A tin cup, dented"))
    assert "A tin cup, dented" in (await referee("tables roll", name="Loot", lookup=11)).public


async def test_a_generator_rolls_one_part_again(stage, referee, ada, ben, dice):
    await paste(referee, "Metal", "Tin\nGold")
    await paste(referee, "Thing", "Cup\nKey")
    assert (await referee.suggestions("tables generator", "tables", "Metal, thi"))[0] == "Metal, Thing"
    assert "About seven" in (await referee("tables generator", name="Loot", tables="metal, thing")).private
    assert (await ada("tables show", name="Loot")).private.endswith("\nMetal\nThing")
    dice.script(1, 2, 2, 1)
    made = await ada("tables roll", name="Loot")
    assert made.public.startswith("**Loot**\n**Metal:** Tin\n**Thing:** Key\n-# Metal d2 (1) · Thing d2 (2)")
    await refused(stage, ben.choose(made, "Metal"), "Only the one who rolled")
    await stage.restart()
    await ada.choose(made, "Metal")
    await referee.choose(made, "Thing")
    assert made.public.startswith("**Loot**\n**Metal:** Gold\n**Thing:** Cup")
    dice.always(1)
    person = await ada("tables roll", name="Person", secret=True)
    dice.script(2)
    await ada.choose(person, "Trade")
    assert not person.public and "**Name:** Aldith\n**Trade:** Chandler" in person.private
    assert "**Carries:** 3 silver coins" in (await ada.tap(person, "Reveal")).public


async def test_the_clock_rolls_the_site_table_in_private(stage, referee, ada, dice):
    await paste(referee, "Vermin", VERMIN)
    await referee("turn site", name="Cellar", encounters="vermin")
    dice.script(2, 1)
    spoor = await referee("turn next")
    assert "Spoor of **Rats**: Droppings" in spoor.private and "Rats" not in spoor.public
    dice.script(1, 2, 3, 3, 4, 1, 5, 4, 4)
    met = await referee("turn next")
    assert "**Rats** × 5, whose spoor was found\nDistance: 70 feet\nSurprise: the party is surprised" in met.private
    assert "Rats" not in met.public
    assert "Dungeon level 1" in (await referee("turn site", name="Cellar", encounters="By level")).private
    dice.script(3, 2)
    locality = await referee("turn next")
    await refused(stage, ada.tap(locality, "What shifts?"), "Only a referee")
    assert "swings shut" in (await referee.tap(locality, "What shifts?")).private


async def test_long_lists_are_paged(referee):
    note = "".join(f"## {n:03} {'long name ' * 7}\n- x\n\n" for n in range(150))
    note += "## Many\n" + "".join(f"- e{n}\n" for n in range(1, 511))
    await referee("tables import", file=("all.md", note.encode()))
    listed = await referee("tables list")
    assert "000 long" in listed.private and "020 long" not in listed.private
    await referee.tap(listed, "Next")
    assert "020 long" in listed.private
    shown = await referee("tables show", name="Many")
    await referee.choose(shown, "From 501")
    assert shown.private.endswith("**510** e510")
    form = await referee("tables add", name="n" * 80)
    assert (await referee.submit(form, text="A\nB")).private.startswith(f"**{'n' * 80}** · d2")


async def test_a_table_of_many_links_is_shown_a_little_at_a_time(referee, ada):
    await paste(referee, "Plots", "One\nTwo", hidden=True)
    rows = "\n".join(f"{number},{'[[a]]' * 250}[[Plots]]" for number in range(1, 501))
    await referee("tables import", file=("Links.csv", f"d500,Result\n{rows}".encode()))
    shown = await ada("tables show", name="Links")
    text = shown.text + "".join([(await file.read()).decode() for file in shown.messages[0].attachments])
    assert "(for the referee)" in text and "Plots" not in text and "Page 1 of 2" in text


async def test_a_generators_lists_roll_through_each_other(referee, dice):
    text = b"sign\n  The {Red|Blue} [beast]\nbeast\n  Hog\n  Owl"
    await referee("tables import", file=("inn.perchance", text))
    dice.script(1, 2, 1)
    assert "The Blue Hog" in (await referee("tables roll", name="sign")).public


async def test_an_entry_names_a_monster_and_then_says_what_it_is_doing(referee, ada, dice):
    await referee("monster add", name="Fungus Goblin", hd="2")
    await referee("tables import", file=("Caves.txt", b"1. Fungus Goblins. In a scouting party, whispering.\n2. Bats"))
    await referee("turn site", name="Caves", encounters="Caves")
    dice.always(1)
    turn = await referee("turn next")
    assert "**Fungus Goblins**\nIn a scouting party, whispering." in turn.private
    assert "Fungus Goblin: HP 2" in (await referee.tap(turn, "Fight")).private
