"""Campaign files: asking for one, and making one by hand."""

import gzip
import json

from bot.caller import Caller

IMPORTER = Caller(interaction=9, user=7, channel=3, guild=2)


async def exported(referee):
    reply = await referee("campaign export")
    assert not reply.public
    return [(file.filename, await file.read()) for message in reply.messages for file in message.attachments]


def packed(*rows):
    return gzip.compress("\n".join(map(json.dumps, rows)).encode(), mtime=0)
