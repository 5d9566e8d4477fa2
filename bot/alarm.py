"""The one timer. It wakes the films whose stored times have come, several at once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

import discord

from bot.film.player import MINUTE
from bot.store.films import Films

log = logging.getLogger(__name__)

_SHORTEST_NAP = 10  # whatever is stored, the alarm cannot spin
_A_SECOND = 16  # a backlog stays well under Discord's fifty requests a second
_AT_ONCE = 64


def now() -> float:
    """The bot's only clock, which is also the one that simulations move."""
    return discord.utils.utcnow().timestamp()


class Alarm:
    def __init__(self, films: Films, wake: Callable[[int, int], Awaitable[None]]) -> None:
        """`wake` is given a film's id and channel, and sets the alarm for its next time."""
        self._films, self._wake = films, wake
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = float("inf")
        self._tasks: set[asyncio.Task[object]] = set()
        self._awake: set[int] = set()
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._one_sweep = asyncio.Lock()
        self._stopped = False

    def set(self, moment: float | None) -> None:
        """Ring by this moment, if not already set to ring sooner."""
        if moment is None or moment >= self._set_for or self._stopped:
            return
        self._unset()
        self._set_for = moment
        nap = max(_SHORTEST_NAP, moment - now())
        self._timer = asyncio.get_running_loop().call_later(nap, self.ring)

    def ring(self) -> None:
        self._unset()
        self._start(self._sweep())

    def stop(self) -> "frozenset[asyncio.Task[object]]":
        """Wake nothing else. Returns the work that is still going on."""
        self._stopped = True
        self._unset()
        return frozenset(self._tasks)

    def _unset(self) -> None:
        self._set_for = float("inf")
        if self._timer:
            self._timer.cancel()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        if self._stopped:
            return work.close()
        task = asyncio.create_task(work)
        self._tasks.add(task)
        return task.add_done_callback(self._tasks.discard)

    async def _sweep(self) -> None:
        async with self._one_sweep:
            try:
                moment = now()
                await self._wake_due(moment)
                self.set(await self._films.next_wake(after=moment))
            except Exception:
                log.exception("The timers could not be read")
                self.set(now() + MINUTE)

    async def _wake_due(self, moment: float) -> None:
        """One pass, which waits for no film: a slow channel holds up nobody else's timer."""
        reached = (0.0, 0)
        while not self._stopped:
            due = await self._films.due(moment, reached, _A_SECOND)
            for _, key, channel in due:
                if key not in self._awake:
                    await self._room.acquire()
                    self._awake.add(key)
                    self._start(self._wake_one(key, channel))
            if len(due) < _A_SECOND:
                return
            reached = due[-1][:2]
            await asyncio.sleep(1)

    async def _wake_one(self, key: int, channel: int) -> None:
        try:
            await self._wake(key, channel)
        finally:
            self._awake.discard(key)
            self._room.release()
