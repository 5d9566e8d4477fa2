"""The one timer: it rings when the earliest stored wake time comes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord

log = logging.getLogger(__name__)

_SHORTEST_NAP = 10


def now() -> float:
    """The bot's only clock, which is also the one that simulations move."""
    return discord.utils.utcnow().timestamp()


class Alarm:
    def __init__(self, work: Callable[[], Awaitable[float | None]]) -> None:
        """`work` does whatever is due and returns when it should next be called."""
        self._work = work
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = float("inf")
        self._working: set[asyncio.Task[None]] = set()
        self._one_at_a_time = asyncio.Lock()
        self._stopped = False

    def ring(self) -> None:
        self._set_for = float("inf")
        task = asyncio.create_task(self._ring())
        self._working.add(task)
        task.add_done_callback(self._working.discard)

    async def _ring(self) -> None:
        async with self._one_at_a_time:
            try:
                self.set(await self._work())
            except Exception:
                log.exception("The timers could not be read")
                self.set(now() + 60)

    def set(self, moment: float | None) -> None:
        """Ring by this moment, if not already set to ring sooner."""
        if moment is None or moment >= self._set_for or self._stopped:
            return
        if self._timer:
            self._timer.cancel()
        self._set_for = moment
        nap = max(_SHORTEST_NAP, moment - now())
        self._timer = asyncio.get_running_loop().call_later(nap, self.ring)

    async def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(*self._working, return_exceptions=True)
