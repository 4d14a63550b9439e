"""Declaring slash commands, with their descriptions, autocomplete and error handling."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from discord import app_commands

from bot.storage.database import StorageError
from cogs.ui.context import Interaction, caller_of
from cogs.ui.errors import guarded
from cogs.ui.markup import length
from rules.core import names
from rules.core.game import Game
from rules.core.refusal import Refusal

Handler = Callable[..., Awaitable[None]]
AnyCommand = app_commands.Command[Any, ..., None]
Suggest = Callable[[Interaction], Awaitable[Iterable[str]]]

TOP_LEVEL: list[AnyCommand | app_commands.Group] = []

_SUGGESTIONS = 25


@dataclass(frozen=True)
class Option:
    """An option that autocompletes."""

    description: str
    suggest: Suggest


def naming(description: str, known: Callable[[Game], Iterable[str]]) -> Option:
    """An option that names something. `known` lists what the caller may see, or refuses."""

    async def suggest(interaction: Interaction) -> Iterable[str]:
        service = interaction.client.service
        return (await service.look(caller_of(interaction), lambda game: list(known(game)), anywhere=True)).value

    return Option(description, suggest)


def _reach(anywhere: bool) -> dict[str, Any]:
    return {
        "allowed_contexts": app_commands.AppCommandContext(guild=True, dm_channel=anywhere, private_channel=anywhere),
        # None leaves it to the tree, which knows whether the application allows user installs.
        "allowed_installs": app_commands.AppInstallationType(guild=True, user=None if anywhere else False),
    }


def group(name: str, description: str, *, anywhere: bool = False) -> app_commands.Group:
    """With `anywhere`, it is also offered in direct messages and as a user-installed app."""
    made = app_commands.Group(name=name, description=description, **_reach(anywhere))
    TOP_LEVEL.append(made)
    return made


def command(
    parent: app_commands.Group | None, name: str, description: str, /, **options: str | Option
) -> Callable[[Handler], AnyCommand]:
    """A parameter named `class_` or `max_hp` becomes the option `class` or `max-hp`."""

    def declare(handler: Handler) -> AnyCommand:
        @wraps(handler)
        async def callback(interaction: Interaction, **arguments: Any) -> None:
            await guarded(interaction, lambda: handler(interaction, **arguments))

        parameters = list(inspect.signature(handler).parameters)[1:]
        app_commands.rename(**{key: key.rstrip("_").replace("_", "-") for key in parameters if "_" in key})(callback)
        app_commands.describe(**{key: _description(options[key]) for key in parameters})(callback)
        reach = {} if parent else _reach(anywhere=True)
        made: AnyCommand = app_commands.Command(name=name, description=description, callback=callback, **reach)
        for key, option in options.items():
            if isinstance(option, Option):
                made.autocomplete(key)(_autocomplete(option.suggest))
        if parent:
            parent.add_command(made)
        else:
            TOP_LEVEL.append(made)
        return made

    return declare


def _description(option: str | Option) -> str:
    return option if isinstance(option, str) else option.description


def _autocomplete(suggest: Suggest) -> Any:
    async def choices(interaction: Interaction, current: str) -> list[app_commands.Choice[str]]:
        try:
            known = [name for name in dict.fromkeys(await suggest(interaction)) if 0 < length(name) <= 100]
        except (Refusal, StorageError):
            return []
        return [app_commands.Choice(name=name, value=name) for name in _ranked(current[:100], known)]

    return choices


def _ranked(typed: str, known: list[str]) -> list[str]:
    wanted = names.fold(typed)
    holding = [name for name in known if wanted in names.fold(name)]
    holding.sort(key=lambda name: not names.fold(name).startswith(wanted))
    return holding[:_SUGGESTIONS] or names.closest(typed, known, _SUGGESTIONS)
