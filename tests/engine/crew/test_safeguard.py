"""No advice walks into a loss that is certain and avoidable.

TEST_TIMES=10 tries ten times as many positions.
"""

import os
from collections import Counter
from dataclasses import replace
from itertools import count

import pytest

from engine import notation
from engine.crew import advise
from engine.moves import Pitch
from engine.simulation.novice import novice_moves
from engine.state import Tile
from tests.engine.built_in import position
from tests.engine.crew.brinks import brink, is_at_stake, is_lucky
from tests.engine.crew.test_advice import FOUR, QUIET, STILL, advice, finish_turn
from tests.engine.table import content, dice, do, film, gain, lose, ready, table, when

TIMES = int(os.environ.get("TEST_TIMES", "1"))
CASES = {"a question": 6, "three Scenes": 8, "the last Scene": 12, "five Scenes": 8}
FIVE = film(*(f"comedic{number}" for number in range(5)))


def kind_of(state):
    scenes = {3: "three Scenes", 4: "the last Scene", 5: "five Scenes"}
    return "a question" if state.decision else scenes[len(state.film)]


def follow_advice(game):
    """The game after this turn, the moves that were made, and whether luck had a say."""
    turn, made, had_luck = game.state.turn, [], False
    while not game.outcome and (game.state.turn == turn or game.state.decision):
        seat = game.deciders[0]
        for move in advise(game.view(seat)).moves:
            game, events = game.play(seat, move)
            made.append(notation(move))
            had_luck |= is_lucky(events)
    return game, made, had_luck


def test_a_game_that_can_be_saved_for_sure_is_not_thrown_away():
    wanted, gambled = Counter({kind: each * TIMES for kind, each in CASES.items()}), 0
    for seed in count():
        assert seed < 600 * TIMES, f"too few cases were found: {+wanted} short"
        game = brink(seed)
        if not game.outcome and wanted[kind := kind_of(game.state)] and is_at_stake(game):
            wanted[kind] -= 1
            end, made, had_luck = follow_advice(game)
            if end.outcome and not end.outcome.won:
                assert had_luck, (seed, made)
                gambled += 1
        if not +wanted:
            break
    assert gambled <= sum(CASES.values()) * TIMES // 10


def test_it_resolves_the_minibar_before_it_wraps():
    problems = ("hotel-minibar", None, None)
    play = position("art light", expansion=False, scenes=5, budget=1, quality=17, problems=problems)
    assert [move.verb for move in finish_turn(play)] == ["act", "end"]
    assert play.game.outcome.won


def test_it_buys_time_on_the_last_day():
    play = table("art light", schedule=1)
    finish_turn(play)
    assert (play.turn, play.game.outcome) == (2, None)


def test_it_minds_what_the_next_roll_costs():
    bill = {"hint": "money", "triggers": [when("roll", lose(budget=1))]}
    cards = content(problems={"bill": bill})
    play = table("art light", cards=cards, problems=("bill", None, None), budget=1, rules=QUIET)
    finish_turn(play)
    assert (play.turn, play.game.outcome) == (2, None)


@pytest.mark.parametrize(
    ("counted", "fields"),
    [
        ("unused_dice", {"floor": ("A1", "B1")}),
        ("pieces", {"tiles": (Tile("wild", "D1", 0),)}),
        ("locked_dice", {"dice": dice("locked", "C3=art")}),
    ],
)
def test_it_makes_the_free_moves_that_dodge_a_fatal_count(counted, fields):
    fine = [when("turn_end", lose(budget=1, per={"of": counted}))]
    play = table(
        "art light", editing=FIVE, quality=13, budget=1, rules=STILL, triggers=fine, **fields
    )
    finish_turn(play)
    assert play.game.outcome.won


@pytest.mark.parametrize("who", ["everyone", "next"])
def test_an_answer_leaves_enough_for_the_end_of_the_turn(who):
    either = do("choose", options=[{"effects": [lose(budget=1)]}, {"effects": [lose(quality=3)]}])
    fee = [when("turn_end", lose(budget=2))]
    play = table(editing=FIVE, quality=15, budget=3, triggers=fee, quality_to_win=9)
    finish_turn(play.run(do("players", who=who, effects=[either])))
    assert play.game.outcome.won


