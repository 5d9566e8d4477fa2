"""One request at a time in each channel, with a bound on how many may wait."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from bot.film.model import Refusal

PER_PERSON = 2
IN_ALL = 500


class Turnstile:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._requests: Counter[int] = Counter()
        self._total = 0

    @asynccontextmanager
    async def hold(self, channel: int) -> AsyncIterator[None]:
        lock = self._locks.setdefault(channel, asyncio.Lock())
        async with lock:
            yield

    @contextmanager
    def admit(self, user: int) -> Iterator[None]:
        if self._requests[user] >= PER_PERSON:
            raise Refusal("One moment: your last press is still being dealt with.")
        if self._total >= IN_ALL:
            raise Refusal("The bot is very busy, so nothing was changed. Try again in a minute.")
        self._requests[user] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._requests -= Counter((user,))
