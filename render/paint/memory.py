"""Drawings kept for next time, in stores bounded in bytes. Nobody may change one that is kept."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, ParamSpec, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

_OVERHEAD = 2_000  # bytes: an entry's key, palette and Python objects


def _bytes(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in ("L", "P") else 4) + _OVERHEAD


class Store:
    """A decorator for functions that draw."""

    def __init__(self, megabytes: int) -> None:
        self.kept: LRUCache[Any, Image] = LRUCache(megabytes * 10**6, getsizeof=_bytes)
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        keep = cached(self.kept, partial(hashkey, draw), self._lock)
        return cast(Callable[P, Image], keep(draw))


# Kept apart, so that what changes with every move cannot crowd out what will be wanted again.
remembered = Store(megabytes=20)
panels = Store(megabytes=30)
card_faces = Store(megabytes=15)
recent = Store(megabytes=3)
