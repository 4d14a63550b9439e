"""What the bot posts unasked in a game by post: calls to the awaited, deadlines, and echoes of a linked channel."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.caller import NOBODY, Caller
from bot.client import Rushlight
from bot.delivery import UNDELIVERED
from bot.service import Played
from cogs.ui import live
from cogs.ui.answering import answering
from cogs.ui.context import Interaction, caller_of
from cogs.ui.messages import FOR_REFEREE, message
from rules.core.events import ONLOOKER, Event, visible
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.core.text import channel_link, mention, strong
from rules.post import steps, waiting
from rules.post.waiting import Notice, Wait

log = logging.getLogger(__name__)


async def catch_up(interaction: Interaction) -> None:
    """So that nobody acts on a step whose deadline has gone by unnoticed."""
    client = interaction.client
    if client.deadlines.is_behind:
        await client.deadlines.catch_up(await client.service.locate(caller_of(interaction), anywhere=True))


async def follow_up(interaction: Interaction) -> None:
    """After the reply, whatever it was."""
    client = interaction.client
    played = client.service.noticed.pop(interaction.id, None)
    if played and played.notice:
        await _give_notice(interaction, played, played.notice)
    if client.deadlines.unposted:
        with suppress(Refusal):
            await _tell_unposted(interaction)


async def fire(client: Rushlight, campaign: int, party: int) -> None:
    service, now = client.service, client.service.seconds()
    table = await _table(client, campaign, party)
    if table is None:
        await service.play_unprompted(campaign, 0, lambda game: waiting.give_up(game, party))
        return
    played = await service.play_unprompted(campaign, table.channel, lambda g: waiting.fall_due(g, now), table.parent)
    calls = [call for call in (played.value, played.notice and played.notice.call) if call]
    if played.events or calls:
        # A reminder needs no second tracker.
        cards = [] if played.value else await _cards(client, campaign, table)
        await _post(client, played, party, table, [*_public(played), *cards, *calls])


def _public(played: Played[Any]) -> list[Event]:
    public = visible(played.events, ONLOOKER)
    return [*public, Event(offers=(FOR_REFEREE,))] if public and len(public) < len(played.events) else public


async def _cards(client: Rushlight, campaign: int, where: Caller) -> list[Event]:
    """The tracker, or whatever else the table acts on next."""
    looked = await client.service.look_at(campaign, where, lambda game: live.draw_all(game, leads=True))
    return visible((line for card in looked.value.values() for line in card), ONLOOKER)


async def _table(client: Rushlight, campaign: int, party: int, known: Sequence[int] = ()) -> Caller | None:
    """Where the party last played, or else the nearest channel that still plays it."""
    service = client.service

    def remembered(game: Game) -> Sequence[int]:
        game.party = party
        return game.part(Wait).table

    table = known or (await service.look_at(campaign, NOBODY, remembered)).value
    linked = ([channel] for channel in await service.campaigns.channels(campaign))
    for where in filter(None, (table, table[1:], *linked)):
        place = replace(NOBODY, channel=where[0], parent=where[1] if where[1:] else None)
        playing = await service.in_channel(where[0]) or await service.in_channel(where[-1])
        if playing == campaign and (await service.look_at(campaign, place, lambda game: game.party)).value == party:
            return place
    return None


async def _give_notice(interaction: Interaction, played: Played[Any], notice: Notice) -> None:
    client, answer, call = interaction.client, answering(interaction), notice.call
    here = replace(NOBODY, channel=interaction.channel_id or 0, parent=caller_of(interaction).parent)
    table = await _table(client, played.campaign, notice.party, notice.echo_to) if notice.echo_to else None
    if table and table.channel != here.channel:
        # A referee has read their own secrets, and the button would tell the table that there were some.
        told = visible(played.events, ONLOOKER) if played.viewer.is_referee else _public(played)
        if call or any(event.text for event in told):
            source = Event(detail=f"Played by {mention(interaction.user.id)} in another channel")
            cards = await _cards(client, played.campaign, table) if call else []
            await _post(client, played, notice.party, table, [*told, source, *cards, *filter(None, [call])])
    elif call:
        call = replace(call, ping=tuple(user for user in call.ping if user not in answer.pinged))
        if call.ping or call.detail:
            cards = [] if answer.has_posted else await _cards(client, played.campaign, here)
            events = [*cards, replace(call, offers=()) if answer.pinged else call]
            try:
                await answer.deliver(message(events, played.campaign, played.revision), private=False)
            except UNDELIVERED:
                await _post(client, played, notice.party, here, events)


async def _post(client: Rushlight, played: Played[Any], party: int, table: Caller, events: list[Event]) -> None:
    try:
        await client.get_partial_messageable(table.channel).send(**message(events, played.campaign, played.revision))
    except UNDELIVERED as error:
        log.warning("Could not post in campaign %d: %s", played.campaign, error)
        remedy = _remedy(error, table)

        def note(game: Game) -> None:
            with game.with_party(party):
                waiting.note_unposted(game, played.revision, remedy)

        await client.service.play_unprompted(played.campaign, table.channel, note, table.parent)
        client.deadlines.unposted.add((played.campaign, party))


def _remedy(error: Exception, table: Caller) -> str:
    if not isinstance(error, discord.Forbidden):
        return "Discord did not take my message there."
    if table.parent:
        return "I need the permissions View Channel and Send Messages in Threads there, and the thread unlocked."
    return "I need the permissions View Channel and Send Messages there."


async def _tell_unposted(interaction: Interaction) -> None:
    client, caller = interaction.client, caller_of(interaction)
    service = client.service
    looked = await service.look(caller, lambda game: game.party)
    if (key := (looked.campaign, looked.value)) not in client.deadlines.unposted:
        return
    client.deadlines.unposted.discard(key)

    def take(game: Game) -> tuple[list[int], list[Event], Event]:
        revisions, remedy = waiting.take_unposted(game)
        where = channel_link((game.part(Wait).table or game.where)[0])
        heading = Event(f"{strong('I could not post')} in {where}. {remedy}")
        return revisions, [heading], waiting.call(game, steps.current(game))

    revisions, events, call = (await service.play_unprompted(key[0], caller.channel, take, caller.parent)).value
    for revision in revisions:
        if (entry := await service.journal.entry(key[0], revision)) and not entry.undone:
            events += [replace(event, offers=()) for event in visible(entry.events, ONLOOKER)]
    if revisions:
        await answering(interaction).deliver(message([*events, call], key[0]), private=False)
