"""Dice to lock in, and the chance that the next roll completes the pattern."""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from engine.foresight import settled
from engine.game import Game
from engine.moves import EndTurn
from engine.planner.pools import (
    EVERY_POOL,
    Demand,
    Pools,
    after,
    face_bits,
    filling,
    members,
    only,
    rolls,
)
from engine.planner.routes import change_of
from engine.rules.laws import Laws, laws_of
from engine.rules.shooting import fits_of
from engine.state import State, Table
from engine.terms import DICE
from engine.vocabulary.dice import LoseDice, TurnDice, UnlockDice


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


def chance_next_turn(state: State, scene: str) -> Fraction | None:
    """Were the turn to end now, the chance that the next roll alone completes the pattern.

    The next Problem is unknown and left out. None if there is no next turn, or no such Scene then.
    """
    game = settled(Game(state).play_unchecked(state.active, EndTurn()).game)
    table = game.state
    slots = [slot for slot, take in enumerate(table.storyboard) if take and take.scene == scene]
    if game.outcome or not slots:
        return None
    there = {die.spot: die.face for die in table.dice}
    good: Pools = 0
    for fit in fits_of(table, slots[0]):
        if all(there[spot] in faces for spot, faces in fit if spot in there):
            good |= filling(tuple(face_bits(faces) for spot, faces in fit if spot not in there))
    triggers = table.laws.triggers.get("roll", ())
    for effect in reversed([effect for _, each in triggers for effect in each.effects]):
        if isinstance(effect, TurnDice | LoseDice):
            change = change_of(effect)
            good = sum(only(p) for p in members(EVERY_POOL) if after(change, only(p)) & good)
    dice = max(0, DICE - len(table.dice) - table.laws.fewer_dice)
    return Fraction(rolls(good, dice), 6**dice)
