"""One table's long job holds up no other's."""

import asyncio
from threading import Event

import pytest

from bot.worker import work


async def test_a_job_that_runs_long_lets_the_next_one_by():
    released = Event()
    thinking = asyncio.create_task(work(released.wait, 30))
    await asyncio.sleep(0)
    await work(released.set)

    assert await thinking


async def test_a_job_that_fails_gives_its_error_and_lets_go():
    with pytest.raises(ZeroDivisionError):
        await work(divmod, 1, 0)
    assert await asyncio.gather(*(work(abs, -n) for n in range(50))) == list(range(50))
