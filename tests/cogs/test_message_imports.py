"""Importing from a message's Apps menu."""

from types import SimpleNamespace

import discord
import pytest

from bot import Settings, create_bot
from bot.syncing import _digest
from cogs.ui.pasting import pasted_in
from tests.support.checks import refused

CAT = "Fen Cat: AC 5 [14], HD 3, Att 2 × claw (1d4), ML 9"
WEATHER = "1-3 Rain\n4-6 Fog"
SHEET = "Hild, level 2 fighter\nStr 13 Int 9 Wis 10 Dex 12 Con 14 Cha 8\nHP 9/11\nGear: sword\nSecret: a wererat"


async def say(person, text="", **files):
    attachments = [(name.replace("_", "."), words.encode()) for name, words in files.items()]
    return await person.actor.send(person.channel, text, attachments=attachments)


@pytest.mark.parametrize("text", [CAT, f"```\n{CAT}\n```", f"> **{CAT.replace(':', ':**')}"])
async def test_a_stat_block_in_anyones_message_goes_into_the_bestiary(referee, ada, text):
    reply = await referee.use_app("Import monsters", await say(ada, text))
    assert "**1 monster** imported: Fen Cat" in reply.private and not reply.public
    assert "2 × 1d4 claw" in (await referee("monster show", name="Fen Cat")).private
    assert "Fen Cat" not in (await ada("campaign log")).text
    await referee("campaign undo")
    assert "Fen Cat" not in await referee.suggestions("monster show", "name", "Fen")


async def test_untitled_tables_do_not_replace_each_other(referee):
    first = await referee.use_app("Import tables", await say(referee, WEATHER))
    second = await referee.use_app("Import tables", await say(referee, "Here it is", message_txt="1 Sun\n2 Hail"))
    assert "Pasted table" in first.private and "Pasted table 2" in second.private and not second.public
    assert "Fog" in (await referee("tables show", name="Pasted table")).text


async def test_a_table_from_the_referees_channel_is_hidden(stage, referee, ada):
    there = referee.in_channel(await stage.private_channel("screen"))
    await there("campaign link", campaign="The Barrow")
    await there.use_app("Import tables", await say(there, f"Omens (d6)\n{WEATHER}"))
    assert "Omens" in await there.suggestions("tables roll", "name", "Omens")
    assert "Omens" not in await ada.suggestions("tables roll", "name", "Omens")


async def test_a_sheet_becomes_the_character_of_whoever_imports_it(referee, ada):
    reply = await ada.use_app("Import character", await say(referee, SHEET))
    assert reply.result.response.ephemeral and "wererat" in reply.private and "wererat" not in reply.public
    assert "Hild" in reply.public and "Hild" in (await ada("character show")).public


async def test_the_guards_are_those_of_the_commands(stage, referee, ada):
    for entry in ("Import monsters", "Import tables"):
        await refused(stage, ada.use_app(entry, await say(ada, CAT)), "referee")
    for entry in ("Import monsters", "Import tables", "Import character"):
        await refused(stage, referee.use_app(entry, await say(ada, "Good evening")))
        await refused(stage, referee.use_app(entry, await say(ada, a_txt=CAT, b_txt=CAT)), "has 2 files")


def test_a_forwarded_message_is_read_with_its_embeds():
    embed = discord.Embed(title="Fen Cat").add_field(name="HD", value="3")
    forwarded = SimpleNamespace(content="", attachments=[], embeds=[embed, discord.Embed(type="link", title="A page")])
    assert pasted_in(SimpleNamespace(message_snapshots=[forwarded])) == "Fen Cat\nHD: 3"


def test_the_sync_notices_a_change_to_a_menu():
    tree = create_bot(Settings()).tree
    before = _digest(tree, [], False)
    tree.remove_command("Import tables", type=discord.AppCommandType.message)
    assert _digest(tree, [], False) != before
