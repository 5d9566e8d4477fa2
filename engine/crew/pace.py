"""How many turns a Scene will take to shoot. The numbers follow the waits in simulated games."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.content import Content
from engine.planner.locking import Lock
from engine.planner.pools import Demand, filling, rolls
from engine.planner.search import helps_of_card
from engine.planner.staging import NO_PERKS, Perks
from engine.state import Table

BLOCKED_WAIT = 1.0  # the turns it takes to be rid of whatever blocks a Scene
ARRANGED = 0.3  # the turns saved by a Set that holds the pattern
_FULL_SET = 3  # pieces


class Pace(NamedTuple):
    """When a Scene is expected to be shot, in turns from now, and on what spaces."""

    wait: float
    perks: Perks = NO_PERKS


def cold_wait(table: Table, scene: str, built: int = 0) -> float:
    """If the Set has yet to be arranged for it."""
    dice, pieces = len(table.content.scenes[scene].dice), len(table.tiles) + built
    lacking = max(0.0, (dice - 0.6) / 2.2 - pieces)
    stuck = "no_moving" in table.laws.switches or "no_locking" in table.laws.switches
    helps = _next_players_helps(table)
    wait = 0.6 + 0.37 * dice + 0.45 * lacking + 0.2 * max(0, _FULL_SET - pieces)
    return wait + 0.15 * stuck * (dice - 2) - 0.1 * ("dice" in helps) - 0.14 * ("set" in helps)


def locked_wait(table: Table, dice: int, lock: Lock) -> float:
    """If the Set holds its pattern of so many dice, and these are locked in."""
    sure, nearly = _chances(lock.missing, lock.dice)
    intern = table.problems.count(None) > 1 and "intern" not in table.laws.blocked_actions
    fixable = 0.45 + 0.3 * intern + 0.25 * ("dice" in _next_players_helps(table))
    wait = 1.0 + 1.1 * (1 - sure) - fixable * (nearly - sure)
    return wait + 0.22 + 0.15 * max(0, dice - 3)


def _next_players_helps(table: Table) -> frozenset[str]:
    return _helps_of_role(table.content, table.roles[(table.active + 1) % table.players])


@lru_cache(maxsize=256)
def _helps_of_role(content: Content, role: str) -> frozenset[str]:
    actions = content.roles[role].actions
    return frozenset().union(*(helps_of_card(content, action.id) for action in actions))


@lru_cache(maxsize=4096)
def _chances(missing: Demand, dice: int) -> tuple[float, float]:
    """That a roll completes a pattern, and that it is one die short at most, with one to spare."""
    sure = nearly = filling(missing)
    if 0 < len(missing) < dice:
        for rest in combinations(missing, len(missing) - 1):
            nearly |= filling(rest)
    return rolls(sure, dice) / 6**dice, rolls(nearly, dice) / 6**dice