@pytest.mark.parametrize("seat", [0, 1])
def test_it_pitches_and_plays_the_idea_that_saves_the_day(seat):
    ideas = {
        "day": {"effects": [gain(schedule=1), lose(budget=7, quality=5)]},
        "cash": {"effects": [gain(budget=6, quality=4)]},
    }
    hands = [("idea1", "idea2", "idea3")]
    hands.insert(seat, ("cash", "day", "idea0"))
    play = table("art", cards=content(ideas=ideas), hands=tuple(hands), schedule=1)
    play.play("act meeting art")
    assert advise(play.game.view(seat)).moves == (Pitch("day"),)
    finish_turn(play)
    assert (play.turn, play.game.outcome) == (2, None)


def test_with_nothing_sure_it_takes_a_chance():
    play = table("art", editing=FIVE, quality=10)
    assert notation(advice(play).moves[0]) == "act meeting art"


def ending_at_once(**extra):
    cards = content(**extra)
    return replace(cards, board=cards.board.model_copy(update={"ends_at_once": True}))


@pytest.mark.parametrize("schedule", [1, 6])
def test_it_takes_a_win_that_ends_the_game_at_once(schedule):
    play = ready(cards=ending_at_once(), editing=FOUR, quality=12, schedule=schedule)
    assert [move.verb for move in finish_turn(play)] == ["shoot"]
    assert play.game.outcome.won


@pytest.mark.parametrize("schedule", [1, 6])
def test_it_mends_the_film_before_a_shot_that_ends_the_game(schedule):
    cards = ending_at_once(
        actions={"polish": {"need": "sound", "effects": [gain(quality=2)], "group": "genre"}}
    )
    pool = "camera actor light sound"
    play = ready(pool, cards=cards, editing=FOUR, quality=9, schedule=schedule, rules=STILL)
    assert [move.verb for move in finish_turn(play)] == ["act", "shoot"]
    assert play.game.outcome.won


def test_it_buys_time_rather_than_shoot_a_last_scene_that_loses():
    play = ready(cards=ending_at_once(), editing=FOUR, quality=6, schedule=1)
    finish_turn(play)
    assert (play.turn, play.game.outcome) == (2, None)


def test_it_answers_for_a_win_once_the_last_scene_is_shot():
    either = do("choose", options=[{"effects": [gain(budget=9)]}, {"effects": [gain(quality=1)]}])
    play = ready(cards=ending_at_once(), editing=FOUR, quality=10, triggers=[when("shoot", either)])
    finish_turn(play.play("shoot middle A1=camera B1=actor A2=light"))
    assert play.game.outcome.won


@pytest.mark.parametrize(("quality", "shoots"), [(6, False), (12, True)])
@pytest.mark.parametrize("schedule", [1, 6])
def test_the_novice_heeds_the_warning_on_a_shot_that_ends_the_game(schedule, quality, shoots):
    play = ready(cards=ending_at_once(), editing=FOUR, quality=quality, schedule=schedule)
    assert (novice_moves(play.game.view(0))[-1].verb == "shoot") == shoots


@pytest.mark.parametrize("turn", range(1, 9, 2))
def test_a_loss_that_is_only_a_risk_does_not_cost_the_set_up(turn):
    cloud = do("gamble", faces=["art", "light", "sound"], then=[lose(schedule=1)])
    play = ready(
        "camera actor",
        editing=FOUR,
        quality=12,
        schedule=2,
        turn=turn,
        rules=STILL,
        triggers=[when("turn_end", cloud)],
    )
    assert [move.verb for move in advice(play).moves] == ["place", "place", "end"]


def test_a_likely_win_is_not_put_off_for_another_turn():
    shuffle = when("shoot", do("re_edit", how="shuffle"), lose(quality=1))
    play = ready(editing=FOUR, quality=14, schedule=3, triggers=[shuffle])
    assert "shoot" in [move.verb for move in advise(play.game.view(0)).moves]
