"""Matching dice on Set to a Scene's pattern, and what the shot costs."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.content.scenes import Pattern
from engine.moves import Shoot
from engine.rules import grid
from engine.rules.laws import Laws
from engine.state import Table
from engine.terms import FACES, SLOTS, Face, Resource, SetSpace, names

Shape = tuple[tuple[int, int, Face | None], ...]  # None takes any face
Fit = tuple[tuple[str, frozenset[Face]], ...]  # the faces that would do on each square
Shifts = tuple[tuple[Resource, int], ...]

SHOT_SWITCHES = frozenset({
    "tame_vfx", "no_rotation", "mirroring", "one_die_short", "one_wrong_face", "any_faces",
})  # fmt: skip


class ShotRules(NamedTuple):
    """The part of the laws that bears on patterns, as a key for caches."""

    switches: frozenset[str]
    stand_ins: tuple[tuple[Face, str], ...]
    banned: tuple[Face, ...]


@lru_cache(maxsize=256)
def shot_rules(laws: Laws) -> ShotRules:
    switches = SHOT_SWITCHES.intersection(laws.switches)
    return ShotRules(switches, laws.stand_ins, laws.banned_on_set)


@lru_cache(maxsize=1024)
def accepted(space: SetSpace, rules: ShotRules) -> frozenset[Face]:
    """The faces that may be placed on a space."""
    faces = {face for face in FACES if face not in rules.banned}
    if space == "no_vfx":
        faces.discard("vfx")
    elif space in FACES:
        faces &= {space} if "tame_vfx" in rules.switches else {space, "vfx"}
    return frozenset(faces)


@lru_cache(maxsize=4096)
def serving(space: SetSpace, wanted: Face | None, rules: ShotRules) -> frozenset[Face]:
    """The faces that, placed on this space, count as the one that the pattern wants."""
    faces = accepted(space, rules)
    if wanted is None or space in ("wild", wanted):
        return faces
    if space in FACES:
        return frozenset()
    stand_ins = {face for face, counts_as in rules.stand_ins if counts_as == wanted}
    if wanted != "vfx":
        stand_ins |= {face for face, counts_as in rules.stand_ins if counts_as == "any"}
        stand_ins |= set() if "tame_vfx" in rules.switches else {"vfx"}
    return faces & {wanted, *stand_ins}


def _normalised(shape: Iterable[tuple[int, int, Face | None]]) -> Shape:
    """In reading order, measured from its first die."""
    dice = sorted(shape, key=lambda die: (die[1], die[0]))
    left, top, _ = dice[0]
    return tuple((x - left, y - top, face) for x, y, face in dice)


@lru_cache(maxsize=2048)
def shapes(pattern: Pattern, switches: frozenset[str]) -> tuple[Shape, ...]:
    """Every arrangement of dice that counts as the pattern."""
    found: list[Shape] = [pattern]
    if "one_die_short" in switches:
        found += [(*pattern[:gap], *pattern[gap + 1 :]) for gap in range(len(pattern))]
    if "any_faces" in switches:
        found = [tuple((x, y, None) for x, y, _ in shape) for shape in found]
    elif "one_wrong_face" in switches:
        found = [
            tuple(
                (x, y, None if index == free else face) for index, (x, y, face) in enumerate(each)
            )
            for each in found
            for free in range(len(each))
        ]
    if "mirroring" in switches:
        found += [tuple((-x, y, face) for x, y, face in shape) for shape in found]
    if "no_rotation" not in switches:
        turned = found
        for _ in range(3):
            turned = [tuple((-y, x, face) for x, y, face in shape) for shape in turned]
            found = found + turned
    return tuple(dict.fromkeys(map(_normalised, found)))


@lru_cache(maxsize=4096)
def fits(spaces: grid.Spaces, pattern: Pattern, rules: ShotRules) -> tuple[Fit, ...]:
    """Every place on these spaces where the pattern could be laid out."""
    at = {grid.position(square): (square, space) for square, space in spaces}
    found = []
    for shape in shapes(pattern, rules.switches) if len(pattern) <= len(at) + 1 else ():
        for left, top in at if len(shape) <= len(at) else ():
            fit = []
            for x, y, wanted in shape:
                under = at.get((left + x, top + y))
                if not under or not (faces := serving(under[1], wanted, rules)):
                    break
                fit.append((under[0], faces))
            else:
                found.append(tuple(fit))
    return tuple(found)


def fits_of(table: Table, slot: int) -> tuple[Fit, ...]:
    take = table.storyboard[slot]
    if take is None:
        return ()
    return fits(grid.spaces(table), table.content.scenes[take.scene].dice, shot_rules(table.laws))


@lru_cache(maxsize=4096)
def fillings(
    wanted: tuple[frozenset[Face], ...], pool: tuple[Face, ...]
) -> tuple[tuple[Face, ...], ...]:
    """The different sets of dice that fill these squares, spending no VFX die needlessly."""

    def fill(index: int, left: tuple[Face, ...]) -> Iterator[tuple[Face, ...]]:
        if index == len(wanted):
            yield ()
            return
        for at, face in enumerate(left):
            if face in wanted[index] and face not in left[:at]:
                yield from ((face, *rest) for rest in fill(index + 1, left[:at] + left[at + 1 :]))

    ways = {tuple(sorted(way)): way for way in fill(0, pool)}.values()
    fewest = min((way.count("vfx") for way in ways), default=0)
    return tuple(way for way in ways if way.count("vfx") == fewest)


def matches(table: Table, slot: int) -> list[Shoot]:
    """The ways to complete a Scene's pattern, whatever else may stand in the way."""
    found: dict[Shoot, None] = {}
    if not (candidates := fits_of(table, slot)):
        return []
    # A used die holds its square, and is no use to a second Scene.
    there = {die.spot: None if die.status == "used" else die.face for die in table.dice}
    for fit in candidates:
        if any(spot in there and there[spot] not in faces for spot, faces in fit):
            continue
        for way in fillings(tuple(faces for spot, faces in fit if spot not in there), table.pool):
            new = iter(way)
            dice = tuple([(spot, there.get(spot) or next(new)) for spot, _ in fit])
            found[Shoot(slot, dice)] = None
    return list(found)


