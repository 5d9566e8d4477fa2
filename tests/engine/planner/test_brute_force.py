"""The planner against a search of every legal move, on seeded positions.

TEST_TIMES=10 compares ten times as many, and searches each further.
"""

import os
from collections import Counter
from itertools import count

import pytest

from engine import Game
from engine.moves import Shoot
from engine.planner import plans
from engine.planner.routes import imagined
from engine.rules.grid import squares
from tests.engine.planner.positions import random_position, shootable

TIMES = int(os.environ.get("TEST_TIMES", "1"))
MOST_POSITIONS = 700 * min(TIMES, 5)
STILL = {"size": 5, "pieces": 4, "dice": 4, "arranging": False}
BLUE = {"pieces": 0, "offer": (None, None), "floor": squares(3)}
KINDS = {
    "dice and cards": (20, {**STILL, "extras": True}),
    "dice that come back": (6, {**STILL, "todo": ("ninth-espresso", None)}),
    "actions that reopen": (4, {**STILL, **BLUE, "todo": ("two-mondays", None)}),
    "one piece": (20, {"size": 4, "pieces": 1, "dice": 5}),
    "a bare Set": (10, {"size": 5, "pieces": 0, "dice": 5}),
    "two pieces": (6, {"size": 4, "pieces": 2, "dice": 5}),
}


def shot_by_plans(view):
    """The Scenes that the planner has a plan for, each checked by playing it."""
    scenes = set()
    for plan in (plan for slot in range(3) for plan in plans(view, slot, 1) if plan.shoots):
        game = Game(imagined(view))
        for move in (*plan.moves, *plan.later):
            before = game.state
            game, _ = game.play(0, move)
        assert before.storyboard[move.slot] == view.storyboard[plan.slot]
        scenes.add(view.storyboard[plan.slot].scene)
    return scenes


@pytest.mark.parametrize(("required", "kind"), KINDS.values(), ids=KINDS)
def test_the_planner_shoots_exactly_the_scenes_that_can_be_shot(required, kind):
    """A position counts only if the search for the other Scenes was seen through to its end."""
    tally = Counter()
    for seed in count():
        assert seed < 12 * required * TIMES, f"too few positions could be compared: {tally}"
        view = random_position(seed, **kind).view()
        planned = shot_by_plans(view)
        if others := {take.scene for take in view.storyboard} - planned:
            missed, is_complete = shootable(view, others, MOST_POSITIONS)
            assert not missed, seed
            tally["compared" if is_complete else "compared in part"] += 1
        tally["shots"] += len(planned)
        if tally["compared"] >= required * TIMES and tally["shots"]:
            break
    print(dict(tally))


def test_the_brute_force_finds_what_the_planner_does():
    found = 0
    for seed in range(20):
        view = random_position(seed, **KINDS["one piece"][1]).view()
        if planned := shot_by_plans(view):
            assert shootable(view, planned, 20_000) == (planned, True)
            found += len(planned)
    assert found >= 3


@pytest.mark.parametrize(("size", "pieces"), [(4, 3), (5, 2), (5, 4), (6, 6)])
def test_every_plan_is_legal_and_ends_as_it_says(size, pieces):
    kinds = set()
    for seed in range(3 if size == 6 else 8):
        real = random_position(seed, size, pieces, dice=6, extras=True)
        for slot in range(3):
            found = plans(real.view(), slot)
            assert found == plans(real.view(0), slot)
            for plan in found:
                kinds.add(plan.shoots)
                game = real
                for move in plan.moves[:-1]:
                    game, events = game.play(0, move)
                    assert not any(event.reveals for event in events)
                game.play(0, plan.moves[-1])

                game = Game(imagined(real.view()))
                for move in (*plan.moves, *plan.later):
                    game, _ = game.play(0, move)
                assert isinstance(move, Shoot) == plan.shoots
                assert game.state.tiles == plan.tiles
                assert set(plan.dice) <= {(die.spot, die.face) for die in game.state.dice}
    assert True in kinds


@pytest.mark.parametrize(("seed", "slot"), [(0, 2), (5, 2), (8, 0), (15, 1)])
def test_a_shot_is_found_among_all_the_ways_to_spend_dice_and_take_them_back(seed, slot):
    todo = ("two-mondays" if seed % 2 else "ninth-espresso", None)
    view = random_position(seed, 5, pieces=4, dice=6, extras=True, todo=todo, budget=4).view()
    (plan,) = plans(view, slot, limit=1)
    game = Game(imagined(view))
    for move in (*plan.moves, *plan.later):
        game, _ = game.play(0, move)
    assert [take.scene for take in game.state.film] == [view.storyboard[slot].scene]
