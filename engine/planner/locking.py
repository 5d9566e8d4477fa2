"""Which dice to lock in for the next turn."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.planner.pools import Demand, Pools, filling, rolls
from engine.rules.laws import Laws, laws_of
from engine.state import Table
from engine.vocabulary.dice import UnlockDice


class Lock(NamedTuple):
    cells: tuple[int, ...]  # places in the demand
    pools: Pools  # those that have the dice for it
    missing: Demand
    dice: int  # rolled next turn
    chance: float


@lru_cache(maxsize=512)
def locks(demand: Demand, free: int) -> tuple[Lock, ...]:
    """Each choice of squares to fill now out of `free` dice, the likeliest to pay off first."""
    found = []
    for count in range(len(demand), -1, -1):
        for cells in combinations(range(len(demand)), count):
            missing = tuple([faces for index, faces in enumerate(demand) if index not in cells])
            dice = max(0, free - count)
            pools = filling(tuple([demand[index] for index in cells]))
            found.append(Lock(cells, pools, missing, dice, rolls(filling(missing), dice) / 6**dice))
    return tuple(sorted(found, key=lambda lock: -lock.chance))


def next_turn(table: Table) -> Table:
    """The table under next turn's rules, as far as they are known, with its used dice cleared."""
    table = table.copy()
    table.dice = tuple([die for die in table.dice if die.status != "used"])
    if table.lasting:
        table.lasting = tuple(each for each in table.lasting if not each.ends_with(table.turn))
        setup = table.setup
        table.laws = laws_of(
            table.content, setup.company, setup.level, table.problems, table.lasting
        )
    return table


def may_lock(laws: Laws) -> bool:
    """Whether a die left on Set will still be there for the next player."""
    return "no_locking" not in laws.switches and not any(
        isinstance(effect, UnlockDice) and effect.reroll
        for _, trigger in laws.triggers.get("roll", ())
        for effect in trigger.effects
    )
