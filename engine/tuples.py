"""Edits to tuples, which is what a position is made of."""

from typing import TypeVar

T = TypeVar("T")


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def without(items: tuple[T, ...], *unwanted: T) -> tuple[T, ...]:
    """The items, less one copy of each that is unwanted."""
    kept = list(items)
    for item in unwanted:
        kept.remove(item)
    return tuple(kept)


def swapped(items: tuple[T, ...], one: int, other: int) -> tuple[T, ...]:
    return put(put(items, one, items[other]), other, items[one])
