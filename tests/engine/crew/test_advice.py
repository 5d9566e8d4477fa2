"""The crew's choices on tables made by hand."""

import pytest

from engine.crew import advise
from engine.crew.reasons import what_it_brings
from engine.moves import EndTurn, Pitch, Reroll, Shoot, notation
from engine.planner.routes import start
from engine.state import Take
from tests.engine.table import (
    B_MOVIE,
    content,
    dice,
    do,
    film,
    gain,
    lose,
    ready,
    rule,
    table,
    takes,
    when,
)

QUIET = [rule("block_action", action=group) for group in ("meeting", "role")]
STILL = [*QUIET, *(rule("block_action", action=group) for group in ("intern", "build", "refresh"))]
FOUR = film("comedic1", "comedic2", "comedic3", "comedic4")


def advice(play, aim="auto"):
    return advise(play.game.view(play.seat), aim)


def finish_turn(play, aim="auto"):
    turn, made = play.turn, []
    while play.turn == turn and not play.game.outcome:
        for move in advice(play, aim).moves:
            made.append(move)
            play.play(notation(move))
    return made


def test_it_takes_a_win_that_is_there():
    play = ready(editing=FOUR, quality=9, storyboard=takes("tragic0", "prize", "violent0"))
    assert "Prize" in advice(play).why
    assert [move.verb for move in finish_turn(play)] == ["shoot", "end"]
    assert play.game.outcome.won


def test_it_does_not_finish_a_film_that_would_lose():
    play = ready(editing=FOUR, quality=8)
    assert not any(isinstance(move, Shoot) for move in finish_turn(play))


def test_it_aims_low_when_that_is_nearer():
    play = ready(editing=FOUR, quality=1)
    finish_turn(play)
    assert play.game.outcome.cause == "low"


@pytest.mark.parametrize(("aim", "scene"), [("high", "prize"), ("low", "violent0")])
def test_it_follows_the_aim_it_is_given(aim, scene):
    play = ready(storyboard=takes("tragic0", "prize", "violent0"), budget=14, rules=QUIET)
    finish_turn(play, aim)
    assert [take.scene for take in play.game.state.film] == [scene]


def test_it_picks_the_scene_that_the_script_pays_for():
    cards = content(tops={"top0": {"form": "each", "moods": ["tragic"], "points": 3}})
    play = ready(
        cards=cards, editing=FOUR, quality=8, storyboard=takes("tragic0", "comedic0", "violent0")
    )
    finish_turn(play)
    assert play.game.outcome.won


def test_it_picks_the_scene_with_the_genre_it_needs():
    western = ("western", "western")
    shot = film(Take("comedic1", western), "comedic2", "comedic3", "comedic4")
    row = takes("tragic0", Take("comedic0", ("fantasy",)), Take("violent0", western))
    play = ready(cards=B_MOVIE, editing=shot, quality=13, storyboard=row)
    finish_turn(play)
    assert play.game.outcome.won


def test_it_resolves_the_problem_that_hurts():
    leak = {"hint": "money", "triggers": [when("turn_end", lose(budget=2))]}
    play = table(
        "art art", cards=content(problems={"leak": leak}), problems=("snag0", "leak", None)
    )
    assert notation(advice(play).moves[0]) == "act middle art art"
    assert "Leak" in advice(play).why


def test_it_rerolls_locked_dice_that_are_no_help():
    play = ready("camera", dice=dice("locked", "right=art A2=sound"))
    assert advice(play).moves == (Reroll((("A2", "sound"), ("right", "art"))),)


def test_it_does_not_sit_on_a_full_pattern_that_cannot_be_shot():
    locked = dice("locked", "A1=camera B1=actor A2=light")
    play = ready("", dice=locked, aside=3, budget=1)
    assert advice(play).moves[0].verb == "reroll"


def test_it_rerolls_a_locked_die_that_an_unused_one_can_replace():
    play = ready("actor sound", dice=dice("locked", "A1=camera B1=actor"), rules=STILL)
    assert advice(play).moves == (Reroll((("B1", "actor"),)),)


@pytest.mark.parametrize(("schedule", "verb"), [(1, "reroll"), (6, "end")])
def test_it_gambles_with_good_dice_only_on_the_last_day(schedule, verb):
    locked = dice("locked", "A1=camera B1=actor")
    play = ready("sound", dice=locked, editing=FOUR, quality=12, schedule=schedule, rules=STILL)
    assert advice(play).moves[-1].verb == verb


