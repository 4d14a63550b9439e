"""Someone who types and taps at random, knowing only the command tree and what is on screen."""

import random
from collections import Counter

from discord import AppCommandOptionType as Kind

from cogs.ui.buttons import ACTIONS
from cogs.ui.messages import message as worded
from rules.core.events import Event, Offer
from tests.manual.reference import every_command

# Typed only by the referee, and only into something secret.
CANARY = "Canary"

HOSTILE = [
    "@everyone @here",
    "<@&1456074443980800012> <#1> </roll:1>",
    "**[a](https://a.b)** ||`",
    "'; DROP TABLE parts; --",
    "=1+1",
    "\ufdd0\ufdd41\ufdd4\u202e",
    "🙂" * 80,
    "*" * 80,
    "_" * 1_000,
    "x" * 6_000,
    "a:b,c/d\n# e",
    "{0} %s [[1d6]] [[Finds]]",
    " ",
    "-1",
    "0",
    "9" * 30,
    "²",
    "İß",
]
_LIKELY = {
    "dice": ["1d20+2", "4d6kh3", "5d6>=4"],
    "hd": ["1", "2+1", "½"],
    "amount": ["1", "3", "1d6", "500"],
    "damage": ["1d6", "2"],
    "number": ["1d4"],
    "favored": ["poison", "spell"],
    "what": ["3,000 sp, 2 gems (50 gp each), potion of healing", "sword +1, 200 gp"],
    "items": ["sword, 6 torches", "rope"],
    "duration": ["3 rounds", "2d4 turns"],
    "ranks": ["Brand / Wren"],
    "powers": ["poison", "regenerates 3"],
    "to": ["east 3", "south 2", "north", "B2"],
}
_WORDS = ["Brand", "Wren", "Orc", "Ghoul", "Finds", "torch", "Sleep", "1", "2", "3"]
_NUMBERS = [1, 1, 1, 2, 2, 3, 3, 4, 6, 12, 0, -1, 101, 2**53 - 1]
_FILES = [
    ("finds.csv", b"d4,Find\n1-2,@everyone [[1d6]]\n3,=1+1\n4,[[Finds]]\n"),
    ("monsters.csv", b"Name,HD,AC\nOrc,1,13\n@here,2,14\n"),
    ("map.txt", b"#######\n#@..+1#\n###S###\n#>....#\n#######\n"),
    ("noise.xlsx", bytes(range(256))),
]
# These would end the walk, or give the player the referee's sight.
_NOT_WALKED = {"Delete for good", "Forget me in this campaign", "Forget me in this server", "Reveal", "Everyone"}


def _action(control):
    return control["custom_id"].partition(":")[0]


def _is_a_form(types):
    return bool(types) and types[-1].json_schema().get("type") == "object"


