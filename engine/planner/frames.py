"""Where a pattern could lie on the Set, and where pieces would have to go to hold it.

A frame says nothing of which piece goes where, so one list of frames serves many Sets.
Sets of squares are integers, with a bit for each square.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from engine.content.scenes import Pattern
from engine.planner.work import Work
from engine.rules import grid
from engine.rules.shooting import ShotRules, serving, shapes
from engine.terms import Face, SetSpace

Squares = int
Wants = tuple[str, ...]  # for a piece's squares, clockwise: a face, ANY, or "" off the pattern
ANY = "any"
LAYOUT_WORK = 15_000  # for one pattern on one Set

BIT: dict[str, Squares] = {
    name: 1 << index for index, name in enumerate(grid.squares(len(grid.COLUMNS)))
}


def bits(squares: Iterable[str]) -> Squares:
    return sum({BIT[name] for name in squares})


@cache
def under(corner: str) -> Squares:
    return bits(grid.footprint(corner))


class Site(NamedTuple):
    """What stands on the Set while a pattern is fitted to it."""

    size: int
    spaces: grid.Spaces  # on pieces that do not move, and under dice
    floor: Squares
    fixed: Squares  # held by dice
    standing: tuple[Squares, ...]  # pieces that stay where they are, or are discarded
    blocked: Squares
    dice: tuple[tuple[str, Face | None], ...]  # a used die has no face to offer


class Cell(NamedTuple):
    square: str
    wanted: Face | None
    space: SetSpace


class Frame(NamedTuple):
    cells: tuple[Cell, ...]  # on spaces that are there already
    puts: tuple[tuple[str, Wants], ...]  # corners that need a piece
    marks: tuple[str, ...]  # bare squares to turn blue
    taken: Squares  # where no other piece may be
    homeless: int  # pieces left with no room


@cache
def _corners_over(size: int) -> dict[str, list[tuple[str, Squares]]]:
    return {
        name: [
            (corner, under(corner)) for corner in grid.corners(size) if under(corner) & BIT[name]
        ]
        for name in grid.squares(size)
    }


@lru_cache(maxsize=4096)
def room_for(size: int, taken: Squares, most: int) -> int:
    """How many more pieces will fit, counting no further than `most`."""
    free = tuple([each for each in map(under, grid.corners(size)) if not each & taken])
    return _packed(free, most)


@lru_cache(maxsize=4096)
def _packed(free: tuple[Squares, ...], most: int) -> int:
    if not (free and most):
        return 0
    count = 1 + _packed(tuple([each for each in free if not each & free[0]]), most - 1)
    return count if count == most else max(count, _packed(free[1:], most))


Placement = tuple[Squares, dict[str, Face | None]]


@lru_cache(maxsize=256)
def _placements(size: int, pattern: Pattern, switches: frozenset[str]) -> list[Placement]:
    found = []
    for shape in shapes(pattern, switches):
        for left, top in map(grid.position, grid.squares(size)):
            if all(0 <= left + x < size and top + y < size for x, y, _ in shape):
                wanted = {grid.square(left + x, top + y): face for x, y, face in shape}
                found.append((bits(wanted), wanted))
    return found


@lru_cache(maxsize=4096)
def _whichever_way_up(wants: Wants) -> Wants:
    return min(wants[turn:] + wants[:turn] for turn in range(4))


def frames(
    site: Site, pattern: Pattern, rules: ShotRules, pieces: int, marks: int
) -> tuple[tuple[Frame, ...], int]:
    """Each different way to hold the pattern with up to this many pieces, and the work it took."""
    is_common = not (site.fixed or site.standing)
    return (_common_frames if is_common else _frames)(site, pattern, rules, pieces, marks)


def _frames(
    site: Site, pattern: Pattern, rules: ShotRules, pieces: int, marks: int
) -> tuple[tuple[Frame, ...], int]:
    search, work = _Search(site, rules, pieces, marks), Work(LAYOUT_WORK)
    ready = bits(search.spaces) | site.floor
    spoilt = site.blocked | bits(name for name, face in site.dice if face is None)
    spoilt |= site.fixed & ~bits(search.spaces)
    switches = rules.switches | {"no_rotation"} if _looks_the_same_turned(site) else rules.switches
    for squares, wanted in work.within(_placements(site.size, pattern, switches)):
        if not squares & spoilt and (squares & ~ready).bit_count() <= 4 * pieces + marks:
            work.spend(search.place(wanted, bare=squares & ~ready))
    return tuple(search.found.values()), LAYOUT_WORK - work.left


_common_frames = lru_cache(maxsize=384)(_frames)


def _looks_the_same_turned(site: Site) -> bool:
    centre = BIT[grid.square(site.size // 2, site.size // 2)]
    is_bare = not (site.fixed or site.standing or site.blocked)
    return is_bare and site.size % 2 == 1 and site.floor == centre


class _Square(NamedTuple):
    """One square of a placed pattern, and the spaces that could serve it."""

    bit: Squares
    there: Cell | None  # on the space that it has now
    piece: Squares  # the standing piece that has that space
    on_floor: Cell | None
    corners: list[tuple[str, Squares]]


class _Search:
    def __init__(self, site: Site, rules: ShotRules, pieces: int, marks: int) -> None:
        self.site, self.rules, self.pieces, self.marks = site, rules, pieces, marks
        self.spaces, self.dice = dict(site.spaces), dict(site.dice)
        # With no re-arranging, every piece is a new one and has to be used.
        self.least = pieces if site.standing else 0
        self.known: dict[tuple[str, Face | None], _Square] = {}
        self.wanted: dict[str, Face | None] = {}
        self.squares: list[_Square] = []
        self.wants: dict[str, tuple[Wants, Wants]] = {}
        self.bare: Squares = 0
        self.tries = 0
        self.found: dict[object, Frame] = {}

    def place(self, wanted: dict[str, Face | None], bare: Squares) -> int:
        """Returns the work that it took."""
        self.wanted, self.wants, self.bare, self.tries = wanted, {}, bare, 0
        self.squares = [self.known.get(each) or self._square(*each) for each in wanted.items()]
        self._cover(0, self.site.fixed, 0, (), (), ())
        return 1 + self.tries // 4

    def _square(self, name: str, wanted: Face | None) -> _Square:
        site, bit, space = self.site, BIT[name], self.spaces.get(name)
        self.known[name, wanted] = _Square(
            bit,
            self._cell(name, wanted, space) if space else None,
            next((each for each in site.standing if each & bit), 0),
            self._cell(name, wanted, "blue") if site.floor & bit or self.marks else None,
            _corners_over(site.size)[name],
        )
        return self.known[name, wanted]

    def _cell(self, name: str, wanted: Face | None, space: SetSpace) -> Cell | None:
        faces = serving(space, wanted, self.rules)
        serves = self.dice[name] in faces if name in self.dice else faces
        return Cell(name, wanted, space) if serves else None

    def _cover(
        self,
        index: int,
        taken: Squares,
        put: Squares,
        cells: tuple[Cell, ...],
        corners: tuple[str, ...],
        marks: tuple[str, ...],
    ) -> None:
        """Find a space for each square of the pattern, from this one on."""
        self.tries += 1
        squares, placed = self.squares, len(corners)
        left = len(squares) - index
        while left and squares[-left].bit & put:
            left -= 1
        if placed + left < self.least:
            return
        if not left:
            self._keep(taken, put, cells, corners, marks)
            return
        bit, there, standing, on_floor, over = squares[-left]
        index = len(squares) - left + 1
        if there and (taken & bit or not standing & taken):
            self._cover(index, taken | standing, put, (*cells, there), corners, marks)
        if taken & bit:
            return
        if on_floor:
            marked = marks if self.site.floor & bit else (*marks, on_floor.square)
            if len(marked) <= self.marks:
                self._cover(index, taken | bit, put, (*cells, on_floor), corners, marked)
        if placed < self.pieces:
            # The last piece has to cover every square that has no space yet.
            needed = self.bare & ~put if placed + 1 == self.pieces and not self.marks else 0
            for corner, piece in over:
                if not piece & taken and not needed & ~piece:
                    self._cover(index, taken | piece, put | piece, cells, (*corners, corner), marks)

    def _keep(
        self,
        taken: Squares,
        put: Squares,
        cells: tuple[Cell, ...],
        corners: tuple[str, ...],
        marks: tuple[str, ...],
    ) -> None:
        """Of frames that ask the same of the pieces and the dice, keep the one that costs least."""
        site, homeless, kept = self.site, 0, 0
        for piece in site.standing:
            if piece & put or 0 != piece & taken != piece:
                homeless += 1
            elif piece & taken:
                kept += 1
        if spare := self.pieces - len(corners):
            homeless += spare - room_for(site.size, taken, spare)
        wants = [self.wants.get(corner) or self._wants_of(corner) for corner in corners]
        key = (
            tuple(sorted([each[1] for each in wants])),
            tuple(sorted([(c.wanted or ANY, c.space, c.square in self.dice) for c in cells])),
            kept,
        )
        if key not in self.found or homeless < self.found[key].homeless:
            puts = tuple([(corner, each[0]) for corner, each in zip(corners, wants, strict=True)])
            self.found[key] = Frame(cells, puts, marks, taken, homeless)

    def _wants_of(self, corner: str) -> tuple[Wants, Wants]:
        """What a piece at this corner must hold: as it lies, and whichever way up."""
        wanted = self.wanted
        wants = tuple([(wanted[n] or ANY) if n in wanted else "" for n in grid.footprint(corner)])
        self.wants[corner] = wants, _whichever_way_up(wants)
        return self.wants[corner]
