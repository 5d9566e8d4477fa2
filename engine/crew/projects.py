"""Choosing what a turn is for: a shot, a Set made ready, or neither, with errands on the side."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from engine.crew import tolls
from engine.crew.errands import Round
from engine.crew.judging import Judge
from engine.crew.outlook import LOST, Outlook, Prospect
from engine.crew.pace import BLOCKED_WAIT, Pace, cold_wait, locked_wait
from engine.crew.risks import Facts
from engine.planner import aims
from engine.planner.frames import BIT, bits, under
from engine.planner.locking import Lock, next_turn
from engine.planner.playing import Aim
from engine.planner.routes import Route
from engine.planner.search import Reach
from engine.planner.staging import Tools, usefulness
from engine.planner.work import MOVE, Work
from engine.rules.shooting import room_for_problems, slot_obstacle
from engine.state import Table
from engine.terms import SLOTS
from engine.vocabulary.scenes import DiscardScene
from engine.vocabulary.sets import RemovePiece, SpinPieces

_MOST_ROUTES = 30
_LONGEST_ROUTE = 3  # actions
_TIGHT_BUDGET = 4
_MOST_LAYOUTS = 5  # for each route and Scene
_MOST_ATTEMPTS = 4
_UNBUILT = 0.55  # the turns added by a piece that is left for later
_A_DIE = 0.0005  # breaks ties, in favour of doing less


class Candidate(NamedTuple):
    bound: float  # the most it can be worth; only a set-up may be worth less
    aim: Aim
    prospect: Prospect
    wait: float


class Project(NamedTuple):
    value: float
    aim: Aim
    errands: Round
    pace: Pace
    prospect: Prospect

    @property
    def facts(self) -> Facts:
        return self.prospect.facts(*self.pace, self.aim.staging.strikes)


def candidates(
    judge: Judge, root: Route, may_strike: bool, depth: int = _LONGEST_ROUTE
) -> list[Candidate]:
    """What the turn could be for, the most promising first."""
    search, work = _Search(judge, may_strike), judge.work
    # With time or money about to run out, a shot is worth a longer search.
    pressed = depth > 1 and (root.state.schedule <= 1 or root.state.budget <= _TIGHT_BUDGET)
    limit = work.left // 3
    reach = Reach.begin(root, pressed, limit)
    for _ in range(depth + pressed if None in root.state.editing else 0):
        reach = reach.further(_MOST_ROUTES * (3 if pressed else 1))
    work.spend(limit - reach.work_left)
    for route in work.within(reach.routes):
        search.add(route, len(route.actions) - len(root.actions))
    return sorted(search.found, key=lambda each: -each.bound)


class _Search:
    def __init__(self, judge: Judge, may_strike: bool) -> None:
        self.judge, self.work, self.may_strike = judge, judge.work, may_strike
        self.found: list[Candidate] = []
        self.shot: list[tuple[str, Tools, set[str]]] = []

    def add(self, route: Route, length: int) -> None:
        state, tools, actions = route.state, route.tools, set(route.actions)
        if None not in state.editing:
            self._add(route, None, [(aims.no_layout(route, "", self.may_strike), 0)])
            return
        later = next_turn(state) if state.lasting else state
        for slot, take in self.work.within(enumerate(state.storyboard)):
            if not take or (scene := take.scene) not in self.judge.paces:
                continue  # a Scene that turns up on the way is not known yet
            if any(s == scene and t == tools and a < actions for s, t, a in self.shot):
                continue  # fewer actions already shoot it
            if shots := list(aims.shots(route, scene, self.may_strike, self.work)):
                self.shot.append((scene, tools, actions))
                self._add(route, slot, [(aim, 0) for aim in shots[:_MOST_LAYOUTS]])
            if length > 1 and (shots or length > tools.builds + tools.moves):
                continue
            doomed, waits = _is_doomed(later, slot), []
            if not length or tools.builds:
                wait = cold_wait(state, scene, tools.builds)
                wait += BLOCKED_WAIT * bool(doomed or slot_obstacle(later, slot))
                waits.append((aims.no_layout(route, "", self.may_strike), wait))
            if not doomed:
                set_ups = aims.set_ups(route, scene, self.may_strike, self.work)
                waits += [
                    (aim, 1 + _UNBUILT * bool(aim.unbuilt))
                    for aim in islice(set_ups, _MOST_LAYOUTS)
                ]
            self._add(route, slot, waits, later)

    def _add(
        self,
        route: Route,
        slot: int | None,
        waits: list[tuple[Aim, float]],
        rules: Table | None = None,
    ) -> None:
        for sign in self.judge.signs if waits else ():
            self.work.spend(MOVE // 2 + 2 * len(waits))
            prospect = Prospect(
                Outlook(route.state, sign, self.judge.paces, route.tools.builds), slot, rules
            )
            self.found += [
                Candidate(_value(prospect, aim, wait), aim, prospect, wait) for aim, wait in waits
            ]


def _is_doomed(table: Table, slot: int) -> bool:
    if not table.laws.triggers:
        return False
    discards = tolls.strikes_between_turns(table.laws, DiscardScene)
    return any(getattr(each, "which", "") in ("all", SLOTS[slot]) for each in discards)


def _value(prospect: Prospect, aim: Aim, wait: float) -> float:
    staging = aim.staging
    value = prospect.value(wait, staging.perks, staging.strikes)
    for piece in staging.built:
        value += 0.002 * prospect.left * (usefulness(aim.ground.content, piece) - 7)
    return value


def best(found: list[Candidate], rounds: list[Round], work: Work) -> Project | None:
    """The best candidate, with the dice it locks in and the errands it leaves dice for."""
    project, value = None, LOST * 2
    most = [max(each.gain for each in rounds if each.dice <= dice) for dice in range(7)]
    for bound, aim, prospect, wait in found:
        if bound + rounds[0].gain <= value or (project and work.is_spent):
            break
        dice = len(aim.route.state.pool)
        if bound + most[dice] <= value:
            continue
        if aim.shoots or not aim.staging.cells:
            options = [(bound, aim._replace(pools=aim.staging.pools), wait)]
        else:
            options = _lockings(aim, prospect, value - most[dice])
            work.spend(2 ** len(aim.staging.empty))
        for worth, option, wait in options:
            spare = dice - len(option.filled)
            worth -= _A_DIE * len(aim.route.legs)
            for errands in rounds:
                if worth + errands.gain <= value:
                    break
                if errands.dice <= spare and _can_run(option, errands):
                    value = worth + errands.gain
                    project = Project(
                        value, option, errands, Pace(wait, aim.staging.perks), prospect
                    )
    return project


def in_order(found: list[Candidate], rounds: list[Round], work: Work) -> Iterator[Project]:
    """The best project, and a few more to fall back on should it not play out."""
    for _ in range(_MOST_ATTEMPTS):
        if not (project := best(found, rounds, work)):
            return
        yield project
        found = [each for each in found if each.aim.route is not project.aim.route]


def _can_run(aim: Aim, errands: Round) -> bool:
    used = aim.route.state.used
    if any(errand.space in used for errand in errands.errands):
        return False
    return bool(errands.left(aim.route.pools) & aim.pools)


def _lockings(aim: Aim, prospect: Prospect, to_beat: float) -> list[tuple[float, Aim, float]]:
    """Each choice of dice to lock in. The aim's pools are all those with the dice for it."""
    state = aim.route.state
    restless = state.laws.triggers and tolls.strikes_between_turns(
        state.laws, SpinPieces, RemovePiece
    )
    dice, perks = len(aim.staging.cells), aim.staging.perks
    # The next turn's Problem may leave no room for a space's own.
    delay = BLOCKED_WAIT * (perks.problems > max(0, room_for_problems(state) - 1))
    # Dice are better left free to find money with, than locked in for a Scene beyond the Budget.
    is_too_dear = prospect.cost - perks.discounts >= state.budget
    options = []
    for lock in aims.lockings(aim):
        if (lock.cells and is_too_dear) or (restless and not _is_anchored(aim, lock)):
            continue
        wait = locked_wait(state, dice, lock) + delay + _UNBUILT * bool(aim.unbuilt)
        if (value := _value(prospect, aim, wait)) > to_beat:
            options.append((value, aims.locking(aim, lock)._replace(pools=lock.pools), wait))
    return options


def _is_anchored(aim: Aim, lock: Lock) -> bool:
    """Whether each piece under the pattern has a die to hold it still."""
    staging = aim.staging
    held = sum(BIT[staging.empty[index].square] for index in lock.cells)
    pattern = bits(cell.square for cell in staging.empty)
    tiles = staging.puts if aim.route.tools.moves else (*staging.puts, *aim.ground.loose)
    return all(under(tile.corner) & held for tile in tiles if under(tile.corner) & pattern)
