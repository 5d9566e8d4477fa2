"""A set-up's chance is how often the real engine lets the next player shoot."""

from dataclasses import replace
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from engine import Game, notation
from engine.foresight import settled
from engine.moves import EndTurn, Shoot
from engine.planner import plans
from engine.state import Tile
from engine.terms import FACES
from tests.engine.built_in import position
from tests.engine.table import do, lose, ready, table, takes, when

SAMPLES = 150
# Each has a say between one turn and the next. Working Lunches, drawn next, has none.
IN_PLAY = [
    (None, ("termites",)), (None, ("termites", "waiting-for-cloud")), (None, ("gone-full-method",)),
    (None, ("the-prawns", "hotel-minibar")), (None, ("feng-shui-guru",)), (None, ("location-fee",)),
    ("high-seas-features", ()), ("no-permit-pictures", ("termites",)), ("gold-standard", ()),
]  # fmt: skip


def share_shot(state, scene):
    """Of real next turns, whose Problem does nothing to the shot."""
    shots = 0
    for seed in range(SAMPLES):
        game = Game(replace(state, seed=str(seed), problem_deck=("sound-is-sulking",)))
        game = settled(game.play(0, EndTurn()).game)
        slots = [m.slot for m in game.legal_moves(game.state.active) if isinstance(m, Shoot)]
        shots += any(game.state.storyboard[slot].scene == scene for slot in slots)
    return shots / SAMPLES


@pytest.mark.parametrize(("company", "problems"), IN_PLAY)
def test_a_stated_chance_matches_sampling(company, problems):
    compared = 0
    for seed in range(40):
        draw = Random(seed)
        play = position(
            " ".join(draw.choices(FACES, k=4)),
            expansion=False,
            company=company,
            problems=(None, *problems, None, None)[:3],
            budget=draw.choice((4, 5, 12)),
            schedule=draw.choice((2, 8)),
        )
        slot = seed % 3
        for plan in plans(play.game.view(), slot, 1):
            if plan.odds and plan.odds.pattern and not plan.later:
                scene, chance = play.storyboard[slot].scene, float(plan.odds.shot)
                seen = share_shot(play.play(*map(notation, plan.moves)).game.state, scene)
                assert abs(seen - chance) <= 4 * sqrt(chance * (1 - chance) / SAMPLES), seed
                compared += 0 < chance < 1
        if compared == 2:
            break
    assert compared == 2


def test_the_spare_die_is_followed_both_ways():
    bet = do("gamble", faces=["art", "sound"], then=[lose(schedule=1)])
    (plan,) = plans(
        ready("camera actor", schedule=2, triggers=[when("turn_end", bet)]).game.view(), 1
    )
    assert plan.odds.shot == Fraction(4, 6) * (1 - Fraction(4, 6) ** 4)


def test_a_scene_that_will_be_too_dear_has_no_chance_and_says_why():
    (plan,) = plans(ready("camera actor", budget=2).game.view(), 0)
    assert (plan.odds.shot, plan.odds.pattern) == (0, 1 - Fraction(4, 6) ** 4)
    assert "Paying $4 would empty the Budget" in plan.odds.obstacle


def test_a_problem_space_has_no_chance_once_the_next_problem_fills_the_queue():
    play = table(
        "art",
        floor=(),
        tiles=(Tile("problem", "A1", 0),),
        storyboard=takes("duo"),
        problems=("snag0", "snag1", None),
    )
    (plan,) = plans(play.game.view(), 0)
    assert (plan.odds.shot, "no room" in plan.odds.obstacle) == (0, True)