class Walker:
    def __init__(self, seed, referee, players):
        self.random = random.Random(seed)
        self.referee, self.players = referee, players
        self._commands = every_command()
        self._deck = []
        self._replies = []
        self.trail = []
        self.pressed = Counter()
        # Whether the last step pressed something that had only just been offered.
        self.was_fresh = False
        self._is_disturbed = False

    def disturb(self):
        """The game has changed behind its back."""
        self._is_disturbed = True

    async def step(self):
        """Returns who acted and their reply."""
        person = self.referee if self.random.random() < 0.55 else self.random.choice(self.players)
        controls = self._controls(person)
        untried = [pair for pair in controls if self.pressed[_action(pair[1]), person is self.referee] < 2]
        self.was_fresh = False
        if controls and self.random.random() < (0.9 if untried else 0.35):
            message, control = self.random.choice(untried or controls)
            latest = [(under.id, shown) for under, shown in self._replies[-1][1].components()]
            self.was_fresh = (message.id, control) in latest and not self._is_disturbed
            self.pressed[_action(control), person is self.referee] += 1
            reply = await self._press(person, message, control)
        else:
            reply = await self._type(person)
        # An old move's notes for the referee come with the buttons that they had then.
        self._is_disturbed = self.trail[-1][1].startswith("for-referee") and not self.was_fresh
        if reply.result.modal:
            reply = await self._fill(person, reply)
        self._replies.append((person, reply))
        return person, reply

    def unreached(self):
        """The buttons and menus that it has not come upon."""
        reached = {name for name, _ in +self.pressed}
        return [name for name, (_, types) in ACTIONS.items() if name not in reached and not _is_a_form(types)]

    async def press_an_old_one(self, stage, name):
        """As if it had been posted long ago, for something that may be gone."""
        person = self.random.choice([self.referee, self.referee, *self.players])
        args = [self._argument(adapter.json_schema()) for adapter in ACTIONS[name][1]]
        posted = await stage.client.get_channel(stage.channel.id).send(
            **worded([Event(offers=(Offer(name, "Old", tuple(args)),))], 1)
        )
        self.was_fresh = False
        (old,) = (one for one in stage.channel.history() if one.id == posted.id)
        reply = await self._press(person, old, {"custom_id": old.components[0].children[0].custom_id})
        return person, await self._fill(person, reply) if reply.result.modal else reply

    def _argument(self, schema):
        if "enum" in schema:
            return self.random.choice(schema["enum"])
        return self.random.randint(0, 1 if schema.get("type") == "boolean" else 8)

    def _controls(self, person):
        recent = self._replies[-self.random.choice([1, 1, 3, 30]) :]
        return [
            (message, control)
            for caller, reply in recent
            for message, control in reply.components()
            if (caller is person or not message.ephemeral) and control.get("label") not in _NOT_WALKED
        ]

    async def _press(self, person, message, control):
        self.trail.append((person.actor.name, control["custom_id"]))
        if "options" in control:
            value = self.random.choice(control["options"])["value"]
            return await person.press(message, control["custom_id"], value)
        return await person.press(message, control["custom_id"])

    async def _type(self, person):
        # From a shuffled deck, so that every command comes up.
        self._deck = self._deck or self.random.sample(self._commands, len(self._commands))
        command, options = self._deck.pop(), {}
        for option in command.parameters:
            if option.required or self.random.random() < min(0.4, 1.5 / len(command.parameters)):
                options[option.display_name] = await self._value(person, command, option)
        names = {option.display_name for option in command.parameters}
        if person is self.referee and "secret" in names and not command.qualified_name.startswith("tables"):
            options |= dict.fromkeys(names & {"label", "name", "title"}, CANARY) | {"secret": True}
        if command.qualified_name == "campaign referee":
            options["user"] = self.referee
        self.trail.append((person.actor.name, command.qualified_name, {k: str(v)[:40] for k, v in options.items()}))
        return await person(command.qualified_name, **options)

    async def _value(self, person, command, option):
        pick = self.random.choice
        if option.choices:
            return pick(option.choices).value
        if option.type is not Kind.string:
            people = [self.referee, *self.players]
            return pick(
                {Kind.boolean: [True, False], Kind.user: people, Kind.attachment: _FILES}.get(option.type, _NUMBERS)
            )
        if option.autocomplete:
            suggested = await person.suggestions(command.qualified_name, option.display_name)
            assert person is self.referee or CANARY not in str(suggested)
            if suggested and self.random.random() < 0.85:
                return pick(suggested)
        return self._text(option.display_name)

    def _text(self, name):
        return self.random.choice(HOSTILE if self.random.random() < 0.35 else _LIKELY.get(name, _WORDS))

    async def _fill(self, person, opened):
        values = {}
        for box in (label["component"] for label in opened.result.modal["components"]):
            if "options" in box:
                choices = [one["value"] for one in box["options"] if one["value"] not in _NOT_WALKED]
                values[box["custom_id"]] = [self.random.choice(choices)]
            elif not box.get("value") or self.random.random() < 0.3:
                values[box["custom_id"]] = self._text(box["custom_id"])[:4_000].strip() or "x"
        self.trail.append((person.actor.name, "form", {k: str(v)[:40] for k, v in values.items()}))
        return await person.submit(opened, **values)
