"""The planner against a search of every legal move, on seeded positions."""

import pytest

from engine import Game
from engine.moves import Shoot
from engine.planner import plans
from engine.planner.routes import imagined
from tests.engine.planner.positions import random_position, shootable

MOST_POSITIONS = 700
KINDS = {
    "dice and cards": (30, {"size": 5, "pieces": 4, "dice": 4, "extras": True, "arranging": False}),
    "dice that come back": (
        6,
        {"size": 5, "pieces": 4, "dice": 4, "arranging": False, "todo": ("two-mondays", None)},
    ),
    "one piece": (30, {"size": 4, "pieces": 1, "dice": 5}),
    "a bare Set": (12, {"size": 5, "pieces": 0, "dice": 5}),
    "two pieces": (12, {"size": 4, "pieces": 2, "dice": 5}),
}


@pytest.mark.parametrize(("count", "kind"), KINDS.values(), ids=KINDS)
def test_the_planner_shoots_exactly_the_scenes_that_can_be_shot(count, kind):
    compared = []
    for seed in range(count):
        view = random_position(seed, **kind).view()
        if (possible := shootable(view, MOST_POSITIONS)) is not None:
            found = {
                view.storyboard[slot].scene
                for slot in range(3)
                if any(p.shoots for p in plans(view, slot, 1))
            }
            assert found == possible, seed
            compared.append(possible)
    assert any(compared)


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
