"""Choosing what a turn is for: a shot, a Set made ready, or neither, with errands on the side."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, islice
from typing import NamedTuple

from engine.crew import tolls
from engine.crew.errands import Round
from engine.crew.judging import BLOCKED_WAIT, Judge, Pace, cold_wait
from engine.crew.outlook import LOST, Outlook, Prospect
from engine.planner import aims
from engine.planner.frames import BIT, bits, under
from engine.planner.locking import Lock, next_turn
from engine.planner.playing import Aim
from engine.planner.pools import Demand, filling, rolls
from engine.planner.routes import Route
from engine.planner.search import Reach
from engine.planner.staging import Tools, usefulness
from engine.rules.shooting import room_for_problems, slot_obstacle
from engine.state import Table
from engine.terms import SLOTS
from engine.vocabulary.scenes import DiscardScene
from engine.vocabulary.sets import RemovePiece, SpinPieces

_MOST_ROUTES = 30
_LONGEST_ROUTE = 3  # actions
_MOST_LAYOUTS = 5  # for each route and Scene
_MOST_ATTEMPTS = 4
_RETRY = 1.2  # the turns lost, on average, when a roll does not complete the pattern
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


def candidates(
    judge: Judge, root: Route, may_strike: bool, depth: int = _LONGEST_ROUTE
) -> list[Candidate]:
    """What the turn could be for, the most promising first."""
    search = _Search(judge, may_strike)
    reach = Reach.begin(root, thorough=False)
    for _ in range(depth if None in root.state.editing else 0):
        reach = reach.further(_MOST_ROUTES)
    for route in reach.routes:
        search.add(route, len(route.actions) - len(root.actions))
    return sorted(search.found, key=lambda each: -each.bound)


class _Search:
    def __init__(self, judge: Judge, may_strike: bool) -> None:
        self.judge, self.may_strike = judge, may_strike
        self.found: list[Candidate] = []
        self.shot: list[tuple[str, Tools, set[str]]] = []

    def add(self, route: Route, length: int) -> None:
        state, tools, actions = route.state, route.tools, set(route.actions)
        if None not in state.editing:
            self._add(route, None, [(aims.no_layout(route, "", self.may_strike), 0)])
            return
        later = next_turn(state) if state.lasting else state
        for slot, take in enumerate(state.storyboard):
            if not take or (scene := take.scene) not in self.judge.paces:
                continue  # a Scene that turns up on the way is not known yet
            if any(s == scene and t == tools and a < actions for s, t, a in self.shot):
                continue  # fewer actions already shoot it
            if shots := list(aims.shots(route, scene, self.may_strike)):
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
                set_ups = islice(aims.set_ups(route, scene, self.may_strike), _MOST_LAYOUTS)
                waits += [(aim, 1.5 if aim.unbuilt else 1) for aim in set_ups]
            self._add(route, slot, waits, later)

    def _add(
        self,
        route: Route,
        slot: int | None,
        waits: list[tuple[Aim, float]],
        rules: Table | None = None,
    ) -> None:
        for sign in self.judge.signs if waits else ():
            prospect = Prospect(Outlook(route.state, sign, route.tools.builds), slot, rules)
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
        value += 0.001 * prospect.left * (usefulness(aim.ground.content, piece) - 7)
    return value


def best(found: list[Candidate], rounds: list[Round]) -> Project | None:
    """The best candidate, with the dice it locks in and the errands it leaves dice for."""
    project, value = None, LOST * 2
    most = [max(each.gain for each in rounds if each.dice <= dice) for dice in range(7)]
    for bound, aim, prospect, wait in found:
        if bound + rounds[0].gain <= value:
            break
        dice = len(aim.route.state.pool)
        if bound + most[dice] <= value:
            continue
        if aim.shoots or not aim.staging.cells:
            options = [(bound, aim._replace(pools=aim.staging.pools), wait)]
        else:
            options = _lockings(aim, prospect, value - most[dice])
        for worth, option, wait in options:
            spare = dice - len(option.filled)
            worth -= _A_DIE * len(aim.route.legs)
            for errands in rounds:
                if worth + errands.gain <= value:
                    break
                if errands.dice <= spare and _can_run(option, errands):
                    value = worth + errands.gain
                    project = Project(value, option, errands, Pace(wait, aim.staging.perks))
    return project


def in_order(found: list[Candidate], rounds: list[Round]) -> Iterator[Project]:
    """The best project, and a few more to fall back on should it not play out."""
    for _ in range(_MOST_ATTEMPTS):
        if not (project := best(found, rounds)):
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
    intern = state.problems.count(None) > 1 and "intern" not in state.laws.blocked_actions
    options = []
    for lock in aims.lockings(aim):
        chance = _chance(lock.missing, lock.dice, intern)
        if aim.unbuilt:
            wait = 2.3 - 0.5 * _chance(lock.missing, max(0, lock.dice - 2), False) - 0.3 * chance
        elif restless and not _is_anchored(aim, lock):
            continue
        else:
            wait = 1 + _RETRY * (1 - chance) - 0.02 * len(lock.cells)
        if aim.staging.perks.problems > max(0, room_for_problems(state) - 1):
            wait += BLOCKED_WAIT  # the next turn's Problem leaves no room for the space's own
        if (value := _value(prospect, aim, max(1, wait))) > to_beat:
            options.append((value, aims.locking(aim, lock)._replace(pools=lock.pools), wait))
    return options


@lru_cache(maxsize=4096)
def _chance(missing: Demand, dice: int, intern: bool) -> float:
    """Of completing a pattern next turn. One wrong die can often be turned, with a die to spare."""
    plain = rolls(filling(missing), dice) / 6**dice
    if not missing or dice <= len(missing):
        return float(plain)
    nearly = 0
    for rest in combinations(missing, len(missing) - 1):
        nearly |= filling(rest)
    return float(plain + (0.75 if intern else 0.3) * (rolls(nearly, dice) / 6**dice - plain))


def _is_anchored(aim: Aim, lock: Lock) -> bool:
    """Whether each piece under the pattern has a die to hold it still."""
    staging = aim.staging
    held = sum(BIT[staging.empty[index].square] for index in lock.cells)
    pattern = bits(cell.square for cell in staging.empty)
    tiles = staging.puts if aim.route.tools.moves else (*staging.puts, *aim.ground.loose)
    return all(under(tile.corner) & held for tile in tiles if under(tile.corner) & pattern)
