"""The real `rushlight run`, in a process of its own, connected to a fake Discord."""

import asyncio
import os
import sys
from pathlib import Path

from tests.support.fake_discord import TOKEN

ROOT = Path(__file__).parents[2]


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


class BotProcess:
    def __init__(self, discord, folder, *, program=("bot", "run"), source=ROOT, **settings):
        self._discord, self._folder, self._program, self._source = discord, folder, program, source
        self.database = folder / "rushlight.sqlite3"
        self.settings = {"token": TOKEN, "database": self.database, "rate_limit": 0} | settings
        self.output = ""
        self.process = None

    async def launch(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("RUSHLIGHT_")}
        settings = {f"RUSHLIGHT_{key.upper()}": str(value) for key, value in self.settings.items()}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.on_loopback", self._discord.url, *self._program),
            cwd=self._folder,
            env=inherited | settings | {"PYTHONPATH": str(self._source)},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        while chunk := await self.process.stdout.read(2**16):
            self.output += chunk.decode(errors="replace")

    async def start(self):
        """Return once it is connected."""
        shard = int(self.settings.get("shard_ids", 0))
        self._discord.sessions.pop(shard, None)
        await self.launch()
        await until(lambda: shard in self._discord.sessions or self.process.returncode is not None)
        assert self.process.returncode is None, self.output
        return self

    async def exited(self):
        status = await asyncio.wait_for(self.process.wait(), 60)
        await self._reading
        return status

    async def stop(self):
        self.process.terminate()
        return await self.exited()

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exited()
