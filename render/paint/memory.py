"""One store for every remembered drawing, bounded in bytes. Nobody may change what is in it."""

from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any, ParamSpec, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

MAX_BYTES = 48_000_000
_OVERHEAD = 2_000  # an entry's key, palette and Python objects


def _bytes(image: Image) -> int:
    return image.width * image.height * (1 if image.mode in "LP" else 4) + _OVERHEAD


drawings: LRUCache[Any, Image] = LRUCache(MAX_BYTES, getsizeof=_bytes)
_lock = Lock()


def remembered(draw: Callable[P, Image]) -> Callable[P, Image]:
    return cast(Callable[P, Image], cached(drawings, partial(hashkey, draw), _lock)(draw))
