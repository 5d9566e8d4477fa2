"""Playing moves and drawing screens off the event loop, one job at a time.

Threads share one interpreter, so jobs that ran together would add no speed, and their squabbling
over it costs a third more for each press. But a job that runs long, as when the computer thinks
hard, stops holding up the others. What is known to be slow, such as a premiere, goes to
`asyncio.to_thread` instead.
"""

import asyncio
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Condition
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_HOLD = 0.1  # seconds
_THREADS = ThreadPoolExecutor(8, "worker")

# A press lets go of the interpreter over a hundred times, and waits this long for a thinking
# thread to hand it back each time. Python's own 5 ms would add up to most of a second.
sys.setswitchinterval(0.0005)


class _ExpiringLock:
    """The next in line takes it over once it has been held too long."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._holder: object = None
        self._expires = 0.0

    @contextmanager
    def held(self) -> Iterator[None]:
        holder = object()
        with self._changed:
            while (left := self._expires - time.perf_counter()) > 0:
                self._changed.wait(left)
            self._holder, self._expires = holder, time.perf_counter() + _LONGEST_HOLD
        try:
            yield
        finally:
            with self._changed:
                if self._holder is holder:
                    self._expires = 0
                    self._changed.notify()


_LOCK = _ExpiringLock()


async def work(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def in_turn() -> T:
        with _LOCK.held():
            return job(*args, **kwargs)

    return await asyncio.get_running_loop().run_in_executor(_THREADS, in_turn)
