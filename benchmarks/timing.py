"""Timing things, and the rows of the report."""

from collections.abc import Callable, Iterable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    figure: str
    target: str = ""
    met: bool | None = None


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def percentile(samples: Iterable[float], share: float) -> float:
    ordered = sorted(samples)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def spread(samples: list[float]) -> str:
    return f"{median(samples):.1f} ms, 99% {percentile(samples, 0.99):.1f} ms (n={len(samples)})"
