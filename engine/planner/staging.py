"""The layouts of the Set that hold a pattern, given what may be built, moved and discarded."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast

from engine.content import Content
from engine.content.scenes import Pattern
from engine.planner.frames import (
    ANY,
    BIT,
    LAYOUT_WORK,
    Cell,
    Frame,
    Site,
    Wants,
    bits,
    frames,
    room_for,
    under,
)
from engine.planner.pools import Demand, Pools, face_bits, filling
from engine.planner.work import Work
from engine.rules import grid
from engine.rules.shooting import ShotRules, serving
from engine.state import Table, Tile
from engine.terms import SET_SPACES, Face

# Part-made choices of pieces kept for one frame. Only a Set with over six pieces to hand has more.
_BEAM = 120


class Tools(NamedTuple):
    builds: int = 0
    moves: bool = False
    marks: int = 0


class Ground(NamedTuple):
    """Everything about the Set that bears on a layout, as a key for caches."""

    content: Content
    fixed: tuple[Tile, ...]
    loose: tuple[Tile, ...]
    spaces: grid.Spaces
    floor: tuple[str, ...]
    dice: tuple[tuple[str, Face | None], ...]
    offer: tuple[str, ...]
    blocked: tuple[str, ...]
    plain: bool
    limit: int
    may_strike: bool


def ground_of(table: Table, may_strike: bool = True) -> Ground:
    laws, loose = table.laws, grid.loose_tiles(table)
    dice = [die for die in table.dice if grid.on_set(die.spot)]
    return Ground(
        table.content,
        tuple([tile for tile in table.tiles if tile not in loose]),
        loose,
        grid.spaces(table),
        table.floor,
        tuple([(die.spot, None if die.status == "used" else die.face) for die in dice]),
        tuple(filter(None, table.offer)),
        laws.blocked_areas,
        "plain_spaces" in laws.switches,
        laws.piece_limit,
        may_strike and "no_striking" not in laws.switches,
    )


class Perks(NamedTuple):
    """What a shot asks of the dice, and what its spaces give."""

    demand: Demand = ()
    discounts: int = 0
    quality: int = 0
    problems: int = 0

    def matches(self, other: "Perks") -> bool:
        """Whether this is at least as good. Quality is not compared: some films want less."""
        return (
            self.quality == other.quality
            and self.discounts >= other.discounts
            and self.problems <= other.problems
            and not filling(other.demand) & ~filling(self.demand)
        )


NO_PERKS = Perks()


@lru_cache(maxsize=4096)
def _together(one: Perks, other: Perks) -> Perks:
    return Perks(
        tuple(sorted(one.demand + other.demand)),
        one.discounts + other.discounts,
        one.quality + other.quality,
        one.problems + other.problems,
    )


class Staging(NamedTuple):
    perks: Perks
    pools: Pools  # those that fill it
    cells: tuple[Cell, ...]
    empty: tuple[Cell, ...]  # the cells with no die yet, in the order of the demand
    puts: tuple[Tile, ...]  # pieces built or moved to lie under the pattern
    built: tuple[str, ...]
    strikes: int
    frame: Frame


def _perks(cells: list[Cell], rules: ShotRules, filled: frozenset[str] = frozenset()) -> Perks:
    spaces = [cell.space for cell in cells]
    demand = sorted(_faces(cell, rules) for cell in cells if cell.square not in filled)
    return Perks(
        tuple(demand), spaces.count("discount"), spaces.count("quality"), spaces.count("problem")
    )


def _faces(cell: Cell, rules: ShotRules) -> int:
    return face_bits(serving(cell.space, cell.wanted, rules))


def _cells_on(content: Content, plain: bool, tile: Tile, wants: Wants) -> list[Cell] | None:
    cells = []
    squares = grid.faces_up(content.pieces[tile.piece], tile.corner, tile.turns)
    for (name, space), wanted in zip(squares, wants, strict=True):
        if wanted:
            if space not in SET_SPACES:
                return None
            face = None if wanted == ANY else cast(Face, wanted)
            cells.append(Cell(name, face, "blue" if plain else space))
    return cells


@lru_cache(maxsize=4096)
def _turns_for(
    content: Content, plain: bool, piece: str, wants: Wants, rules: ShotRules
) -> tuple[tuple[int, Perks], ...]:
    """The ways worth having to turn a piece so that it has a space for each die."""
    found: list[tuple[int, Perks]] = []
    for turns in range(4):
        cells = _cells_on(content, plain, Tile(piece, "A1", turns), wants)
        perks = _perks(cells or [], rules)
        if cells and all(perks.demand) and not any(other.matches(perks) for _, other in found):
            found = [*(each for each in found if not perks.matches(each[1])), (turns, perks)]
    return tuple(found)


def _site(ground: Ground, moves: bool) -> Site:
    size = ground.content.board.set_size
    fixed = bits(grid.covered(ground.fixed)) | bits(name for name, _ in ground.dice)
    standing = () if moves else tuple([under(tile.corner) for tile in ground.loose])
    held = fixed | sum(standing)
    return Site(
        size,
        tuple([each for each in ground.spaces if BIT[each[0]] & held]),
        bits(ground.floor),
        fixed,
        standing,
        bits(name for name in grid.squares(size) if grid.is_blocked(name, ground.blocked))
        if ground.blocked
        else 0,
        ground.dice,
    )


Choice = tuple[tuple[str, int], ...]  # a piece and its turns for each corner of a frame


def _choices(
    ground: Ground, frame: Frame, rules: ShotRules, old: tuple[str, ...], builds: int, work: Work
) -> Iterator[tuple[Perks, Choice]]:
    """Pieces for the frame's corners, of which exactly `builds` are new."""
    pieces = (*old, *ground.offer) if builds else old
    filled = frozenset([name for name, _ in ground.dice])
    made: dict[tuple[int, Perks], Choice] = {(0, _perks(list(frame.cells), rules, filled)): ()}
    for index, (_, wants) in enumerate(frame.puts):
        options = [
            (1 << number, (piece, turns), perks)
            for number, piece in enumerate(pieces)
            for turns, perks in _turns_for(ground.content, ground.plain, piece, wants, rules)
        ]
        work.spend(1 + len(pieces) // 8 + len(made) * len(options) // 12)
        to_come = len(frame.puts) - index - 1
        made = {
            (used | bit, _together(so_far, perks)): (*choice, put)
            for (used, so_far), choice in made.items()
            for bit, put, perks in options
            if not used & bit
            and builds - to_come <= ((used | bit) >> len(old)).bit_count() <= builds
        }
        if len(made) > _BEAM and len(pieces) > 6:
            made = dict(sorted(made.items(), key=lambda each: _promise(each[0][1]))[:_BEAM])
    return ((perks, choice) for (_, perks), choice in made.items())


def _promise(perks: Perks) -> tuple[int, int]:
    return -filling(perks.demand).bit_count(), perks.problems - perks.discounts - perks.quality


def stagings(
    ground: Ground, pattern: Pattern, rules: ShotRules, tools: Tools, work: Work
) -> tuple[Staging, ...]:
    """The layouts that use every build, less those that another beats in every way."""
    found, job, units = _searched(ground, pattern, rules, tools)
    work.spend_once(job, units)
    work.spend(1 + len(found) // 4)
    return found


@lru_cache(maxsize=256)
def _searched(
    ground: Ground, pattern: Pattern, rules: ShotRules, tools: Tools
) -> tuple[tuple[Staging, ...], Hashable, int]:
    """The layouts, a key that equal searches share, and the work that such a search takes."""
    if tools.builds > len(ground.offer) or (tools.moves and not ground.loose):
        return (), None, 0
    site = _site(ground, tools.moves)
    old = tuple(sorted(tile.piece for tile in ground.loose)) if tools.moves else ()
    ground = ground._replace(spaces=(), offer=ground.offer if tools.builds else ())
    if tools.moves:  # where the pieces stand now makes no difference
        ground = ground._replace(loose=tuple(Tile(piece, "", 0) for piece in old))
    job = ground, site, pattern, rules, tools, old
    found, units = _stagings(*job)
    return found, job, units


@lru_cache(maxsize=256)
def _stagings(
    ground: Ground,
    site: Site,
    pattern: Pattern,
    rules: ShotRules,
    tools: Tools,
    old: tuple[str, ...],
) -> tuple[tuple[Staging, ...], int]:
    tiles = len(ground.fixed) + len(ground.loose) + tools.builds
    over_limit = tiles - ground.limit if tools.builds else 0
    found: dict[tuple[Perks, int, frozenset[str]], tuple[Frame, Choice]] = {}
    possible, units = frames(site, pattern, rules, len(old) + tools.builds, tools.marks)
    work = Work(LAYOUT_WORK)
    for frame in work.within(possible):
        strikes = max(frame.homeless, over_limit)
        in_use = len(frame.puts) - tools.builds
        if in_use < 0 or strikes > (len(ground.loose) - in_use if ground.may_strike else 0):
            continue
        if over_limit > 0 and not tools.moves and strikes > _not_in_use(ground, frame):
            continue
        for perks, choice in _choices(ground, frame, rules, old, tools.builds, work):
            new = frozenset([piece for piece, _ in choice if piece not in old])
            found.setdefault((perks, strikes, new), (frame, choice))
    best: list[tuple[Perks, int, frozenset[str]]] = []
    for key in sorted(found, key=lambda key: (_promise(key[0]), key[1])):
        perks, strikes, new = key
        if not any(
            each[2] == new and each[1] <= strikes and each[0].matches(perks) for each in best
        ):
            best.append(key)
    work.spend(len(found) * (8 + len(best)) // 32)
    layouts = tuple(_staging(ground, rules, key[0], key[1], *found[key]) for key in best)
    return layouts, units + LAYOUT_WORK - work.left


def _holds_pattern(tile: Tile, frame: Frame) -> bool:
    squares = under(tile.corner)
    return squares & frame.taken == squares and not any(under(c) & squares for c, _ in frame.puts)


def _not_in_use(ground: Ground, frame: Frame) -> int:
    return sum(not _holds_pattern(tile, frame) for tile in ground.loose)


def _staging(
    ground: Ground, rules: ShotRules, perks: Perks, strikes: int, frame: Frame, choice: Choice
) -> Staging:
    cells, puts = list(frame.cells), []
    for (corner, wants), (piece, turns) in zip(frame.puts, choice, strict=True):
        puts.append(Tile(piece, corner, turns))
        cells += _cells_on(ground.content, ground.plain, puts[-1], wants) or ()
    cells.sort(key=lambda cell: BIT[cell.square])
    filled = dict(ground.dice)
    empty = sorted((c for c in cells if c.square not in filled), key=lambda c: _faces(c, rules))
    built = tuple(tile.piece for tile in puts if tile.piece in ground.offer)
    return Staging(
        perks, filling(perks.demand), tuple(cells), tuple(empty), tuple(puts), built, strikes, frame
    )


def usefulness(content: Content, piece: str) -> int:
    """How much a piece adds to the Set: its spaces, and more for those that give something."""
    worth = {"wild": 5, "discount": 4, "quality": 4, "blue": 3, "no_vfx": 3}
    squares = content.pieces[piece].clockwise
    return sum(worth.get(space, 2) for space in squares if space in SET_SPACES)


def layout(ground: Ground, staging: Staging, moves: bool) -> tuple[Tile, ...]:
    """Where every piece ends up. Those left out are discarded, the least useful first."""
    frame, placed = staging.frame, {tile.piece for tile in staging.puts}
    others = [tile for tile in ground.loose if tile.piece not in placed]
    others.sort(key=lambda tile: -usefulness(ground.content, tile.piece))
    keep = len(others) - staging.strikes
    if not moves:
        needed = [tile for tile in others if _holds_pattern(tile, frame)]
        clear = [tile for tile in others if not under(tile.corner) & frame.taken]
        return (*ground.fixed, *(needed + clear)[:keep], *staging.puts)
    size, taken, spares = ground.content.board.set_size, frame.taken, []
    for tile in others[:keep]:
        keep -= 1
        corner = next(
            corner
            for corner in (tile.corner, *grid.corners(size))
            if not under(corner) & taken and room_for(size, taken | under(corner), keep) == keep
        )
        taken |= under(corner)
        spares.append(tile._replace(corner=corner))
    return (*ground.fixed, *spares, *staging.puts)
