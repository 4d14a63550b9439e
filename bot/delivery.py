import aiohttp
import discord

# A request to Discord that failed even after the library's own retries.
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

_INVALID_FORM_BODY = 50035
# A missing permission, a file too large, AutoMod and the link filter: a short private line may still get through.
_CONTENT_REFUSED = (50013, 40005, 50045, 200000, 240000)


def is_refused(error: Exception) -> bool:
    """Discord would not show what the message held."""
    return isinstance(error, discord.HTTPException) and error.code in _CONTENT_REFUSED


def is_lost(error: Exception) -> bool:
    """The message was sound, and did not get there. A malformed one is a bug."""
    return isinstance(error, UNDELIVERED) and getattr(error, "code", 0) not in (_INVALID_FORM_BODY, *_CONTENT_REFUSED)
