"""What moves are said to come to is what playing them comes to."""

import pytest

from engine import parse_move
from engine.events import net_shifts
from engine.planner import Forecaster
from engine.state import Tile
from tests.engine.table import SHOT, do, film, gain, lose, ready, rule, takes, when


def told(play, *moves):
    return Forecaster(play.game.view()).forecast(map(parse_move, moves))


def test_a_shot_counts_its_slot_its_bonus_and_the_cards_in_play():
    play = ready(
        storyboard=takes("prize", "tragic0", "violent0"), triggers=[when("shoot", gain(budget=1))]
    )
    happened = net_shifts(play.game.play(0, parse_move(f"shoot top {SHOT}")).events)
    forecast = told(play, f"shoot top {SHOT}")

    assert (forecast.shifts, forecast.doubts) == (happened, [])
    assert happened == {"budget": -4 + 1 + 1, "schedule": 1, "quality": 2}
    assert forecast.triggered == {"idea0": {"budget": 1}}


def test_the_end_of_a_turn_is_followed_past_a_question_and_not_into_the_next_turn():
    either = do("choose", options=[{"effects": [gain(budget=1)]}, {"effects": [gain(quality=1)]}])
    triggers = [when("turn_end", either, lose(budget=2)), when("roll", lose(budget=5))]
    forecast = told(ready(triggers=triggers), "end")

    assert (forecast.shifts, forecast.doubts) == ({"budget": -2, "schedule": -1}, ["choice"])
    assert forecast.problems == 0


@pytest.mark.parametrize(
    ("effect", "doubt"),
    [
        (do("gamble", faces=["actor"], then=[lose(budget=1)], otherwise=[gain(budget=1)]), "roll"),
        (do("play_idea", source="deck"), "idea"),
        (do("draw_problem"), "problem"),
    ],
)
def test_what_is_hidden_is_a_doubt_and_moves_no_dial(effect, doubt):
    forecast = told(ready(triggers=[when("shoot", effect)]), f"shoot middle {SHOT}")
    assert (forecast.shifts, forecast.doubts) == ({"budget": -3}, [doubt])


def test_a_space_that_draws_a_problem_is_counted():
    piece = Tile("problem", "A1", 0)
    play = ready("art sound", tiles=(piece,), storyboard=takes("tragic0", "duo"))
    forecast = told(play, "shoot middle A1=art B1=sound")
    assert (forecast.problems, forecast.doubts) == (1, ["problem"])


def test_a_gain_that_is_stopped_is_not_counted():
    play = ready(storyboard=takes("tragic0", "prize"), rules=[rule("no_gain", resource="budget")])
    forecast = told(play, f"shoot middle {SHOT}")
    assert forecast.shifts == {"budget": -3, "quality": 2}
    assert [event.text for event in forecast.stopped] == ["Idea0 stops the +$1"]


@pytest.mark.parametrize(("how", "is_known"), [("reverse", True), ("shuffle", False)])
def test_the_result_is_given_only_if_nothing_hidden_bears_on_it(how, is_known):
    five = film(*(f"sentimental{n}" for n in range(5)))
    forecast = told(ready(editing=five, triggers=[when("game_end", do("re_edit", how=how))]), "end")
    assert (forecast.wraps, bool(forecast.ending)) == (True, is_known)


def test_a_step_that_waits_on_an_unanswered_question_does_not_hold_up_the_rest():
    effects = (do("save_idea", source="deck"), lose(budget=2))
    play = ready(todo=("idea9", "idea10"), triggers=[when("turn_end", *effects)])
    assert told(play, "end").shifts == {"budget": -2, "schedule": -1}
