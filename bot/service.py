"""The bot as a long-running process: logging in, staying connected and stopping cleanly."""

import asyncio
import ctypes
import gc
import logging
import platform
import signal
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord

import render
from bot import health
from bot.alarm import now
from bot.client import RollCamera
from bot.delivery.permissions import invite_link
from bot.film.player import DAY
from bot.logs import describe
from bot.store.database import Database

log = logging.getLogger(__name__)

LOGINS_A_DAY = 500  # at a thousand, Discord resets the token
_QUICK_STARTS = 10
_LOGIN_TIMEOUT = 30
_SPARE_THREADS = 3
_TRIM_EVERY = 10
_M_ARENA_MAX = -8  # from malloc.h

_REFUSED_TOKEN = (
    "Discord refused DISCORD_TOKEN; reset the token on the application's Bot page "
    "and copy the new one."
)
_CLOSED_WITH = {
    4004: _REFUSED_TOKEN,
    4010: "Discord refused this shard; check ROLLCAMERA_SHARDS and ROLLCAMERA_SHARD_COUNT.",
    4011: "The bot is in too many servers for its shards; raise ROLLCAMERA_SHARD_COUNT.",
}


class CannotRun(Exception):
    """Why the bot has stopped, in a host's words."""


async def serve(bot: RollCamera, token: str, database: Path, tell: Callable[[str], None]) -> None:
    """Run until SIGTERM or Ctrl+C."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for each in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            loop.add_signal_handler(each, stop.set)
    loop.set_default_executor(ThreadPoolExecutor(_SPARE_THREADS))  # each costs memory
    collect_rarely()
    async with bot:
        trimming = asyncio.create_task(_keep_memory_low())  # before any thread has a heap
        await asyncio.sleep(0)
        await bot.open()
        running = asyncio.create_task(_run(bot, token, tell))
        others = (stop.wait(), _warm_up(bot), _report_health(bot, database))
        stopping, *chores = map(asyncio.create_task, others)
        try:
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                running.result()
        finally:
            for task in (stopping, trimming, *chores):
                task.cancel()
            health.report(database, connected=False)
            await bot.close()
            running.cancel()


async def _keep_memory_low() -> None:
    """Left alone, glibc gives each thread a heap, and keeps the room that pictures once took."""
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 1)
        while True:
            await asyncio.sleep(_TRIM_EVERY)
            libc.malloc_trim(0)


def collect_rarely() -> None:
    """A full garbage collection stops every press, so it should be rare and short."""
    gc.set_threshold(2000, 10, 50)
    gc.freeze()  # what exists now lives for ever, so the collector need not keep visiting it


async def _run(bot: RollCamera, token: str, tell: Callable[[str], None]) -> None:
    with _explained():
        async with asyncio.timeout(_LOGIN_TIMEOUT):
            await bot.login(token)
        tell(f"Invite {bot.user} to a server: {invite_link(bot)}")
        if pause := await pause_before_login(bot.studio.database, bot.shard_count or 1, now()):
            log.warning("The bot keeps being restarted, so it waits %d s before connecting", pause)
            await asyncio.sleep(pause)
        await bot.connect()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise CannotRun(_REFUSED_TOKEN) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}."
        raise CannotRun(_CLOSED_WITH.get(error.code, closed)) from None
    except (discord.HTTPException, discord.RateLimited) as error:
        raise CannotRun(f"Discord would not start the bot ({describe(error)}).") from None
    except (aiohttp.ClientError, OSError):
        raise CannotRun("Cannot reach Discord; check this computer's network.") from None
    except sqlite3.Error as error:
        raise CannotRun(f"Cannot write to the database: {error}.") from None


async def pause_before_login(database: Database, shard_count: int, moment: float) -> float:
    """A leaky bucket, kept across restarts: a few quick starts, then a pace safe for all day."""
    cost = DAY / LOGINS_A_DAY * shard_count
    allowance = cost * (_QUICK_STARTS - 1)
    try:
        empty_at = float(await database.fact("logins") or 0)
    except ValueError:  # a damaged row
        empty_at = 0
    # The upper bound forgives starts that were stopped while waiting, and a clock that was wrong.
    owed = min(max(0, empty_at - moment), allowance + cost)
    await database.set_fact("logins", str(moment + owed + cost))
    return max(0, owed - allowance)


async def _warm_up(bot: RollCamera) -> None:
    """Fill the picture caches, so that the first boards are as quick as the rest."""
    studio = bot.studio
    await bot.wait_for("shard_connect")
    try:
        contents = [studio.library.content(expansion) for expansion in (False, True)]
        for content in contents:
            await studio.films.contents.id_of(content)
        for content in contents:
            await asyncio.to_thread(render.warm_up, content)
        collect_rarely()
    except Exception:
        log.exception("The pictures could not be prepared")


async def _report_health(bot: RollCamera, database: Path) -> None:
    while True:
        health.report(database, bot.connected)
        with suppress(TimeoutError):
            await bot.wait_for("connection_change", timeout=health.BEAT)
