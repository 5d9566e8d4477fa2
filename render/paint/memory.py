"""Drawings kept for next time, in stores bounded in bytes. Nobody may change one that is kept."""

from collections.abc import Callable
from functools import partial, wraps
from threading import Lock
from typing import Any, NamedTuple, ParamSpec, cast

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from isal import isal_zlib
from PIL.Image import Image, frombuffer

P = ParamSpec("P")

_OVERHEAD = 2_000  # bytes: an entry's key, palette and Python objects


class _Packed(NamedTuple):
    size: tuple[int, int]
    pixels: bytes
    colours: bytes


def _bytes(kept: Image | _Packed) -> int:
    if isinstance(kept, _Packed):
        return len(kept.pixels) + _OVERHEAD
    return kept.width * kept.height * (1 if kept.mode in ("L", "P") else 4) + _OVERHEAD


class Store:
    """A decorator for functions that draw."""

    def __init__(self, megabytes: int) -> None:
        self.kept: LRUCache[Any, Any] = LRUCache(megabytes * 10**6, getsizeof=_bytes)
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        keep = cached(self.kept, partial(hashkey, draw), self._lock)
        return cast(Callable[P, Image], keep(draw))


class PackedStore(Store):
    """For drawings in the palette's colours. Compressed, those of hundreds of games fit."""

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        @cached(self.kept, partial(hashkey, draw), self._lock)
        def packed(*args: P.args, **kwargs: P.kwargs) -> _Packed:
            image = draw(*args, **kwargs)
            colours = bytes(image.getpalette() or ())
            return _Packed(image.size, isal_zlib.compress(image.tobytes(), 1), colours)

        @wraps(draw)
        def unpacked(*args: P.args, **kwargs: P.kwargs) -> Image:
            size, pixels, colours = packed(*args, **kwargs)
            image = frombuffer("P", size, isal_zlib.decompress(pixels), "raw", "P", 0, 1)
            image.putpalette(colours)
            return image

        return unpacked


# Kept apart, so that what changes with every move cannot crowd out what will be wanted again.
remembered = Store(megabytes=20)
panels = Store(megabytes=40)
card_faces = PackedStore(megabytes=3)
recent = PackedStore(megabytes=12)
