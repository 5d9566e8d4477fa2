"""Taking spent dice back, which is the one thing that depends on which dice paid for what.

A route follows every payment at once and forgets them. When dice come back, the payments are gone
through again, this time keeping each pool with the dice that were spent to reach it.
"""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.planner.pools import Change, Pool, Pools, Regain, Spend, after, members, only
from engine.tuples import without

Ledger = dict[Pool, Pools]  # for each handful of spent dice, the pools that can go with it


class Recall(NamedTuple):
    """Take back this many of the dice spent on actions."""

    dice: int


class History(NamedTuple):
    """The dice that a route began with, and what it has done with them."""

    pool: Pool
    spent: Pool
    changes: tuple[Change | Recall, ...] = ()

    def then(self, change: Change | Recall) -> "History":
        return History(self.pool, self.spent, (*self.changes, change))

    @property
    def earlier(self) -> "History":
        return History(self.pool, self.spent, self.changes[:-1])


@lru_cache(maxsize=256)
def ledger(history: History) -> Ledger:
    if not history.changes:
        return {history.spent: only(history.pool)}
    found: Ledger = {}
    for spent, pools in ledger(history.earlier).items():
        for now_spent, left in _ways(history.changes[-1], spent, pools):
            found[now_spent] = found.get(now_spent, 0) | left
    return found


def _ways(change: Change | Recall, spent: Pool, pools: Pools) -> list[tuple[Pool, Pools]]:
    """What the change makes of one line of a ledger."""
    if isinstance(change, Recall):
        return [(kept, after(back, pools)) for back, kept in _handfuls(spent, change.dice)]
    if isinstance(change, Spend):
        spent += change.waiting
        return [(tuple(sorted(spent + dice)), left) for dice, left in _paid(change, pools).items()]
    return [(spent, after(change, pools))]


@lru_cache(maxsize=1024)
def _handfuls(spent: Pool, dice: int) -> list[tuple[Regain, Pool]]:
    handfuls = dict.fromkeys(combinations(spent, dice))
    return [(Regain(back), without(spent, *back)) for back in handfuls]


@lru_cache(maxsize=2048)
def _paid(spend: Spend, pools: Pools) -> Ledger:
    found: Ledger = {}
    outcomes = _outcomes(spend)
    for pool in members(pools):
        if pool not in outcomes:
            outcomes[pool] = [(dice, only(without(pool, *dice))) for dice in spend.payments(pool)]
        for dice, left in outcomes[pool]:
            found[dice] = found.get(dice, 0) | left
    return found


@lru_cache(maxsize=16)
def _outcomes(spend: Spend) -> dict[Pool, list[tuple[Pool, Pools]]]:
    return {}


def spelled_out(history: History, goal: Pools) -> list[Change]:
    """The changes. If any is a recall, all have their dice named so as to reach the goal."""
    changes = [change for change in history.changes if not isinstance(change, Recall)]
    if len(changes) == len(history.changes):
        return changes
    named: list[Change] = []
    ends = {spent: pools & goal for spent, pools in ledger(history).items()}
    while history.changes:
        last, history = history.changes[-1], history.earlier
        spent, pool, now_spent = next(
            (spent, pool, now_spent)
            for spent, pools in ledger(history).items()
            if any(left & ends.get(each, 0) for each, left in _ways(last, spent, pools))
            for pool in members(pools)
            for now_spent, left in _ways(last, spent, only(pool))
            if left & ends.get(now_spent, 0)
        )
        named.append(_named(last, spent, now_spent))
        ends = {spent: only(pool)}
    return named[::-1]


def _named(change: Change | Recall, spent: Pool, now_spent: Pool) -> Change:
    if isinstance(change, Recall):
        return Regain(without(spent, *now_spent))
    if isinstance(change, Spend):
        return change._replace(exactly=without(now_spent, *spent, *change.waiting))
    return change
