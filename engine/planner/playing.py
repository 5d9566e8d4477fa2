"""Turning a route and a layout into real moves, each checked by playing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.events import Event
from engine.foresight import is_final
from engine.game import Game
from engine.moves import Act, Choose, Done, Move, Place, Put, Shoot, Strike, TakeBack
from engine.planner.frames import Cell, bits, under
from engine.planner.pools import (
    Change,
    Drop,
    Pool,
    Pools,
    Regain,
    Spend,
    Turn,
    after,
    members,
    only,
    trace,
)
from engine.planner.recalls import spelled_out
from engine.planner.routes import Answer, Job, Route, Take, change_of, is_recall, start
from engine.planner.search import is_followed
from engine.planner.staging import Ground, Staging, layout, usefulness
from engine.rules import grid
from engine.rules.shooting import ShotRules, fillings, serving
from engine.state import Arranging, State, Tile
from engine.terms import Face
from engine.tuples import without
from engine.vocabulary.dice import LoseDice, TurnDice
from engine.vocabulary.sets import MarkFloor

_MOST_MOVES = 60  # in one line of play; a pack's card could ask questions for far longer


class Unplayable(Exception):
    """The route does not work out when it is played."""


class Aim(NamedTuple):
    """A route, and what it is for: a shot, or dice to lock in."""

    route: Route
    scene: str
    ground: Ground
    rules: ShotRules
    staging: Staging
    filled: tuple[Cell, ...]  # the empty cells that get a die
    pools: Pools  # those that the route may end with
    shoots: bool
    unbuilt: str = ""  # a piece of the staging that is left for another turn


class Played(NamedTuple):
    move: Move
    before: State
    after: State
    events: tuple[Event, ...]
    final: bool  # it reveals something, or what comes next is for a player to say


def play_out(state: State, aim: Aim) -> Iterator[Played]:
    """The moves that carry out the aim. Raises `Unplayable` at one that is not legal."""
    line = _Player(state, aim).play()
    yield from islice(line, _MOST_MOVES)
    if next(line, None):
        raise Unplayable


def until_final(line: Iterable[Played]) -> tuple[tuple[Move, ...], bool]:
    """The moves that can be promised now, and whether the last of them cut the line short."""
    moves = []
    for played in line:
        moves.append(played.move)
        if played.final:
            return tuple(moves), True
    return tuple(moves), False


class _Player:
    def __init__(self, state: State, aim: Aim) -> None:
        self.game, self.aim = Game(state), aim
        legs = aim.route.legs
        changes = spelled_out(aim.route.history, aim.pools)
        if not (pools := trace(start(state).pools, changes, aim.pools)):
            raise Unplayable
        self.changes = list(zip(changes, pools, pools[1:], strict=False))
        self.answers = [leg for leg in legs if type(leg) is Answer]
        self.jobs = [leg for leg in legs if type(leg) is Job]
        self.marks = list(aim.staging.frame.marks)
        self.target: Pool = ()
        tiles = layout(aim.ground, aim.staging, aim.route.tools.moves)
        self.tiles = [tile for tile in tiles if tile.piece != aim.unbuilt]

    @property
    def state(self) -> State:
        return self.game.state

    def play(self) -> Iterator[Played]:
        if not self.state.decision:
            yield from map(self._make, self._clearing())
        yield from self._decisions()
        for leg in self.aim.route.legs:
            if type(leg) is Take:
                spend, before, left = self._next_change(Spend)
                assert isinstance(spend, Spend)
                dice = next(d for d in spend.payments(before) if only(d + left) == only(before))
                yield self._make(Act(leg.space, dice))
                yield from self._decisions()
        yield from map(self._make, [self._shot()] if self.aim.shoots else self._locks())

    def _make(self, move: Move) -> Played:
        before = self.game
        if before.outcome or move not in before.legal_moves(seat := before.deciders[0]):
            raise Unplayable
        self.game, events = before.play_unchecked(seat, move)
        final = is_final(self.game, seat, move, events) or self._is_not_ours()
        return Played(move, before.state, self.state, events, final)

    def _is_not_ours(self) -> bool:
        state = self.state
        if not state.decision or state.arranging:
            return False
        task = state.agenda[0].task
        return not (isinstance(task, LoseDice) or is_followed(task))

    def _clearing(self) -> list[Move]:
        """Take back dice and discard pieces. A die that is where it is wanted stays."""
        state, aim = self.state, self.aim
        placed = [die for die in state.dice if die.status == "placed"]
        kept = {tile.piece for tile in self.tiles}
        struck = [tile.piece for tile in aim.ground.loose if tile.piece not in kept]
        struck = [piece for piece in struck if any(tile.piece == piece for tile in state.tiles)]
        if placed and not aim.route.legs and not struck:
            wanted = self._faces(start(state).state.pool)
            placed = [die for die in placed if wanted.get(die.spot) != die.face]
        return [
            *(TakeBack(die.spot, die.face) for die in placed),
            *(Strike(piece, index % 2) for index, piece in enumerate(struck)),
        ]

    def _next_change(self, kind: type[Change]) -> tuple[Change, Pool, Pool]:
        while self.changes:
            if type((found := self.changes.pop(0))[0]) is kind:
                return found
        raise Unplayable

    def _decisions(self) -> Iterator[Played]:
        self.target = ()
        while self.state.decision and not self.state.outcome:
            if job := self.state.arranging:
                yield from self._arrange(job)
            else:
                yield self._make(self._answer())

    def _answer(self) -> Move:
        step, pool = self.state.agenda[0], self.state.pool
        offered = self.game.legal_moves(self.game.deciders[0])
        if isinstance(step.task, TurnDice | LoseDice):
            change = change_of(step.task)
            if step.subject != "more" or not self.target:
                self.target = self._next_change(type(change))[2]
            return _dice_answer(change, pool, only(self.target), offered)
        if is_recall(step.task):
            _, before, then = self._next_change(Regain)
            return Choose("+".join(without(then, *before)))
        if isinstance(step.task, MarkFloor):
            if self.marks:
                return Choose(self.marks.pop())
            spaces = [name for name, _ in grid.spaces(self.state)]
            return max(offered, key=lambda move: _neighbours(str(move[0]), spaces))
        if self.answers and self.answers[0].task == step.task:
            return Choose(self.answers.pop(0).option)
        return offered[0]

    def _arrange(self, job: Arranging) -> Iterator[Played]:
        use = self.jobs.pop(0) if self.jobs and not job.settled else Job(False, False)
        state = self.state
        new = [tile for tile in self.tiles if tile.piece in state.offer][: use.builds]
        on_set = {tile.piece for tile in state.tiles}
        old = [tile for tile in self.tiles if tile.piece in on_set and tile not in state.tiles]
        for tile in (*(old if use.moves else ()), *new):
            move: Move = Put(*tile)
            if not use.moves and move not in self.game.legal_moves(self.game.deciders[0]):
                move = self._spare_put(use, tile.piece)  # a later Re-arrange puts it right
            yield self._make(move)
        # A job with nothing settled, once a move has been made, is the next one.
        while (now := self.state.arranging) and (now.settled or self.state is state):
            yield self._make(Done() if now.settled and not now.lifted else self._spare_put(use))

    def _spare_put(self, use: Job, piece: str = "") -> Move:
        """A move that the job insists on, made where it does least harm."""
        state, taken = self.state, self.aim.staging.frame.taken
        taken |= bits(grid.covered(self.tiles))
        moves = self.game.legal_moves(self.game.deciders[0])
        puts = [move for move in moves if type(move) is Put and piece in ("", move.piece)]
        if not puts:
            raise Unplayable
        planned = {tile.piece for tile in self.tiles}
        return max(
            puts,
            key=lambda put: (
                (put.piece in state.offer) == use.builds,
                Tile(put.piece, put.corner, put.turns) in state.tiles,
                not under(put.corner) & taken,
                put.piece not in planned,
                usefulness(state.content, put.piece),
            ),
        )

    def _faces(self, pool: Pool) -> dict[str, Face]:
        """A die for each cell to be filled, leaving as many as it can where they are."""
        cells, rules = self.aim.filled, self.aim.rules
        there = {die.spot: die.face for die in self.state.dice}
        wanted = [serving(cell.space, cell.wanted, rules) for cell in cells]
        staying = [
            frozenset([there[cell.square]]) if there.get(cell.square) in faces else faces
            for cell, faces in zip(cells, wanted, strict=True)
        ]
        if not (ways := fillings(tuple(staying), pool) or fillings(tuple(wanted), pool)):
            raise Unplayable
        return {cell.square: face for cell, face in zip(cells, ways[0], strict=True)}

    def _locks(self) -> list[Move]:
        there = {die.spot for die in self.state.dice}
        faces = self._faces(start(self.state).state.pool)
        return [Place(spot, face) for spot, face in sorted(faces.items()) if spot not in there]

    def _shot(self) -> Move:
        squares = [cell.square for cell in self.aim.staging.cells]
        for move in self.game.legal_moves(self.state.active):
            if type(move) is Shoot and [spot for spot, _ in move.dice] == squares:
                take = self.state.storyboard[move.slot]
                if take and take.scene == self.aim.scene:
                    return move
        raise Unplayable


def _dice_answer(change: Turn | Drop, pool: Pool, target: Pools, offered: Sequence[Move]) -> Move:
    """The answer that leads from this pool towards the target."""
    if isinstance(change, Drop):  # a die that is not in the pool is one that was placed
        left = {move: Counter[str](pool) - Counter(str(move[0]).split("+")) for move in offered}
        kept = Counter(next(members(target)))
        return next((move for move in offered if left[move] == kept), offered[0])
    if not change.most:
        return Choose(next((new for new in change.to if change.all_to(pool, new) == target), ""))
    if Choose("done") in offered and only(pool) == target:
        return Choose("done")
    once = Turn(change.faces, change.to, 1)
    for turns_left in range(change.most):
        rest = once._replace(most=turns_left)
        for old, new, turned in once.turnings(pool):
            if (after(rest, only(turned)) if turns_left else only(turned)) & target:
                return Choose(f"{old}>{new}")
    raise Unplayable


def _neighbours(square: str, spaces: list[str]) -> int:
    x, y = grid.position(square)
    return sum(max(abs(x - a), abs(y - b)) == 1 for a, b in map(grid.position, spaces))
