"""What format 2 left unsaid about channels: which is the table, who may read the log, and what was not posted.

Nothing stored says whether a channel was private, so each doubt is read the safe way.
"""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace

from bot.storage.entries import dump_events, dump_plain, entry_size, load_events
from bot.storage.upgrading.from_second import is_wait
from rules.core.audience import Table
from rules.core.events import ONLOOKER, Secret, confined, visible
from rules.core.parts import HOME
from rules.parties.post.concluding import Post


def find_tables(connection: sqlite3.Connection, campaign: int, parts: Mapping[str, str]) -> dict[str, str]:
    """Return each party's table. It is sure only where players play and there is no other channel."""
    channels = [one for (one,) in connection.execute("SELECT id FROM channels WHERE campaign = ?", (campaign,))]
    referees = json.loads(parts.get("campaign", "{}")).get("referees", ())
    has_players = any(
        one["owner"] not in referees for one in json.loads(parts.get("party", "{}")).get("characters", ())
    )
    latest = json.loads(parts.get("wait", "{}")).get("table", [])
    where = latest[-1:] if latest and latest[-1] in channels else sorted(channels)[:1]
    home = Table(where=where, is_settled=has_players and len(channels) == 1, latest=latest if latest != where else [])
    tables = {HOME: home}
    for party, out in json.loads(parts.get("parties", "{}")).get("out", {}).items():
        latest = json.loads(parts.get(f"wait@{party}", "{}")).get("table", [])
        if out["channel"] in (*channels, *latest):
            tables[int(party)] = Table(where=latest or [out["channel"]], room=out["channel"], is_settled=True)
    return {Table.address("", party): table.model_dump_json() for party, table in tables.items()}


def owe_what_was_unposted(connection: sqlite3.Connection, campaign: int, parts: Mapping[str, str]) -> None:
    for address in filter(is_wait, parts):
        wait, party = json.loads(parts[address]), int(address.partition("@")[2] or HOME)
        for revision in set(wait.get("unposted", ())):
            query = "SELECT events FROM journal WHERE campaign = ? AND revision = ? AND NOT undone"
            for (events,) in connection.execute(query, (campaign, revision)).fetchall():
                post = dump_plain(Post(party, visible(load_events(events), ONLOOKER)))
                row = (campaign, revision, party, wait["remedy"], post)
                connection.execute("INSERT INTO outbox VALUES (?, ?, ?, ?, ?)", row)


def upgrade(connection: sqlite3.Connection, campaign: int, parts: Mapping[str, str]) -> None:
    """Keep what a party that is out has done to that party, and mark the lines that quote a note."""
    characters = json.loads(parts.get("party", "{}")).get("characters", ())
    circles = {
        int(party): Secret(
            users=tuple({one["owner"]: None for one in characters if one.get("party") == int(party)}),
            room=out["channel"],
        )
        for party, out in json.loads(parts.get("parties", "{}")).get("out", {}).items()
    }
    rows = connection.execute(
        "SELECT rowid, party, changed, events FROM journal"
        " WHERE campaign = ? AND (party OR instr(events, 'note.edit'))",
        (campaign,),
    )
    for row, party, changed, stored in rows.fetchall():
        events = [
            replace(event, quotes=next((int(one.args[0]) for one in event.offers if one.action == "note.edit"), 0))
            for event in confined(load_events(stored), circles.get(party))
        ]
        words = dump_events(events)
        update = "UPDATE journal SET events = ?, size = ? WHERE rowid = ?"
        connection.execute(update, (words, entry_size(changed, words), row))