def test_it_locks_in_no_dice_for_a_scene_that_it_cannot_afford():
    assert advice(ready("camera actor", budget=2, rules=STILL)).moves == (EndTurn(),)


@pytest.mark.parametrize(("shuffled", "verb"), [(False, "act"), (True, "end")])
def test_it_does_not_rewrite_a_script_that_is_about_to_be_shuffled(shuffled, verb):
    cards = content(
        actions={"pen": {"need": "sound", "effects": [do("rewrite")], "group": "genre"}},
        tops={"top0": {"form": "each", "moods": ["comedic"], "points": -1}},
    )
    fan = [when("turn_end", do("rewrite", part="all", how="shuffle"))] * shuffled
    play = ready("sound", cards=cards, editing=FOUR, quality=12, rules=STILL, triggers=fan)
    assert advice(play).moves[0].verb == verb


def test_a_hint_names_what_an_answer_brings():
    before = table().game.state
    after = table(budget=13, quality=7).game.state
    assert what_it_brings(before, start(after)).startswith("It brings in $3 and takes Quality")


def test_a_hint_does_not_promise_what_the_crew_only_imagined():
    before = table().game.state
    after = table(budget=13, draws=before.draws + 1).game.state
    assert what_it_brings(before, start(after)) == "With luck, it brings in $3."


def test_a_hint_says_that_an_errand_leaves_the_shot():
    leak = {"hint": "money", "triggers": [when("turn_end", lose(budget=3))]}
    cards = content(problems={"leak": leak})
    pool = "camera actor light art art"
    play = ready(pool, cards=cards, problems=("leak", None, None), rules=STILL, budget=18)
    assert "Leak will cost more" in advice(play).why
    assert "still leaves the dice to shoot" in advice(play).why


def test_a_hint_to_wrap_names_the_card_that_could_still_spoil_the_film():
    five = film(*(f"comedic{number}" for number in range(5)))
    shuffle = [when("game_end", do("re_edit", how="shift"))]
    assert advice(table(editing=five, quality=13)).why.endswith("as it stands.")
    assert "unless Idea0" in advice(table(editing=five, quality=13, triggers=shuffle)).why


def test_it_locks_in_what_it_can_and_ends_the_turn():
    moves = advice(ready("camera actor", rules=QUIET, budget=18, schedule=10), "low").moves
    assert [notation(move) for move in moves] == ["place A1 camera", "place B1 actor", "end"]
    assert advice(table()).moves == (EndTurn(),)


def test_it_pitches_the_idea_that_helps():
    ideas = {"cash": {"effects": [gain(budget=4)]}, "bill": {"effects": [lose(budget=2)]}}
    hands = (("bill", "cash", "idea0"), ("idea1", "idea2", "idea3"))
    play = table("art", cards=content(ideas=ideas), hands=hands, budget=6)
    play.play("act meeting art")
    assert advise(play.game.view(0)).moves == (Pitch("cash"),)


def test_it_turns_dice_for_a_shot_when_another_card_lets_it():
    play = ready("camera art art", editing=FOUR, quality=12)
    play.run(do("turn_dice", count=2))
    finish_turn(play)
    assert play.game.outcome.won


def test_a_seat_that_is_not_deciding_gets_no_advice():
    with pytest.raises(ValueError, match="not waiting"):
        advise(table().game.view(1))


def test_it_does_not_finish_a_film_that_the_last_shot_would_spoil():
    spoilt = [when("shoot", do("tokens", how="remove", where="editing"))]
    western = ("western", "western")
    shot = film(Take("comedic1", western), Take("comedic2", western), "comedic3", "comedic4")
    play = ready(cards=B_MOVIE, editing=shot, quality=13, triggers=spoilt)
    assert not any(isinstance(move, Shoot) for move in finish_turn(play))


def test_it_takes_an_action_that_pays_only_with_a_shot():
    cue = do("lasting", until="turn_end", triggers=[when("shoot", gain(quality=2))])
    cards = content(actions={"cue": {"need": "sound", "effects": [cue], "group": "intern"}})
    play = ready("camera actor light sound", cards=cards, rules=QUIET, quality=6, budget=16)
    assert [move.verb for move in finish_turn(play, "high")] == ["act", "shoot", "end"]
    assert play.quality >= 7
