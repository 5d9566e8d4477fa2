"""What each route could do for a Scene: shoot it, or get the Set ready for it."""

from collections.abc import Iterator

from engine.planner.frames import BIT, Frame, under
from engine.planner.locking import Lock, locks, may_lock, next_turn
from engine.planner.playing import Aim
from engine.planner.pools import EVERY_POOL
from engine.planner.routes import Route
from engine.planner.staging import NO_PERKS, Staging, ground_of, stagings
from engine.planner.work import Work
from engine.rules.shooting import room_for_problems, scene_cost, shot_rules, slot_obstacle
from engine.state import Table
from engine.terms import DICE

_NO_STAGING = Staging(NO_PERKS, EVERY_POOL, (), (), (), (), 0, Frame((), (), (), 0, 0))


def slot_of(table: Table, scene: str) -> int | None:
    """Where a Scene is in the Storyboard, if it is there and may be shot."""
    for slot, take in enumerate(table.storyboard):
        if take and take.scene == scene and not slot_obstacle(table, slot):
            return slot
    return None


def shots(route: Route, scene: str, may_strike: bool, work: Work) -> Iterator[Aim]:
    state = route.state
    pattern = state.content.scenes[scene].dice
    if (
        len(state.pool) + len(state.dice) + 1 < len(pattern)
        or (slot := slot_of(state, scene)) is None
    ):
        return
    ground, rules = ground_of(state, may_strike), shot_rules(state.laws)
    held = sum(face is not None for _, face in ground.dice)
    if len(state.pool) + held + ("one_die_short" in rules.switches) < len(pattern):
        return
    for staging in stagings(ground, pattern, rules, route.tools, work):
        if (
            (pools := staging.pools & route.pools)
            and staging.perks.problems <= room_for_problems(state)
            and scene_cost(state, slot, staging.perks.discounts) < state.budget
        ):
            yield Aim(route, scene, ground, rules, staging, staging.empty, pools, shoots=True)


def set_ups(route: Route, scene: str, may_strike: bool, work: Work) -> Iterator[Aim]:
    """Layouts for a later turn, with no dice chosen yet.

    Where the route's builds are not enough, one more piece is left for another turn.
    """
    state, tools = route.state, route.tools
    if slot_of(state, scene) is None:
        return
    ground, rules = ground_of(state, may_strike), shot_rules(next_turn(state).laws)
    pattern = state.content.scenes[scene].dice
    found = stagings(ground, pattern, rules, tools, work)
    for staging in found:
        yield Aim(route, scene, ground, rules, staging, (), route.pools, shoots=False)
    if not found and tools.builds:
        more = tools._replace(builds=tools.builds + 1)
        for staging in stagings(ground, pattern, rules, more, work):
            for piece in staging.built:
                yield Aim(route, scene, ground, rules, staging, (), route.pools, False, piece)


def lockings(aim: Aim) -> list[Lock]:
    """The dice that a set-up could lock in, the likeliest to pay off first."""
    state, staging = aim.route.state, aim.staging
    held = len(staging.cells) - len(staging.empty)
    found = locks(staging.perks.demand, DICE - held - state.laws.fewer_dice)
    if not may_lock(state.laws):
        return [lock for lock in found if not lock.cells]
    barred = _unbuilt_cells(staging, aim.unbuilt) if aim.unbuilt else frozenset()
    return [lock for lock in found if lock.pools & aim.pools and barred.isdisjoint(lock.cells)]


def _unbuilt_cells(staging: Staging, piece: str) -> frozenset[int]:
    squares = next(under(tile.corner) for tile in staging.puts if tile.piece == piece)
    return frozenset(i for i, cell in enumerate(staging.empty) if BIT[cell.square] & squares)


def locking(aim: Aim, lock: Lock) -> Aim:
    filled = tuple([aim.staging.empty[index] for index in lock.cells])
    return aim._replace(filled=filled, pools=aim.pools & lock.pools)


def no_layout(route: Route, scene: str, may_strike: bool) -> Aim:
    """The route's actions for their own sake, with the Set left much as it is."""
    ground, rules = ground_of(route.state, may_strike), shot_rules(route.state.laws)
    return Aim(route, scene, ground, rules, _NO_STAGING, (), route.pools, shoots=False)
