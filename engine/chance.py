"""Chance as a pure function of a seed, the same in every process and Python version.

A cryptographic hash supplies it, so that no number of rolls seen gives away the next one.
"""

from collections.abc import Iterable
from hashlib import shake_256
from typing import TypeVar

from engine.terms import FACES, Face

T = TypeVar("T")


def _entropy(seed: str, draws: int) -> int:
    # 16 spare bytes keep the bias of the remainders far below anything observable.
    return int.from_bytes(shake_256(seed.encode()).digest(draws + 16))


def shuffled(items: Iterable[T], seed: str) -> tuple[T, ...]:
    cards = list(items)
    entropy = _entropy(seed, len(cards) * 2)
    for last in range(len(cards) - 1, 0, -1):
        entropy, other = divmod(entropy, last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def rolled(count: int, seed: str) -> tuple[Face, ...]:
    entropy = _entropy(seed, count)
    return tuple(sorted(FACES[entropy // 6**die % 6] for die in range(count)))
