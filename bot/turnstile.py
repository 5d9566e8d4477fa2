"""One request at a time in each channel, with bounds on how many may wait."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.film.model import Refusal

PER_PERSON = 2
PER_CHANNEL = 20
IN_ALL = 300
_CROWD = 50
_COOLING_OFF = 2  # seconds; without it, someone hammering would keep a worker busy all the time


class Turnstile:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._inside: set[asyncio.Task[object]] = set()
        self._from: Counter[int] = Counter()  # by person and by channel, whose ids never clash
        self._hasty: TTLCache[int, bool] = TTLCache(IN_ALL, _COOLING_OFF)
        self._closed = False

    @property
    def crowded(self) -> bool:
        """A new request has a long wait ahead of it."""
        return len(self._inside) > _CROWD

    @asynccontextmanager
    async def hold(self, channel: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(channel, asyncio.Lock())
        async with lock:
            yield

    def admit(self, user: int, channel: int) -> None:
        """Count the running task as a request until it ends, or refuse it."""
        if self._closed:
            raise Refusal("The bot is restarting, so nothing was changed. Try again in a minute.")
        if self._from[user] >= PER_PERSON:
            self._hasty[user] = True
        if user in self._hasty:
            raise Refusal("One moment: that was too many presses at once, so this one did nothing.")
        if self._from[channel] >= PER_CHANNEL or len(self._inside) >= IN_ALL:
            raise Refusal("The bot is very busy, so nothing was changed. Try again in a minute.")
        task = asyncio.current_task()
        assert task
        self._inside.add(task)
        self._from.update((user, channel))

        def leave(_: object) -> None:
            self._inside.discard(task)
            self._from -= Counter((user, channel))

        task.add_done_callback(leave)

    def close(self) -> set[asyncio.Task[object]]:
        """Admit nobody else. Returns the requests that are still inside."""
        self._closed = True
        return set(self._inside)
