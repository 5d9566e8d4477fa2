"""Choosing the few plans worth offering."""

from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from itertools import chain, count, islice
from typing import NamedTuple

from engine.moves import Move, Shoot
from engine.planner import aims, wording
from engine.planner.odds import Odds, odds_next_turn
from engine.planner.playing import Aim, Played, Unplayable, play_out, until_final
from engine.planner.routes import Route, imagined, start
from engine.planner.search import SHORT, Reach, is_followed
from engine.planner.work import MOVE, THOUGHT, Work
from engine.rules.shooting import room_for_problems, scene_cost
from engine.state import State, Table, Tile
from engine.terms import Face
from engine.view import View
from engine.vocabulary.dice import LoseDice

# What a plan gives up besides money, in dollars.
_DIE, _PROBLEM, _CARD, _PIECE, _QUALITY, _SCHEDULE = 0.45, 0.6, 1.2, 0.8, 0.6, 1.5
_SURE_SHOT = 8.0  # what a set-up is worth if the next roll cannot miss
_DOUBTFUL = 0.2  # the share of that left to one which needs something else first
_SET_UPS_TRIED = 8


# The laws follow from the rest, and may be another object each time a game is loaded.
_FACTS = tuple(field.name for field in fields(Table) if field.name != "laws")


class Plan(NamedTuple):
    slot: int
    moves: tuple[Move, ...]  # to play now, up to the first that reveals or needs a player's say
    later: tuple[Move, ...]  # expected to follow
    shoots: bool
    cost: int  # dollars paid this turn, any shot included
    spent: tuple[Face, ...]
    odds: Odds | None  # for a set-up
    tiles: tuple[Tile, ...]
    dice: tuple[tuple[str, Face], ...]
    missing: tuple[tuple[str, Face | None], ...]  # None takes any face
    steps: tuple[str, ...]


def plans(view: View, slot: int, limit: int = 3) -> list[Plan]:
    """Ways for the active seat to shoot a Storyboard Scene, or failing that to prepare for it.

    The best is first. There are none while a question is pending that is not the planner's.
    """
    if not (search := _Search.begin(view, slot)):
        return []
    return list(islice(search.shots(), limit)) or _set_ups(search.position, slot)[:limit]


class _Position:
    """A view as a key for the cache. Views of one table are equal, whoever's they are."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.key = (view.decision, *(getattr(view, name) for name in _FACTS))

    def __hash__(self) -> int:
        return hash((self.view.turn, self.view.pool, self.view.storyboard))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Position) and self.key == other.key


@lru_cache(maxsize=12)
def _reach(position: _Position, length: int) -> Reach:
    """The three Scenes of a position share their routes."""
    if length:
        return _reach(position, length - 1).further()
    return Reach.begin(start(_imagined(position)))


@lru_cache(maxsize=8)
def _imagined(position: _Position) -> State:
    return imagined(position.view)


@lru_cache(maxsize=768)
def _set_ups(position: _Position, slot: int) -> list[Plan]:
    """The dearest search, which a position's buttons, preview and confirmation all ask for."""
    search = _Search.begin(position.view, slot)
    return search.set_ups() if search else []


