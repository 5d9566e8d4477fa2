"""Sets of dice pools, each held as one integer with a bit for every pool there can be.

There are only 924 pools of up to six dice. So every way to pay for an action or to turn a die is
followed at once, and "can any of them fill this pattern?" is a single `&`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from engine.rules.spaces import uses
from engine.terms import DICE, FACES, Face
from engine.tuples import without
from engine.vocabulary.needs import Need

Pool = tuple[Face, ...]
Pools = int
Faces = int  # a bit for each face
Demand = tuple[Faces, ...]  # what would do on each square that is still empty

_POOLS = [pool for size in range(DICE + 1) for pool in combinations_with_replacement(FACES, size)]
_BITS = {pool: 1 << index for index, pool in enumerate(_POOLS)}
EVERY_POOL: Pools = (1 << len(_POOLS)) - 1


def only(dice: Iterable[Face]) -> Pools:
    return _BITS.get(tuple(sorted(dice)), 0)


def members(pools: Pools) -> Iterator[Pool]:
    while pools:
        lowest = pools & -pools
        yield _POOLS[lowest.bit_length() - 1]
        pools ^= lowest


@cache
def face_bits(faces: frozenset[Face]) -> Faces:
    return sum(1 << FACES.index(face) for face in faces)


@cache
def _showing(faces: Faces) -> tuple[Pools, ...]:
    """For each number, the pools with at least that many dice showing one of these faces."""
    wanted = {face for index, face in enumerate(FACES) if faces >> index & 1}
    exactly = [0] * (DICE + 1)
    for pool, bit in _BITS.items():
        exactly[sum(map(wanted.__contains__, pool))] |= bit
    return tuple(sum(exactly[count:]) for count in range(DICE + 1))


@lru_cache(maxsize=4096)
def filling(demand: Demand) -> Pools:
    """The pools that can fill every square: by Hall's theorem, those short for no group of them."""
    pools = EVERY_POOL
    groups = {(0, 0)}
    for square in demand:
        groups |= {(faces | square, count + 1) for faces, count in groups}
    for faces, count in groups:
        pools &= _showing(faces)[count]
    return pools


@cache
def _by_likelihood(dice: int) -> tuple[tuple[int, Pools], ...]:
    found: dict[int, Pools] = {}
    for pool in combinations_with_replacement(FACES, dice):
        ways = factorial(dice) // prod(factorial(pool.count(face)) for face in FACES)
        found[ways] = found.get(ways, 0) | _BITS[pool]
    return tuple(found.items())


def rolls(pools: Pools, dice: int) -> int:
    """How many of the 6**dice rolls give one of these pools."""
    return sum(ways * (pools & alike).bit_count() for ways, alike in _by_likelihood(dice))


class Spend(NamedTuple):
    """Pay for an action with `size` dice: any that suit it, unless `exactly` names them."""

    need: Need
    waiting: Pool
    banned: Pool
    wild: bool
    size: int
    exactly: Pool | None = None

    def payments(self, pool: Pool) -> list[Pool]:
        # Past the cache of legal moves, which pools that never come up would flood.
        acts = uses.__wrapped__("", self.need, self.waiting, pool, self.banned, self.wild).acts
        return [
            act.dice
            for act in acts
            if len(act.dice) == self.size and self.exactly in (None, act.dice)
        ]

    def results(self, pool: Pool) -> Pools:
        return _any_of(without(pool, *dice) for dice in self.payments(pool))


class Turn(NamedTuple):
    """Turn up to `most` dice, one at a time, or with `most` at 0 all of them to one face."""

    faces: Pool
    to: Pool
    most: int
    optional: bool = False

    def turnings(self, pool: Pool) -> Iterator[tuple[Face, Face, Pool]]:
        for old in dict.fromkeys(pool):
            if old in self.faces:
                rest = without(pool, old)
                yield from ((old, new, (*rest, new)) for new in self.to if new != old)

    def all_to(self, pool: Pool, new: Face) -> Pools:
        return only(new if face in self.faces else face for face in pool)

    def results(self, pool: Pool) -> Pools:
        if not self.most:
            return union(self.all_to(pool, new) for new in self.to)
        pools = _any_of(turned for _, _, turned in self.turnings(pool))
        if self.most > 1:
            once = Turn(self.faces, self.to, 1, optional=True)
            for _ in range(min(self.most, len(pool)) - 1):
                pools = after(once, pools)
        return pools | only(pool) if self.optional or not pools else pools


class Drop(NamedTuple):
    """Set dice aside."""

    faces: Pool
    most: int

    def groups(self, pool: Pool) -> Iterable[Pool]:
        dice = [face for face in pool if face in self.faces]
        return combinations(dice, min(self.most, len(dice)))

    def results(self, pool: Pool) -> Pools:
        return _any_of(without(pool, *group) for group in self.groups(pool))


class Regain(NamedTuple):
    dice: Pool

    def results(self, pool: Pool) -> Pools:
        return only(pool + self.dice)


Change = Spend | Turn | Drop | Regain


def union(sets: Iterable[Pools]) -> Pools:
    pools = 0
    for each in sets:
        pools |= each
    return pools


def _any_of(pools: Iterable[Pool]) -> Pools:
    return union(map(only, pools))


@lru_cache(maxsize=96, typed=True)
def _known_results(change: Change) -> dict[Pool, Pools]:
    return {}


@lru_cache(maxsize=4096, typed=True)
def after(change: Change, pools: Pools) -> Pools:
    """Every pool that the change can make out of any of these."""
    known, found = _known_results(change), 0
    for pool in members(pools):
        if pool not in known:
            known[pool] = change.results(pool)
        found |= known[pool]
    return found


def trace(start: Pools, changes: Sequence[Change], goal: Pools) -> list[Pool] | None:
    """One pool before each change and one after the last, keeping VFX dice where it can."""
    reached = [start]
    for change in changes:
        reached.append(after(change, reached[-1]))
    if not (ends := reached.pop() & goal):
        return None
    path = [max(members(ends), key=_handiness)]
    for change, pools in zip(reversed(changes), reversed(reached), strict=True):
        target = only(path[-1])
        path.append(next(pool for pool in members(pools) if after(change, _BITS[pool]) & target))
    return path[::-1]


def _handiness(pool: Pool) -> tuple[int, int]:
    return pool.count("vfx"), len(set(pool))
