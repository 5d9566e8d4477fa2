"""The geometry of the Set: squares, pieces and where a piece may go."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import cast

from engine.content import Content
from engine.content.cards import SetPiece
from engine.moves import Done, Move, Put
from engine.state import Arranging, Table, Tile
from engine.terms import SET_SPACES, SetSpace

COLUMNS = "ABCDEF"


def square(column: int, row: int) -> str:
    return f"{COLUMNS[column]}{row + 1}"


def position(name: str) -> tuple[int, int]:
    return COLUMNS.index(name[0]), int(name[1]) - 1


def on_set(spot: str) -> bool:
    """Whether a die's spot is a Set square. Action spaces are in lower case."""
    return spot[0] in COLUMNS


@cache
def squares(size: int) -> tuple[str, ...]:
    return tuple(square(column, row) for row in range(size) for column in range(size))


def corners(size: int) -> tuple[str, ...]:
    """Where the top left square of a piece can be."""
    return squares(size - 1)


@cache
def footprint(corner: str) -> tuple[str, ...]:
    """The squares under a piece, clockwise from its corner."""
    x, y = position(corner)
    return corner, square(x + 1, y), square(x + 1, y + 1), square(x, y + 1)


def faces_up(piece: SetPiece, corner: str, turns: int) -> Iterator[tuple[str, str]]:
    """Each square under a piece, with the space or prop that lies on it."""
    for index, name in enumerate(footprint(corner)):
        yield name, piece.clockwise[(index - turns) % 4]


def covered(tiles: Iterable[Tile]) -> frozenset[str]:
    return frozenset([name for tile in tiles for name in footprint(tile.corner)])


def is_blocked(name: str, areas: tuple[str, ...]) -> bool:
    return any(area in name for area in areas)


Spaces = tuple[tuple[str, SetSpace], ...]


def spaces(table: Table) -> Spaces:
    """The squares that can take a die now, in reading order."""
    laws = table.laws
    plain = "plain_spaces" in laws.switches
    return _spaces(table.content, table.tiles, table.floor, laws.blocked_areas, plain)


@lru_cache(maxsize=4096)
def _spaces(
    content: Content,
    tiles: tuple[Tile, ...],
    floor: tuple[str, ...],
    blocked: tuple[str, ...],
    plain: bool,
) -> Spaces:
    found: dict[str, str] = dict.fromkeys(floor, "blue")
    for tile in tiles:
        found.update(faces_up(content.pieces[tile.piece], tile.corner, tile.turns))
    return tuple(
        (name, "blue" if plain else cast(SetSpace, found[name]))
        for name in squares(content.board.set_size)
        if found.get(name) in SET_SPACES and not is_blocked(name, blocked)
    )


def loose_tiles(table: Table) -> tuple[Tile, ...]:
    """The pieces with no dice on them, which alone can be moved or discarded."""
    if not (table.dice and table.tiles):
        return table.tiles
    taken = {die.spot for die in table.dice}
    return tuple(tile for tile in table.tiles if taken.isdisjoint(footprint(tile.corner)))


@lru_cache(maxsize=4096)
def open_corners(size: int, taken: frozenset[str], others: int = 0) -> tuple[str, ...]:
    """Where a piece can go, clear of `taken`, so that `others` more still fit."""
    return tuple(
        corner
        for corner in corners(size)
        if taken.isdisjoint(footprint(corner))
        and (not others or open_corners(size, taken.union(footprint(corner)), others - 1))
    )


def start_arranging(table: Table, mode: str, cost: int) -> Arranging:
    """What a Build or Re-arrange could do here, given the money, the room and the rules."""
    price = max(0, cost + table.laws.piece_cost)
    return Arranging(
        may_build=mode != "move"
        and price < table.budget
        and len(table.tiles) < table.laws.piece_limit,
        may_move=mode != "build" and "no_moving" not in table.laws.switches,
        either=mode == "either",
        cost=price,
    )


def destinations(table: Table, job: Arranging) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each piece that can be put down next, with the corners where it can go.

    A piece may land on those that have not been moved yet, as long as they will fit elsewhere.
    """
    size = table.content.board.set_size
    loose = loose_tiles(table) if job.may_move else ()
    movable = [tile for tile in loose if tile.piece not in job.settled]
    dice = frozenset([die.spot for die in table.dice if die.spot[0] in COLUMNS])
    fixed = dice | covered([tile for tile in table.tiles if tile not in movable])
    waiting = [*job.lifted, *[tile.piece for tile in movable]]
    if job.may_build:
        if job.either:
            room = open_corners(size, dice | covered(table.tiles))
        else:
            room = open_corners(size, fixed, len(waiting))
        for piece in table.offer:
            if piece and room:
                yield piece, room
    if waiting and (room := open_corners(size, fixed, len(waiting) - 1)):
        yield from ((piece, room) for piece in waiting)


@lru_cache(maxsize=4096)
def _puts(piece: str, corner: str) -> tuple[Put, ...]:
    return tuple(Put(piece, corner, turns) for turns in range(4))


def arranging_moves(table: Table, job: Arranging) -> list[Move]:
    moves: list[Move] = [Done()] if job.settled and not job.lifted else []
    for piece, room in destinations(table, job):
        for corner in room:
            moves += _puts(piece, corner)
    return moves
