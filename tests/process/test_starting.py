import asyncio
import shutil
import ssl
import sys

import pytest

from tests.support.fake_discord import FakeDiscord
from tests.support.process import BotProcess


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_is_judged_by_the_systems_store(discord, tmp_path, monkeypatch):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    making = await asyncio.create_subprocess_exec(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=Loopback"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key),
    )
    assert await making.wait() == 0
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with FakeDiscord(tls=tls) as secure:
        bot = BotProcess(secure, tmp_path)
        try:
            assert await (await bot.launch()).exited() == 2
            assert "root certificates" in bot.output and "Cannot reach" not in bot.output
            # Only on Linux can the system's store be replaced for one process.
            if sys.platform == "linux":
                monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
                await bot.start()
                assert "**1**" in (await secure("roll", dice="1d1")).text
        finally:
            await bot.kill()


async def test_user_installs_are_asked_for_only_once_the_application_allows_them(discord, host):
    def installable():
        return {command["name"] for command in discord.commands if 1 in command["integration_types"]}

    bot = await host().start()
    assert discord.commands and installable() == set()
    await bot.stop()
    discord.user_installs = True
    await bot.start()
    assert "roll" in installable() and "campaign" not in installable()


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (403, 50001)])
async def test_a_refused_sync_is_reported_as_such(discord, host, status, code):
    discord.fail("PUT /applications/.*/commands", status, code)
    bot = await host().launch()
    assert await bot.exited() == 2
    assert "Discord refused the slash commands" in bot.output and str(code) in bot.output
    assert "Cannot reach" not in bot.output and "Traceback" not in bot.output


async def test_an_option_that_differs_in_discords_copy_is_synced_again(discord, bot):
    def option():
        return next(command for command in discord.commands if command["name"] == "roll")["options"][0]

    await bot.stop()
    option()["required"] = False
    await bot.start()
    assert option()["required"]


@pytest.mark.parametrize("shards", [{}, {"shard_count": 2, "shard_ids": 1}], ids=["the same", "another count"])
async def test_a_second_process_for_the_same_servers_stops_and_the_first_plays_on(discord, bot, host, shards):
    second = await host(**shards).launch()
    assert await second.exited() == 2
    assert "already running" in second.output and "Traceback" not in second.output
    assert discord.logins == 1
    assert (await discord("turn next")).text.startswith("**Turn 1**")
