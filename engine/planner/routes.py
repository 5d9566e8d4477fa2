"""Taking actions in outline: the engine plays them, but what touches dice or the Set is put off.

A route keeps every pool that its payments and turned dice could leave, and counts the builds and
moves that it is owed. Which dice and which pieces is settled only once a Scene has been picked.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from engine.content import Content
from engine.content.cards import Action, Problem
from engine.effects.dice import may_stop_turning, spent_dice
from engine.effects.resources import shift
from engine.effects.run import Run, forbidding
from engine.events import EventKind
from engine.game import Game
from engine.legal import act_obstacle
from engine.moves import Act, Choose
from engine.planner.pools import (
    Change,
    Drop,
    Pools,
    Regain,
    Spend,
    Turn,
    after,
    members,
    only,
    union,
)
from engine.planner.recalls import History, Recall, ledger
from engine.planner.staging import Tools
from engine.planner.work import MOVE, Work
from engine.playing import begin_move
from engine.rules import grid
from engine.rules.spaces import dice_on, need_of, subject_of
from engine.state import Arranging, Chore, State, Step, Table
from engine.terms import DICE
from engine.tuples import without
from engine.view import View
from engine.vocabulary.compound import Effect, Trigger
from engine.vocabulary.dice import LoseDice, RecoverDice, RerollDice, TurnDice
from engine.vocabulary.instant import HoldMeeting
from engine.vocabulary.sets import Arrange, ChangeOffer, MarkFloor

Task = Effect | Trigger | Chore

UNKNOWN_PROBLEM = "?"


class Take(NamedTuple):
    space: str


class Answer(NamedTuple):
    task: Task  # that asked
    option: str


class Job(NamedTuple):
    """The use made of one Build or Re-arrange."""

    builds: bool
    moves: bool


class Luck(NamedTuple):
    """A re-roll, of which nothing is known yet."""

    dice: int


Leg = Take | Answer | Job | Luck | Change | Recall


class Route(NamedTuple):
    state: State  # its pool is one of `pools`, and its Set is as it was
    pools: Pools
    history: History
    legs: tuple[Leg, ...] = ()
    tools: Tools = Tools()
    revealed: frozenset[EventKind] = frozenset()  # what it has only imagined

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple([leg.space for leg in self.legs if type(leg) is Take])

    def changed(self, change: Change | Recall, state: State) -> "Route":
        """`state` is the route's own, and is given a pool to match."""
        history = self.history.then(change)
        if isinstance(change, Recall):
            pools = union(ledger(history).values())
        else:
            pools = after(change, self.pools)
        state.pool = next(members(pools))
        return Route(state, pools, history, (*self.legs, change), self.tools, self.revealed)


@lru_cache(maxsize=16)
def _with_unknown_problem(content: Content) -> Content:
    blank = Problem.model_construct(id=UNKNOWN_PROBLEM, title="a new Problem", hint="crew")
    return replace(content, problems={**content.problems, UNKNOWN_PROBLEM: blank})


def imagined(view: View, seed: int = 0) -> State:
    """A game that agrees with the view, in which a new Problem fills its slot and does nothing."""
    state = Game.imagine(view, seed).state
    state.content = _with_unknown_problem(view.content)
    state.problem_deck = (UNKNOWN_PROBLEM,) * 20
    return state


def start(state: State) -> Route:
    """Dice placed this turn count as unused, unless a decision must be made first."""
    if not state.decision and (placed := [die for die in state.dice if die.status == "placed"]):
        state = state.copy()
        state.dice = without(state.dice, *placed)
        state.pool = tuple(sorted((*state.pool, *(die.face for die in placed))))
    spent = tuple(sorted([die.face for die in spent_dice(state, "actions")]))
    return Route(state, only(state.pool), History(state.pool, spent))


def spends(table: Table, space: str, action: Action) -> list[Spend]:
    """The ways to pay for an action: in dice, and where it allows that, partly in money."""
    laws, need = table.laws, need_of(table, action)
    if space in table.used or action.group in laws.blocked_actions:
        return []
    if action.group in ("todo", "resolve") and not subject_of(table, action):
        return []
    waiting = dice_on(table, space) if table.dice else ()
    missing = max(0, need.dice - len(waiting))
    wild = "tame_vfx" not in laws.switches
    sizes = (missing, missing - 1) if need.cash and missing else (missing,)
    return [Spend(need, waiting, laws.banned_for_actions, wild, size) for size in sizes]


def take(route: Route, space: str, action: Action, spend: Spend) -> Route | None:
    """Pay for an action, leaving its effects on the agenda."""
    if not after(spend, route.pools):
        return None
    before = route.state.copy()
    before.pool = next(pool for pool in members(route.pools) if after(spend, only(pool)))
    act = Act(space, spend.payments(before.pool)[0])
    if act_obstacle(before, action, act) and not _wants_only_room(before, action, act):
        return None
    state = begin_move(before, before.active, act).state
    state.agenda = tuple([Step(effect, state.active, action.id) for effect in action.effects])
    return route._replace(legs=(*route.legs, Take(space))).changed(spend, state)


def _wants_only_room(table: Table, action: Action, act: Act) -> bool:
    if "no_striking" in table.laws.switches or not (loose := grid.loose_tiles(table)):
        return False
    cleared = table.copy()
    cleared.tiles = without(table.tiles, *loose)
    return not act_obstacle(cleared, action, act)


