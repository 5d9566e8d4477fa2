"""Previews, warnings and undo tell a seat nothing that it could not work out."""

import pytest

from engine import Game, IllegalMove, parse_move
from engine.foresight import Foresight, is_final
from engine.state import Tile
from tests.engine.table import (
    B_MOVIE,
    SHOT,
    content,
    dice,
    do,
    film,
    gain,
    lose,
    ready,
    table,
    takes,
    when,
)

FOUR = film(*(f"sentimental{n}" for n in range(4)))
FIVE = film(*(f"sentimental{n}" for n in range(5)))


def either(*effects):
    return do("choose", options=[{"effects": [effect]} for effect in effects])


@pytest.mark.parametrize(
    ("moves", "final"),
    [
        (["place A1 camera"], False), (["act compromise actor light"], False),
        (["act left actor light"], False), (["discard wild 1"], False),
        (["act refresh.1 actor"], False), (["act refresh.1 actor", "choose idea0"], True),
        (["reroll right=art"], True), (["end"], True), (["act meeting actor"], True),
        ([f"shoot top {SHOT}"], True), (["act intern actor", "choose light>vfx"], True),
        (["act design actor light", "put plank D4 0"], False),
        (["act design actor light", "put plank D4 0", "done"], True),
    ],
)  # fmt: skip
def test_a_move_is_final_once_it_shows_something(moves, final):
    play = ready(
        problems=("snag0", None, None),
        dice=dice("locked", "right=art"),
        tiles=(Tile("wild", "D1", 0),),
    )
    sequence = list(map(parse_move, moves))
    preview = Foresight(play.game.view(0)).preview(sequence)
    after, events = play.play(*moves[:-1]).game.play(0, sequence[-1])
    assert is_final(after, 0, sequence[-1], events) == preview.final == final
    assert not any(event.reveals for event in preview.events)


def test_a_preview_stops_short_of_the_next_scene():
    foresight = Foresight(ready().game.view(0))
    view = foresight.preview([parse_move(f"shoot top {SHOT}")]).view
    assert (view.budget, view.storyboard[0], view.moves) == (6, None, ())
    with pytest.raises(IllegalMove):
        foresight.preview([parse_move(f"shoot top {SHOT}"), parse_move("end")])


def test_playback_is_asked_about_even_with_one_answer():
    cards = content(ideas={"idea10": {"effects": [do("cut_scene")]}})
    play = table("art", cards=cards, roles=("editor", "star"), idea_discard=("idea9", "idea10"))
    assert play.play("act playback art").keys == ["idea9"]
    assert play.game.view(1).decision.options == ()
    assert Game.imagine(play.game.view(1)).legal_moves(0)


def test_ending_the_last_day_warns():
    assert table(schedule=2).warning("end") is None
    assert table(schedule=1).warning("end") == "This will shut down production: out of time."


def test_a_warning_sees_past_questions_that_cannot_save_the_game():
    idle = when("turn_end", either(gain(budget=1), gain(quality=1)))
    play = table(schedule=1, triggers=[idle])
    assert "will shut down" in play.warning("end")
    assert play.play("end").warning("choose 1") is None
    play = table(schedule=1, triggers=[when("turn_end", either(gain(budget=1), gain(schedule=1)))])
    assert play.warning("end") is None
    assert "will shut down" in play.play("end").warning("choose 1")


def test_a_large_loss_warns_however_full_the_dials():
    cards = content(ideas={"idea9": {"effects": [lose(budget=10)]}})
    assert "out of money" in table("art art", cards=cards, todo=("idea9", None)).warning(
        "act todo art art"
    )


def test_a_gamble_may_lose():
    bet = when("turn_end", do("gamble", faces=["art"], then=[lose(budget=1)]))
    assert "may shut down" in table(budget=1, triggers=[bet]).warning("end")


def test_a_shot_that_loses_warns_though_it_also_draws_a_problem():
    play = ready(schedule=1, triggers=[when("shoot", do("draw_problem"), lose(schedule=1))])
    assert "will shut down" in play.warning(f"shoot middle {SHOT}")


def test_the_last_turn_warns_of_a_flop_after_what_is_still_to_happen():
    assert "Mediocre, Quality 10" in table(editing=FIVE, quality=10).warning("end")
    rescue = when("turn_end", either(gain(budget=1), gain(quality=1)))
    assert table(editing=FIVE, quality=10, triggers=[rescue]).warning("end") is None


def test_a_fifth_scene_with_the_genre_unmet_warns():
    assert "4 more Western" in ready(cards=B_MOVIE, editing=FOUR).warning(f"shoot top {SHOT}")
    assert ready(editing=FOUR, quality=11).warning(f"shoot top {SHOT}") is None


def test_a_fifth_scene_that_leaves_a_flop_warns_while_it_can_still_wait():
    assert "Mediocre, Quality 10" in ready(editing=FOUR, quality=10).warning(f"shoot middle {SHOT}")
    assert "Mediocre, Quality 10" in ready(editing=FOUR, quality=11).warning(f"shoot bottom {SHOT}")
    assert ready(editing=FOUR, quality=1).warning(f"shoot bottom {SHOT}") is None
    prize = ready(editing=FOUR, quality=10, storyboard=takes("tragic0", "prize", "violent0"))
    assert prize.warning(f"shoot middle {SHOT}") is None


def test_another_players_arranging_can_be_previewed_to_its_end():
    moving = do("players", who="next", effects=[do("arrange", mode="move")])
    play = ready(tiles=(Tile("wild", "D1", 0), Tile("art", "D4", 0))).run(moving)
    preview = Foresight(play.game.view(1)).preview(map(parse_move, ["put wild A4 0", "done"]))
    assert (preview.final, preview.view.arranging) == (True, None)
