"""Notes, public and secret."""

import gzip

from bot.caller import Caller
from rules.chronicle import notes
from rules.core import limits
from tests.support.checks import refused, stored_parts
from tests.support.exports import exported


async def test_a_note_is_found_by_any_word_of_it(stage, ada, ben):
    added = await ada("note add", title="Old Marl", text="The miller's goblin hides at the inn, @everyone")
    assert "Noted: **Old Marl**" in added.public and "\\@everyone" in added.public
    await ada("note add", title="The ford", text="A goblin toll, beginning at dusk")
    await stage.restart()
    for words in ("marl", "MILLER", "miller’s", "inn?", "goblins inn", "hid", "inn dragon"):
        found = await ben("note find", words=words)
        assert "**1 note**" in found.private and "Old Marl" in found.private and not found.public
    assert "**2 notes**" in (await ben("note find", words="goblin")).private
    assert "No note has “dragon”" in (await ben("note find", words="dragon")).private


async def test_many_notes_are_paged_whatever_the_search(ada):
    for number in range(3):
        await ada("note add", title=f"Rumour {number}", text="wolves " * 140)
    found = await ada("note find", words="wolves " + "é" * 200 + " a:b " + "🐺" * 90)
    assert "Rumour 2" in found.private and "Page 1 of 3" in found.private
    assert "Rumour 1" in (await ada.tap(found, "Next")).private


async def test_nothing_that_a_player_is_told_depends_on_a_secret_note(referee, ada, ben):
    await ada("note add", title="Well", text="Dry")

    async def asked():
        replies = [
            await ada("note find", words="vampire"),
            await ada("note find", words="dry"),
            await ada("note list"),
            await ada("note edit", title="The mayor"),
            await ada("note delete", title="The mayer"),
        ]
        return [reply.text for reply in replies], await ada.suggestions("note edit", "title", "may")

    before = await asked()
    for writer, title in ((ben, "The mayor"), (referee, "Mayor's cellar")):
        added = await writer("note add", title=title, text="A dry vampire", secret=True)
        assert added.private and not added.public
    assert await asked() == before
    assert "vampire" not in (await ada("campaign log")).text + (await ada("campaign recap")).text
    assert "Noted" in (await ada("note add", title="the Mayor", text="Pale")).public
    assert "**2 notes**" in (await referee("note find", words="vampire")).private
    assert "The mayor (secret)" in await referee.suggestions("note delete", "title", "may")
    deleted = await referee("note delete", title="The mayor (secret)")
    assert "is deleted" in deleted.private and not deleted.public


async def test_only_its_writer_or_a_referee_changes_a_note(stage, referee, ada, ben):
    added = await ada("note add", title="Well", text="Dry")
    await refused(stage, ben("note add", title="WELL", text="Wet"), "already a note")
    await refused(stage, ben("note edit", title="Well"), "Only its writer")
    await refused(stage, ben.tap(added, "Delete"), "Only its writer")
    await refused(stage, ada("note add", title="Long", text="x" * 1_001), "1,000")
    await refused(stage, ada.submit(await ada("note edit", title="well")), "change nothing")
    assert "Wet\nand deep" in (await ada.submit(await ada.tap(added, "Edit"), text="Wet\n\nand deep")).public
    assert "is deleted" in (await referee("note delete", title="Well")).public
    await refused(stage, ada.tap(added, "Edit"), "gone")
    await referee("campaign undo")
    assert "and deep" in (await ben("note find", words="well")).private


async def test_a_secret_note_can_be_made_public(referee, ada):
    await referee("note add", title="Crypt", text="Flooded", secret=True)
    assert not (await referee.submit(await referee("note edit", title="Crypt"), text="Drained")).public
    assert "Drained" in (await referee.submit(await referee("note edit", title="Crypt"), readers=["Everyone"])).public
    assert "Drained" in (await ada("note find", words="crypt")).private


async def test_the_limit_counts_only_the_notes_that_the_caller_can_read(stage, referee, ada, monkeypatch):
    monkeypatch.setattr(limits, "NOTES", 2)
    for title in "AB":
        await referee("note add", title=title, text="Hush", secret=True)
    await refused(stage, referee("note add", title="C", text="More"), "limit is 2 notes")
    for title in "AB":
        assert (await ada("note add", title=title, text="Mine")).public
    await refused(stage, ada("note add", title="C", text="More"), "limit is 2 notes")


async def test_hundreds_of_notes_share_a_few_parts(stage, referee):
    def write(game):
        for number in range(200):
            notes.add(game, f"Note {number}", "Words")

    await stage.client.service.play(
        Caller(interaction=1, user=referee.id, channel=stage.channel.id, guild=stage.guild.id), write
    )
    assert sum(address.startswith("notebook") for _, address in stored_parts(stage)) == 32


async def test_a_forgotten_players_secret_notes_go_and_their_public_ones_are_unsigned(referee, ada, ben):
    await ada("note add", title="Well", text="Dry")
    await ada("note add", title="Plot", text="Rob the almshouse", secret=True)
    await ben("note add", title="Ford", text="Deep")
    await ada.tap(await ada("campaign forget-me"), "Forget me in this campaign")
    await referee("campaign undo")
    assert (await referee("note find", words="dry")).private.endswith("**Well**\nDry")
    everything = gzip.decompress((await exported(referee))[0][1]).decode()
    assert "almshouse" not in everything and str(ada.id) not in everything
