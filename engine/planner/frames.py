"""Where a pattern could lie on the Set, and where pieces would have to go to hold it.

A frame says nothing of which piece goes where, so one list of frames serves many Sets.
Sets of squares are integers, with a bit for each square.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from engine.content.cards import Pattern
from engine.rules import grid
from engine.rules.shooting import ShotRules, serving, shapes
from engine.terms import Face, SetSpace

Squares = int
Wants = tuple[str, ...]  # for a piece's squares, clockwise: a face, ANY, or "" off the pattern
ANY = "any"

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


@lru_cache(maxsize=16384)
def packing(size: int, taken: Squares) -> tuple[str, ...]:
    """Corners for as many more pieces as will fit."""
    free = [corner for corner in grid.corners(size) if not under(corner) & taken]
    if not free:
        return ()
    used = (free[0], *packing(size, taken | under(free[0])))
    return max(used, packing(size, taken | BIT[free[0]]), key=len)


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


@lru_cache(maxsize=1024)
def frames(
    site: Site, pattern: Pattern, rules: ShotRules, pieces: int, marks: int
) -> tuple[Frame, ...]:
    """Each different way to hold the pattern with up to this many pieces put down."""
    search = _Search(site, rules, pieces, marks)
    ready = bits(search.spaces) | site.floor
    spoilt = site.blocked | bits(name for name, face in site.dice if face is None)
    spoilt |= site.fixed & ~bits(search.spaces)
    for squares, wanted in _placements(site.size, pattern, rules.switches):
        if not squares & spoilt and (squares & ~ready).bit_count() <= 4 * pieces + marks:
            search.wanted, search.squares = wanted, tuple(wanted)
            search.cover(0, site.fixed, 0, (), (), ())
    return tuple(search.found.values())


class _Search:
    def __init__(self, site: Site, rules: ShotRules, pieces: int, marks: int) -> None:
        self.site, self.rules, self.pieces, self.marks = site, rules, pieces, marks
        self.spaces, self.dice = dict(site.spaces), dict(site.dice)
        self.corners = _corners_over(site.size)
        self.wanted: dict[str, Face | None] = {}
        self.squares: tuple[str, ...] = ()
        self.found: dict[object, Frame] = {}

    def cover(
        self,
        index: int,
        taken: Squares,
        put: Squares,
        cells: tuple[Cell, ...],
        corners: tuple[str, ...],
        marks: tuple[str, ...],
    ) -> None:
        """Find a space for each square of the pattern, from this one on."""
        squares = self.squares
        while index < len(squares) and BIT[squares[index]] & put:
            index += 1
        if index == len(squares):
            self._keep(taken, put, cells, corners, marks)
            return
        name, site = squares[index], self.site
        bit, wanted = BIT[name], self.wanted[name]
        if (space := self.spaces.get(name)) and self._serves(name, space):
            piece = next((each for each in site.standing if each & bit), 0)
            if taken & bit or not piece & taken:
                cell = Cell(name, wanted, space)
                self.cover(index + 1, taken | piece, put, (*cells, cell), corners, marks)
        if taken & bit:
            return
        if (site.floor & bit or len(marks) < self.marks) and self._serves(name, "blue"):
            marked = marks if site.floor & bit else (*marks, name)
            cell = Cell(name, wanted, "blue")
            self.cover(index + 1, taken | bit, put, (*cells, cell), corners, marked)
        if len(corners) < self.pieces:
            for corner, piece in self.corners[name]:
                if not piece & taken:
                    more = (*corners, corner)
                    self.cover(index + 1, taken | piece, put | piece, cells, more, marks)

    def _serves(self, name: str, space: SetSpace) -> bool:
        faces = serving(space, self.wanted[name], self.rules)
        return self.dice[name] in faces if name in self.dice else bool(faces)

    def _keep(
        self,
        taken: Squares,
        put: Squares,
        cells: tuple[Cell, ...],
        corners: tuple[str, ...],
        marks: tuple[str, ...],
    ) -> None:
        """Of frames that ask the same of the pieces and the dice, keep the one that costs least."""
        site, wanted = self.site, self.wanted
        puts = [
            (
                corner,
                tuple(
                    [
                        wanted.get(name, "") or (ANY if name in wanted else "")
                        for name in grid.footprint(corner)
                    ]
                ),
            )
            for corner in corners
        ]
        homeless = sum(
            bool(each & taken and (each & put or each & ~taken)) for each in site.standing
        )
        if spare := self.pieces - len(corners):
            homeless += max(0, spare - len(packing(site.size, taken)))
        key = (
            tuple(sorted([_whichever_way_up(wants) for _, wants in puts])),
            tuple(sorted([(c.wanted or ANY, c.space, c.square in self.dice) for c in cells])),
            sum(each & taken == each and not each & put for each in site.standing),
        )
        if key not in self.found or homeless < self.found[key].homeless:
            self.found[key] = Frame(cells, tuple(puts), marks, taken, homeless)
