"""A simulated server with the real bot in it, and people who type commands and tap buttons."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any

import simcord

from bot.client import Rushlight, create_bot
from bot.settings import Settings
from rules.core.game import Dice

# The simulated server's id, by which a kept demo is told from a real database.
SERVER = 10**18

_SETTLE_SECONDS = 60
_AGES = timedelta(days=10_000)


@dataclass
class Reply:
    """What one command or tap produced. Texts are read afresh, so they follow later edits."""

    result: simcord.InteractionResult

    @property
    def messages(self) -> list[simcord.ResponseMessage]:
        return [message for message in (self.result.response, *self.result.followups) if message]

    @property
    def text(self) -> str:
        return "\n".join(message.content for message in self.messages)

    @property
    def public(self) -> str:
        return "\n".join(message.content for message in self.messages if not message.ephemeral)

    @property
    def private(self) -> str:
        return "\n".join(message.content for message in self.messages if message.ephemeral)

    def components(self) -> Iterator[tuple[simcord.ResponseMessage, dict[str, Any]]]:
        for message in self.messages:
            for row in message.components:
                for component in row["components"]:
                    yield message, component

    @property
    def buttons(self) -> list[str]:
        return [component["label"] for _message, component in self.components() if "label" in component]


@dataclass
class Person:
    """Call one to type a command: `await referee("turn next", count=2)`."""

    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def id(self) -> int:
        return self.actor.id

    def in_channel(self, channel: simcord.ChannelHandle) -> "Person":
        return replace(self, channel=channel)

    async def __call__(self, command: str, /, **options: Any) -> Reply:
        """`class_` and `max_hp` stand for the options `class` and `max-hp`."""
        named = {
            key.rstrip("_").replace("_", "-"): value.actor if isinstance(value, Person) else value
            for key, value in options.items()
        }
        return Reply(await self.actor.slash(self.channel, command, **named))

    async def tap(self, reply: Reply, label: str) -> Reply:
        for message, component in reply.components():
            if component.get("label") == label:
                return Reply(await self.actor.click(message, custom_id=component["custom_id"]))
        raise LookupError(f"no button {label!r} among {reply.buttons} on {reply.text!r}")

    async def choose(self, reply: Reply, label: str) -> Reply:
        """Pick from a menu by the start of a choice's label."""
        for message, component in reply.components():
            for option in component.get("options", ()):
                if option["label"].startswith(label):
                    return Reply(await self.actor.select(message, [option["value"]], custom_id=component["custom_id"]))
        raise LookupError(f"no choice {label!r} on {reply.text!r}")

    async def submit(self, reply: Reply, **values: Any) -> Reply:
        """Fill in a form. Text boxes that are not named keep what they were opened with."""
        boxes = [label["component"] for label in (reply.result.modal or {})["components"]]
        shown = {box["custom_id"]: box["value"] for box in boxes if box.get("value")}
        return Reply(await self.actor.submit_modal(reply.result, shown | values))

    async def suggestions(self, command: str, option: str, typed: str = "", /, **filled: Any) -> list[str]:
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]


@dataclass
class Calendar:
    """The real time, and however many hours have been let pass."""

    ahead: timedelta = timedelta()

    def __call__(self) -> datetime:
        return datetime.now(UTC) + self.ahead


class Stage:
    def __init__(self, env: simcord.Env, client: Rushlight, dice: Dice, now: Calendar) -> None:
        self.now = now
        self.env = env
        self.client = client
        self._dice = dice
        self.guild = env.create_guild("The Rushlight Inn", id=SERVER)
        self.channel = self.guild.create_text_channel("the-barrow")
        self.referee = self.seat("Referee")

    def seat(self, name: str, **membership: Any) -> Person:
        return Person(self.guild.add_member(self.env.create_user(name), **membership), self.channel)

    async def thread(self, name: str) -> simcord.ChannelHandle:
        made = self.env.backend.create_thread(self.channel.id, name, self.referee.id)
        await self.env.settle()
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def pass_hours(self, hours: float) -> None:
        self.now.ahead += timedelta(hours=hours)
        await self.client.deadlines.catch_up()

    async def restart(self) -> None:
        """A new process, in effect: nothing is carried over but the database file."""
        await self.env.settle()
        await self.client.release()
        self.client = create_bot(self.client.settings, self._dice, self.now)
        await self.env.restart_bot(self.client)


@asynccontextmanager
async def open_stage(settings: Settings, dice: Dice) -> AsyncIterator[Stage]:
    # A kept game's deadlines must not fall before its channel is there again.
    now = Calendar(-_AGES)
    client = create_bot(settings, dice, now)
    # Not `simcord.run`, which must be entered and left in one task, as a test's fixture is not.
    env = simcord.Env(client, settle_timeout=_SETTLE_SECONDS)
    env.backend.bot_user.name = "Rushlight"
    stage = None
    try:
        await env.start()
        client.deadlines.stop()
        # simcord numbers things by its clock. In a second of their own, the server, the channel and the people
        # get the same ids at every start, however many commands were numbered before them.
        await env.advance_time(1)
        stage = Stage(env, client, dice, now)
        await env.settle()
        now.ahead = timedelta()
        yield stage
        env.raise_errors()
    finally:
        await env.shutdown()
        # simcord never closes the client, and the database's threads would hold the exit.
        await (stage.client if stage else client).release()