def spaces_under(table: Table, shot: Shoot) -> list[SetSpace]:
    spaces = dict(grid.spaces(table))
    return [spaces[spot] for spot, _ in shot.dice]


def scene_cost(table: Table, slot: int, discounts: int = 0) -> int:
    """A two-colour Scene takes whichever mood is cheaper, for each rule in turn."""
    cost = table.content.board.storyboard[slot].cost - discounts
    take = table.storyboard[slot]
    moods = table.moods_of(take) if take else ()
    for rule in table.laws.scene_costs:
        by_mood = not rule.mood or moods == (rule.mood,) or (rule.amount < 0 and rule.mood in moods)
        if by_mood and rule.slot in (None, SLOTS[slot]):
            cost += rule.amount
    return max(0, cost)


def shot_cost(table: Table, shot: Shoot) -> int:
    return scene_cost(table, shot.slot, spaces_under(table, shot).count("discount"))


def slot_shifts(table: Table, slot: int) -> Shifts:
    """What shooting from a Storyboard slot does, besides costing money."""
    if "no_slot_effects" in table.laws.switches:
        return ()
    printed = table.content.board.storyboard[slot]
    both: Shifts = (("schedule", printed.schedule), ("quality", printed.quality))
    return tuple((resource, size) for resource, size in both if size)


def room_for_problems(table: Table) -> int:
    return 99 if "full_queue" in table.laws.switches else table.problems.count(None)


def slot_obstacle(table: Table, slot: int) -> str | None:
    """Why a Storyboard Scene cannot be shot with any dice at all."""
    take = table.storyboard[slot]
    if take is None:
        return "That Storyboard slot is empty."
    if None not in table.editing:
        return "The film already has its five Scenes."
    if card := table.laws.blocked_slots.get(slot):
        return f"{card} has Blocked the {SLOTS[slot]} Storyboard slot."
    if table.laws.blocked_moods:
        # Two moods can dodge two cards, one each, but not one card that names both.
        card, *others = {table.laws.blocked_moods.get(mood) for mood in table.moods_of(take)}
        if card and not others:
            return f"{card} rules out {names(table.moods_of(take))} Scenes."
    return None


def shot_obstacle(table: Table, shot: Shoot) -> str | None:
    if (cost := shot_cost(table, shot)) >= table.budget:
        return f"Paying ${cost} would empty the Budget and shut down production."
    if spaces_under(table, shot).count("problem") > room_for_problems(table):
        return "One of its spaces draws a Problem, and the Problem queue has no room."
    return None


def shots(table: Table, slot: int) -> list[Shoot]:
    found = matches(table, slot)
    if not found or slot_obstacle(table, slot):
        return []
    return [shot for shot in found if not shot_obstacle(table, shot)]
