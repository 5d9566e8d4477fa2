"""Time limits for requests, which discord.py would otherwise retry for minutes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp
import discord

LONGEST_RATE_LIMIT = 30  # seconds; discord.py sits out a shorter one, and raises for a longer
UPLINK = 125_000  # bytes a second: the slowest connection allowed for, 1 Mbit/s
_UPLOADS_AT_ONCE = 8


@dataclass
class _Request:
    timeout: asyncio.Timeout
    retry_after: float | None = None  # set while Discord's last answer is a 429


_request: ContextVar[_Request | None] = ContextVar("request", default=None)


def upload_time(size: int) -> float:
    """The seconds to allow for so many bytes, while other channels share the uplink."""
    return size * _UPLOADS_AT_ONCE / UPLINK


@asynccontextmanager
async def within(seconds: float, client: discord.Client) -> AsyncIterator[None]:
    """Raises `RateLimited` if that is why the time ran out, and otherwise `TimeoutError`."""
    request = _Request(asyncio.timeout(seconds))
    outer = _request.set(request)
    try:
        async with request.timeout:
            yield
    except TimeoutError:
        # A request that is cancelled while it sits out a global rate limit never lifts the limit,
        # and every later one would wait for ever. If it still holds, Discord says so again.
        client.http._global_over.set()
        if request.retry_after is None:
            raise
        raise discord.RateLimited(request.retry_after) from None
    finally:
        _request.reset(outer)


def tracing() -> aiohttp.TraceConfig:
    """For the client's `http_trace`. It shows `within` the answers that discord.py sleeps on."""
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_on_answer)
    return trace


async def _on_answer(_: object, __: object, event: aiohttp.TraceRequestEndParams) -> None:
    request, status, headers = _request.get(), event.response.status, event.response.headers
    if request is None or request.timeout.expired():
        return
    reset_after = float(headers.get("X-RateLimit-Reset-After", 0))
    request.retry_after = reset_after if status == 429 else None
    if status < 500 and status != 429:
        # If this answer emptied its bucket, discord.py holds it back until the bucket refills.
        deadline = request.timeout.when() or 0
        request.timeout.reschedule(deadline + min(reset_after, LONGEST_RATE_LIMIT))
