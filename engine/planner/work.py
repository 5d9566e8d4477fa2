"""A limit on thinking. Work is counted and never timed, so one view always gives one result."""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

# The unit is one step of the agenda.
MOVE = 10  # making a move in the engine, or weighing a position
THOUGHT = 200_000  # one decision, or one search for plans


class Work:
    """What is left to spend. A search that finds it spent stops with the best that it has."""

    def __init__(self, limit: int = THOUGHT) -> None:
        self.left = limit
        self._paid_for: set[Hashable] = set()

    @property
    def is_spent(self) -> bool:
        return self.left <= 0

    def spend(self, units: int) -> None:
        self.left -= units

    def spend_once(self, job: Hashable, units: int) -> None:
        """For a result that is cached: what an earlier search left there must not count."""
        if job not in self._paid_for:
            self._paid_for.add(job)
            self.left -= units

    def within(self, items: Iterable[T]) -> Iterator[T]:
        """The items until the work is spent, and always the first, so that there is a result."""
        for item in items:
            yield item
            if self.is_spent:
                return

    @contextmanager
    def share(self, parts: int) -> Iterator[None]:
        """Allow one in so many parts of what is left, so that no one card can use it all."""
        kept = max(0, self.left - self.left // parts)
        self.left -= kept
        try:
            yield
        finally:
            self.left += kept
