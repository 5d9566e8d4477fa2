"""The one thread that plays moves and draws screens, off the event loop.

Threads share one interpreter, so a second would add no speed, and their squabbling over it costs a
third more for each press. What is slow and rare, such as a premiere, goes to `asyncio.to_thread`
instead, where it holds up nobody's press.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_WORKER = ThreadPoolExecutor(1, "worker")


async def work(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(_WORKER, partial(job, *args, **kwargs))
