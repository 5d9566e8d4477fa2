"""What a plan is said to come to is what playing it comes to."""

import pytest

from engine import parse_move
from engine.events import net_shifts
from engine.planner import forecast, plans
from tests.engine.table import SHOT, do, gain, lose, ready, takes, when


def told(play, slot=1):
    view = play.game.view()
    return forecast(view, plans(view, slot)[0])


def test_a_shot_counts_its_slot_its_bonus_and_the_cards_in_play():
    play = ready(
        storyboard=takes("prize", "tragic0", "violent0"), triggers=[when("shoot", gain(budget=1))]
    )
    happened = net_shifts(play.game.play(0, parse_move(f"shoot top {SHOT}")).events)

    assert told(play, 0) == (happened, True)
    assert happened == {"budget": -4 + 1 + 1, "schedule": 1, "quality": 2}


def test_a_set_up_counts_the_end_of_the_turn():
    play = ready("camera actor", triggers=[when("turn_end", lose(budget=2))])
    assert told(play) == ({"budget": -2, "schedule": -1}, True)


@pytest.mark.parametrize(
    "effect",
    [
        do("gamble", faces=["actor"], then=[lose(budget=1)]),
        do("choose", options=[{"effects": [gain(budget=1)]}, {"effects": [gain(quality=1)]}]),
    ],
)
def test_a_roll_or_a_choice_makes_it_uncertain(effect):
    assert not told(ready(triggers=[when("shoot", effect)])).is_certain
