"""The ways in which a request to Discord fails."""

import aiohttp
import discord

# OSError includes TimeoutError.
FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_GUILD, UNKNOWN_MESSAGE = 10003, 10004, 10008
UNKNOWN_MEMBER, UNKNOWN_USER = 10007, 10013
MISSING_ACCESS, MISSING_PERMISSIONS, UPLOADS_LIMITED = 50001, 50013, 400001
ARCHIVED_THREAD, LOCKED_THREAD = 50083, 160005
ALREADY_ACKNOWLEDGED = 40060

NO_UPLOADS = (MISSING_PERMISSIONS, UPLOADS_LIMITED)


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status_of(error: Exception) -> int:
    """With no answer at all, it is 0."""
    if isinstance(error, discord.RateLimited):
        return 429
    return error.status if isinstance(error, discord.HTTPException) else 0


def is_refusal(error: Exception) -> bool:
    """Asking again soon would get the same answer. A 401 is about the bot, not about a channel."""
    return 400 <= status_of(error) < 500 and status_of(error) not in (401, 408, 429)


def is_rejection(error: Exception) -> bool:
    """It is the message itself that Discord will not have."""
    if code_of(error) in (ARCHIVED_THREAD, LOCKED_THREAD, ALREADY_ACKNOWLEDGED):
        return False
    return status_of(error) in (400, 413) or code_of(error) == UPLOADS_LIMITED
