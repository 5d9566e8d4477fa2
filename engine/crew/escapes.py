"""Every way to play out a turn, the shortest first, for when the game hangs on it.

Unlike the planner's search it takes every action and gives every answer, and asks only whether
the game survives.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from engine.crew import fates
from engine.crew.fates import Fate, Kinds
from engine.game import Game
from engine.moves import Move, Reroll
from engine.planner import aims
from engine.planner.playing import Aim, Unplayable, play_out, until_final
from engine.planner.pools import Drop, Pools, after, only
from engine.planner.routes import Luck, Route, advance, answer, spends, start, take
from engine.planner.work import MOVE, Work
from engine.rules.spaces import action_spaces
from engine.state import State
from engine.terms import FACES

_LONGEST_LINE = 3  # actions and re-rolls, besides those of a route that the planner has found


class Line(NamedTuple):
    """Moves made for real, and then a route that goes on from where they led."""

    moves: tuple[Move, ...]
    origin: State
    route: Route
    length: int = 0
    has_shot: bool = False


class Escape(NamedTuple):
    fate: Fate
    line: Line
    closing: tuple[Move, ...]  # what follows the route

    def moves(self) -> tuple[Move, ...]:
        """As far as they can be promised. Raises `Unplayable`."""
        line = self.line
        if line.moves:
            return line.moves
        moves, is_cut = until_final(play_out(line.origin, _as_it_is(line.route)))
        return moves if is_cut or (line.origin.decision and moves) else (*moves, *self.closing)


def line_from(state: State, revealed: Kinds = frozenset()) -> Line:
    return Line((), state, start(state)._replace(revealed=revealed))


def _as_it_is(route: Route) -> Aim:
    return aims.no_layout(route, "", False)._replace(pools=only(route.state.pool))


class Search:
    """With `must_shoot`, a line is followed only while it leaves the dice for a shot."""

    def __init__(self, state: State, work: Work, must_shoot: bool = False) -> None:
        self.turn, self.work, self.must_shoot = state.turn, work, must_shoot
        self.scenes = [take.scene for take in state.storyboard if take]  # others are imagined
        self.waiting = deque[Line]()
        self.seen: dict[object, list[tuple[set[str], Pools]]] = {}
        self.shot: set[object] = set()
        self.ends: dict[object, tuple[Fate, tuple[Move, ...]]] = {}

    def escapes(self, lines: Iterable[Line]) -> Iterator[Escape]:
        for line in self.work.within(lines):
            yield from self._begin(line)
        while self.waiting and not self.work.is_spent:
            yield from self._go_on(self.waiting.popleft())

    def _begin(self, line: Line) -> Iterator[Escape]:
        state = line.origin
        if not fates.is_turn_over(state, self.turn):
            yield from self._reach(line)
            return
        luck, game = fates.luck_in(line.route.revealed, state), Game(state)
        answers = [(move,) for move in game.legal_moves(game.deciders[0])] if state.decision else []
        for moves in self.work.within(answers or [()]):
            fate = fates.with_luck(fates.fate_after(state, moves, self.work), luck)
            yield Escape(fate, line._replace(moves=line.moves or moves), ())

    def _reach(self, line: Line) -> Iterator[Escape]:
        """Work off the line's agenda, with every answer, and try ending the turn there."""
        for route in advance(line.route, fates.is_meeting, self.work):
            state, here = route.state, line._replace(route=route)
            if state.outcome:
                yield Escape(fates.with_luck(Fate.LOST, _luck(route)), here, ())
            elif state.decision:
                options = state.decision.options if self._is_new(here) else ()
                for option in self.work.within(options):
                    yield from self._reach(line._replace(route=answer(route, option.key)))
            elif any(die.status == "placed" for die in state.dice):
                yield from self._for_real(here, _as_it_is(route))  # now they can be taken back
            else:
                if self._is_new(here):
                    self.waiting.append(here)
                if route.tools.builds and fates.minds_pieces(state):  # a route only counts them
                    yield from self._for_real(here, _as_it_is(route), go_on=False)
                else:
                    yield self._ended(here)

    def _ended(self, line: Line) -> Escape:
        state = line.route.state
        if (key := (_position(state), fates.minds_dice(state) and state.pool)) not in self.ends:
            ways = fates.ways_to_end(state)
            found = ((fates.fate_after(state, moves, self.work), moves) for moves in ways)
            self.ends[key] = max(found, key=lambda each: each[0])
        fate, closing = self.ends[key]
        return Escape(fates.with_luck(fate, _luck(line.route)), line, closing)

    def _for_real(self, line: Line, aim: Aim, go_on: bool = True) -> Iterator[Escape]:
        """Play the aim in the engine, and take up the search from where it leads."""
        steps = []
        with suppress(Unplayable):
            steps = list(play_out(line.origin, aim))
        self.work.spend(3 * MOVE * (1 + len(steps)))
        if steps:
            kinds = (event.kind for step in steps for event in step.events if event.reveals)
            state = steps[-1].after
            line = line_from(state, line.route.revealed.union(kinds))._replace(
                moves=line.moves or until_final(steps)[0],
                length=line.length,
                has_shot=line.has_shot or aim.shoots,
            )
            if go_on or state.outcome:
                yield from self._begin(line)
            else:
                yield self._ended(line)

    def _go_on(self, line: Line) -> Iterator[Escape]:
        route, shots = line.route, [] if line.has_shot else list(self._shots(line))
        for aim in self.work.within(shots):
            layout = aim.staging.perks[1:], aim.staging.strikes, route.tools.builds
            if (key := (aim.scene, layout, _position(route.state), _luck(route))) not in self.shot:
                self.shot.add(key)
                yield from self._for_real(line, aim)
        if line.length == _LONGEST_LINE or (self.must_shoot and not (shots or line.has_shot)):
            return
        if not (route.legs or line.origin.decision or self.must_shoot):
            yield from self._rerolled(line)
        for space, action in self.work.within(action_spaces(route.state).items()):
            for spend in spends(route.state, space, action):
                if paid := take(route, space, action, spend):
                    self.work.spend(MOVE)
                    with self.work.share(3):
                        found = list(self._reach(line._replace(route=paid, length=line.length + 1)))
                    yield from found

    def _shots(self, line: Line) -> Iterator[Aim]:
        for scene in self.scenes:
            yield from aims.shots(line.route, scene, not line.origin.decision, self.work)

    def _rerolled(self, line: Line) -> Iterator[Escape]:
        """Each locked die in turn, and then all of them."""
        state = line.origin
        for move in Game(state).legal_moves(state.active):
            if type(move) is Reroll and "dice" not in line.route.revealed:
                self.work.spend(MOVE)
                rolled = line_from(fates.played(state, [move])[0], line.route.revealed | {"dice"})
                yield from self._begin(
                    rolled._replace(
                        moves=line.moves or (move,), length=line.length + 1, has_shot=line.has_shot
                    )
                )

    def _is_new(self, line: Line) -> bool:
        """Whether no line so far has come to this position with as many dice, at no more cost."""
        route, state = line.route, line.route.state
        self.work.spend(MOVE // 2)
        question = state.agenda[:1], len(state.agenda), state.meeting
        key = _position(state), question, route.tools, line.has_shot
        known, used = self.seen.setdefault(key, []), {*state.used, *_luck(route)}
        if any(other <= used and not route.pools & ~pools for other, pools in known):
            return False
        pools = fewer = route.pools
        for _ in state.pool:
            pools |= (fewer := after(Drop(FACES, 1), fewer))
        known.append((used, pools))
        return True


def _luck(route: Route) -> Kinds:
    is_rolled = any(type(leg) is Luck and leg.dice for leg in route.legs)
    return fates.luck_in(route.revealed | {"dice"} if is_rolled else route.revealed, route.state)


def _position(state: State) -> object:
    """What can bear on this turn's end, but for the unused dice and the spaces taken."""
    film = [(state.moods_of(take), take.tokens) if take else ((), ()) for take in state.editing]
    if state.editing.count(None) > 1:
        scenes = tuple([take and take.scene for take in state.storyboard])
        story: object = tuple(sorted(film)), scenes
    else:
        story = tuple(film), state.script, state.storyboard if None in state.editing else ()
    waiting = tuple([die for die in state.dice if die.status != "used"])
    return (
        state.budget, state.schedule, state.quality, state.problems, state.toward_bonus,
        state.todo, frozenset(state.lasting), state.equipment, state.tiles, state.offer, waiting,
        story,
    )  # fmt: skip