class _Search:
    def __init__(self, view: View, slot: int, scene: str) -> None:
        self.position, self.slot, self.scene = _Position(view), slot, scene
        self.state = _imagined(self.position)
        self.work = Work(THOUGHT // 3)  # a turn's message asks for all three Scenes

    @classmethod
    def begin(cls, view: View, slot: int) -> "_Search | None":
        take = view.storyboard[slot]
        if view.outcome or not take or None not in view.editing:
            return None
        if view.decision and not _may_decide(view):
            return None
        return cls(view, slot, take.scene)

    def shots(self) -> Iterator[Plan]:
        """A longer route is searched for only if no shorter one will do."""
        for length in count(SHORT):
            reach = _reach(self.position, length)
            found = self._shots_by(reach.routes if length == SHORT else reach.longest)
            if first := next(found, None):
                return chain([first], found)
            if not reach.longest or self.work.is_spent:
                break
        return iter(())

    def _shots_by(self, within: list[Route]) -> Iterator[Plan]:
        """A plan is left out if it only adds actions to a better one, and gains nothing by it."""
        free = not self.state.decision
        with self.work.share(2):
            routes = self.work.within(within)
            found = [a for route in routes for a in aims.shots(route, self.scene, free, self.work)]
        offered: list[tuple[set[str], int, int]] = []
        for aim in self.work.within(sorted(found, key=self._expense)):
            actions, (money, quality) = set(aim.route.actions), self._left(aim)
            if any(a <= actions and m >= money and q >= quality for a, m, q in offered):
                continue
            if line := self._line(aim):
                offered.append((actions, money, quality))
                yield self._plan(aim, line, None)

    def set_ups(self) -> list[Plan]:
        free, found = not self.state.decision, []
        for route in self.work.within(_reach(self.position, SHORT).routes):
            for aim in aims.set_ups(route, self.scene, free, self.work):
                self.work.spend(MOVE // 2)
                for lock in aims.lockings(aim)[:1]:
                    doubtful = aim.unbuilt or self._will_be_stuck(aim)
                    worth = _SURE_SHOT * lock.chance * (_DOUBTFUL if doubtful else 1)
                    found.append((self._expense(aim) - worth, aims.locking(aim, lock)))
        as_it_is = (free and odds_next_turn(self.state, self.scene)) or Odds()
        offered: list[tuple[set[str], float, Plan]] = []
        for _, aim in sorted(found, key=lambda each: each[0])[:_SET_UPS_TRIED]:
            actions = set(aim.route.actions)
            if any(other <= actions for other, _, _ in offered) or not (line := self._line(aim)):
                continue
            odds = odds_next_turn(line[-1].after, self.scene)
            if odds and (odds[:2] > as_it_is[:2] or (aim.unbuilt and not as_it_is.pattern)):
                worth = _SURE_SHOT * (odds.shot or _DOUBTFUL * odds.pattern)
                offered.append((actions, self._expense(aim) - worth, self._plan(aim, line, odds)))
        return [plan for _, _, plan in sorted(offered, key=lambda each: each[1])]

    def _will_be_stuck(self, aim: Aim) -> bool:
        """At a glance: too little money for the shot, or no room after next turn's Problem."""
        room = max(0, room_for_problems(aim.route.state) - 1)
        return self._left(aim)[0] <= 0 or aim.staging.perks.problems > room

    def _left(self, aim: Aim) -> tuple[int, int]:
        """The Budget and Quality after the shot, but for the Scene's own bonus."""
        state, perks = aim.route.state, aim.staging.perks
        slot = aims.slot_of(state, aim.scene) or 0
        quality = state.quality + perks.quality + state.content.board.storyboard[slot].quality
        return state.budget - scene_cost(state, slot, perks.discounts), quality

    def _expense(self, aim: Aim) -> float:
        money, quality = self._left(aim)
        return (
            _given_up(self.state, aim.route)
            + _PROBLEM * aim.staging.perks.problems
            + _PIECE * aim.staging.strikes
            + 0.01 * len(aim.filled)
            - _QUALITY * quality
            - money
        )

    def _line(self, aim: Aim) -> list[Played]:
        self.work.spend(20 * MOVE)
        try:
            return list(play_out(self.state, aim))
        except Unplayable:
            return []

    def _plan(self, aim: Aim, line: list[Played], odds: Odds | None) -> Plan:
        moves = tuple(played.move for played in line)
        now, _ = until_final(line)
        last = line[-1]
        if isinstance(last.move, Shoot):
            table, there = last.before, dict(last.move.dice)
        else:
            table, there = last.after, {die.spot: die.face for die in last.after.dice}
        cells = aim.staging.cells
        before = {(die.spot, die.face) for die in self.state.dice if die.status != "placed"}
        dice = tuple((cell.square, there[cell.square]) for cell in cells if cell.square in there)
        paid = [face for move in moves if move.verb == "act" for face in move.dice]
        return Plan(
            slot=self.slot,
            moves=now,
            later=moves[len(now) :],
            shoots=aim.shoots,
            cost=sum(map(wording.paid, line)),
            spent=(*paid, *(face for spot, face in dice if (spot, face) not in before)),
            odds=odds,
            tiles=table.tiles,
            dice=dice,
            missing=tuple(
                (cell.square, None if cell.space == "wild" else cell.wanted)
                for cell in cells
                if cell.square not in there
            ),
            steps=wording.steps(line),
        )


def _may_decide(view: View) -> bool:
    """Whether the pending question is one that a plan could have stopped at."""
    if view.deciders != (view.active,) or view.meeting or (view.decision and view.decision.private):
        return False
    if view.arranging:
        return not view.arranging.settled
    task = view.agenda[0].task
    return isinstance(task, LoseDice) or is_followed(task)


def _given_up(before: State, route: Route) -> float:
    state = route.state
    cards = len(before.equipment) - len(state.equipment) + state.todo.count(None)
    return (
        _DIE * (len(before.pool) - len(state.pool))
        + _PROBLEM * (before.problems.count(None) - state.problems.count(None))
        + _CARD * cards
        + _SCHEDULE * (before.schedule - state.schedule)
        + 0.05 * len(route.legs)
    )