def answer(route: Route, option: str) -> Route:
    step = route.state.agenda[0]
    state = begin_move(route.state, step.seat, Choose(option)).state
    return route._replace(state=state, legs=(*route.legs, Answer(step.task, option)))


def change_of(effect: TurnDice | LoseDice, optional: bool = False) -> Turn | Drop:
    if isinstance(effect, LoseDice):
        return Drop(effect.faces, DICE if effect.count == "all" else effect.count)
    most = 0 if effect.count == "all" else DICE if effect.count == "any" else effect.count
    return Turn(effect.faces, effect.to, most, optional)


def is_recall(task: Task) -> bool:
    return type(task) is RecoverDice and task.source == "actions" and not task.reroll


def is_put_off(task: Task) -> bool:
    return type(task) in (TurnDice, LoseDice, RerollDice, Arrange, MarkFloor) or is_recall(task)


def advance(route: Route, skips: Callable[[Task], bool], work: Work) -> Iterator[Route]:
    """Each way that the route's agenda can run out, or come to a question."""

    def halts(step: Step) -> bool:
        work.spend(1)
        return step.task == "arranging" or is_put_off(step.task) or skips(step.task)

    waiting = [route]
    while waiting:
        route = waiting.pop()
        run = Run(route.state.copy(), route.state.active)
        halted = run.settle(stop_before=halts)
        options = run.state.decision.options if run.state.decision else ()
        work.spend(MOVE // 2 + len(options) // 4 + _dice_work(route))
        route = _caught_up(route, run)
        if halted:
            state = route.state
            step, state.agenda = state.agenda[0], state.agenda[1:]
            is_owed = step.task == "arranging" or is_put_off(step.task)
            waiting += reversed(_put_off(route, step) if is_owed else [_skipped(route, step)])
        else:
            yield route
            if work.is_spent:
                return


def _dice_work(route: Route) -> int:
    """Following many pools at once takes longer, and more so once spent dice have come back."""
    recalled = any(type(change) is Recall for change in route.history.changes)
    return route.pools.bit_count() // (4 if recalled else 32)


def _caught_up(route: Route, run: Run) -> Route:
    state = run.state
    if revealed := [event.kind for event in run.events if event.reveals]:
        route = route._replace(revealed=route.revealed.union(revealed))
    if len(state.pool) > len(route.state.pool):
        return route.changed(Regain(without(state.pool, *route.state.pool)), state)
    return Route(state, *route[1:])


def _skipped(route: Route, step: Step) -> Route:
    if isinstance(step.task, ChangeOffer) and step.task.how == "next":
        route.state.offer = (None, None)  # what takes their place is not known
    if isinstance(step.task, HoldMeeting):
        return route._replace(revealed=route.revealed | {"meeting"})
    return route


def _as_seen_by(step: Step, state: State) -> State:
    """The table under the bans that outrank the step's card."""
    if step.source not in state.content.problems and step.source not in state.content.companies:
        return state
    run = Run(state.copy(), step.seat)
    run.update_laws(acting=step.source)
    return run.state


def _put_off(route: Route, step: Step) -> list[Route]:
    state, task = route.state, step.task
    if isinstance(task, str | Trigger):
        job, state.arranging = state.arranging, None
        return _jobs(route, job) if job and not job.settled else [route]
    if forbidding(ruled := _as_seen_by(step, state), task):
        return [route]
    match task:
        case TurnDice():
            return [route.changed(change_of(task, may_stop_turning(task, step)), state)]
        case LoseDice():
            _lose_placed_dice(state, task)
            return [route.changed(change_of(task), state)]
        case RecoverDice(count=count):
            back = spent_dice(state, "actions")[:count]
            state.dice = without(state.dice, *back)
            return [route.changed(Recall(len(back)), state)]
        case Arrange():
            bare = ruled.copy()
            bare.tiles = ()  # a piece can be discarded to make way
            return _jobs(route, grid.start_arranging(bare, task.mode, task.cost))
        case MarkFloor():
            return [route._replace(tools=route.tools._replace(marks=route.tools.marks + 1))]
    return [route._replace(legs=(*route.legs, Luck(len(state.pool))))]


def _lose_placed_dice(state: State, effect: LoseDice) -> None:
    """Dice placed this turn make up what the pool is short of."""
    wanted = DICE if effect.count == "all" else effect.count
    short = max(0, wanted - sum(face in effect.faces for face in state.pool))
    placed = [die for die in state.dice if die.status == "placed" and die.face in effect.faces]
    state.dice = without(state.dice, *placed[::-1][:short])


def _jobs(route: Route, job: Arranging) -> list[Route]:
    may_move = job.may_move and bool(grid.loose_tiles(route.state))
    uses = [Job(False, True)] if may_move else []
    if job.may_build:
        uses.append(Job(True, False))
        if may_move and not job.either:
            uses.append(Job(True, True))
    is_all_there_is = not route.state.agenda and route.legs and type(route.legs[-1]) is Spend
    if not is_all_there_is:
        uses.append(Job(False, False))
    routes = []
    for use in uses:
        state, tools = route.state, route.tools
        if use.builds or (job.may_build and not may_move):
            run = Run(state.copy(), state.active)
            state = run.state
            shift(run, "budget", -job.cost)
            fired = state.laws.triggers.get("build", ())
            state.agenda = (
                *(Step(each, state.active, card) for card, each in fired),
                *state.agenda,
            )
        tools = Tools(tools.builds + use.builds, tools.moves or use.moves, tools.marks)
        routes.append(route._replace(state=state, legs=(*route.legs, use), tools=tools))
    return routes
