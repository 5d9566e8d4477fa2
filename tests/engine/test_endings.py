"""Scoring the Script, genres, and the ways to win and lose."""

import pytest

from engine import Game, Setup
from engine.content.scripts import ScriptTop
from engine.rules.scoring import times_scored
from engine.state import Take
from engine.terms import MOODS
from tests.engine.table import (
    B_MOVIE,
    SHOT,
    content,
    do,
    film,
    gain,
    ready,
    rule,
    table,
    takes,
    when,
)

MOOD = {mood[0]: mood for mood in MOODS}
PLAIN = film(*(f"sentimental{n}" for n in range(5)))


def half(form, moods, points):
    return {"form": form, "moods": [MOOD[letter] for letter in moods], "points": points}


def scored(top, bottom, **fields):
    cards = content(tops={"top0": top}, bottoms={"end0": bottom})
    return table(cards=cards, **{"editing": PLAIN, **fields}).play("end")


@pytest.mark.parametrize(
    ("form", "moods", "cut", "times"),
    [
        ("each", "c", "ctcvc", 3),
        ("each_or", "ct", "ctvvt", 3),
        ("every_two", "c", "cctcv", 1),
        ("every_two", "c", "ccccc", 2),
        ("each_and", "ct", "ccctv", 1),
        ("each_and", "ct", "ctctc", 2),
        ("last_two", "c", "ccccc", 2),
        ("last_two", "c", "ccctc", 1),
        ("in_a_row", "v", "vvvtv", 2),
        ("between", "c", "ccccc", 3),
        ("between", "c", "ctttc", 0),
        ("adjacent", "ct", "ctcvt", 2),
    ],
)
def test_each_scoring_form(form, moods, cut, times):
    card = ScriptTop(id="top", title="Top", **half(form, moods, 1))
    assert times_scored(card, tuple(MOOD[letter] for letter in cut)) == times


def test_lethal_heartache():
    cut = film("sentimental0", "tragic0", "comedic0", "tragic1", "violent0")
    play = scored(half("each", "s", -1), half("adjacent", "tc", 2), editing=cut)
    assert (play.outcome.points, play.quality) == ((-1, 4), 8)


def test_both_halves_are_summed_before_the_marker_moves():
    assert scored(half("each", "s", -2), half("each", "s", 2)).quality == 5


@pytest.mark.parametrize(("times", "quality"), [(2, 15), (0, 5), (-1, 0)])
def test_script_weight(times, quality):
    rules = [rule("script_weight", times=times)]
    assert scored(half("each", "s", 1), half("each", "c", 1), rules=rules).quality == quality


@pytest.mark.parametrize(
    ("quality", "fields", "cause"),
    [
        (0, {}, "low"),
        (1, {}, "mediocre"),
        (10, {}, "mediocre"),
        (11, {}, "high"),
        (8, {"quality_to_win": 8}, "high"),
        (11, {"quality_to_win": 13}, "mediocre"),
        (0, {"quality_to_win": 13}, "low"),
        (0, {"rules": [rule("high_only")]}, "company"),
        (11, {"rules": [rule("high_only")]}, "high"),
        (11, {"rules": [rule("low_only")]}, "company"),
        (0, {"rules": [rule("low_only")]}, "low"),
        (11, {"rules": [rule("goal", of="moods", at_least=2)]}, "company"),
        (11, {"rules": [rule("goal", of="moods", at_most=1)]}, "high"),
    ],
)
def test_the_verdict(quality, fields, cause):
    outcome = table(editing=PLAIN, quality=quality, **fields).play("end").outcome
    assert (outcome.cause, outcome.won, outcome.wrapped) == (cause, cause in ("low", "high"), True)


def test_a_two_colour_scene_is_settled_once_with_the_winning_choice_first():
    cut = (*PLAIN[:4], Take("mixed"))
    play = scored(half("each", "c", -5), half("each", "t", 1), editing=cut)
    assert play.keys == ["ssssc", "sssst"]
    assert (play.choose("ssssc").outcome.cause, play.editing[4].mood) == ("low", "comedic")


def test_in_play_a_two_colour_scene_is_chosen_anew_each_time():
    count = gain(budget=1, per={"of": "scenes", "mood": "tragic"})
    play = table(editing=film("mixed", "tragic1")).run(count, count).choose("tragic", "comedic")
    assert play.budget == 13


@pytest.mark.parametrize(
    ("tokens", "cause"),
    [
        (["western western", "western western"], "high"),
        (["western western", "western western", "western crime"], "high"),
        (["western western", "western"], "genre"),
        (["western western", "western western", "fantasy"], "genre"),
    ],
)
def test_four_western_tokens_and_no_fantasy(tokens, cause):
    marked = [Take(f"sentimental{n}", tuple(each.split())) for n, each in enumerate(tokens)]
    play = table(cards=B_MOVIE, editing=(*marked, *PLAIN[len(marked) :]), quality=11)
    assert play.outcome is None
    assert play.play("end").outcome.cause == cause


def _genre_scene(*genres):
    return {"moods": ["tragic"], "pattern": ["art art"], "picture": ["🎬"], "genres": genres}


GENRES = content(
    expansion=True,
    scenes={
        "heist": _genre_scene("western", "crime"),
        **{f"open{n}": _genre_scene("any", "western") for n in range(30)},
    },
)
FIVE_WESTERNS = film(
    *(Take(f"comedic{n}", ("western",) * size) for n, size in ((1, 2), (2, 2), (3, 1)))
)
TURN_UP = do("discard_scene", which="top")


@pytest.mark.parametrize("seed", range(12))
def test_the_expansion_is_set_up_with_no_any_genre_showing(seed):
    state = Game.start(GENRES, Setup(roles=(None,)), seed).game.state
    assert not any(take.scene.startswith("open") for take in state.storyboard)
    assert (len(state.scene_deck), len(state.equipment), len(state.script)) == (22, 3, 3)


def test_symbols_bring_tokens_while_the_supply_lasts():
    play = table(cards=GENRES, scene_deck=("heist",))
    assert play.run(TURN_UP).storyboard[0] == Take("heist", ("western", "crime"))
    assert play.run(TURN_UP, TURN_UP).storyboard[0] == Take("heist", ("western", "crime"))
    bare = table(cards=GENRES, scene_deck=("heist",), rules=[rule("no_symbols")])
    assert bare.run(TURN_UP).storyboard[0] == Take("heist")
    six = (*FIVE_WESTERNS[:4], Take("duo", ("western",)))
    play = table(cards=GENRES, scene_deck=("heist",), editing=six)
    assert play.run(TURN_UP).storyboard[0].tokens == ("crime",)


def test_fixed_symbols_are_placed_before_any_genre_is_chosen():
    play = table(cards=GENRES, scene_deck=("open0",), editing=FIVE_WESTERNS).run(TURN_UP)
    assert play.keys == ["horror", "crime", "scifi", "fantasy"]
    assert play.choose("crime").storyboard[0].tokens == ("western", "crime")


def test_the_zombie_in_a_cowboy_hat_keeps_its_tokens_and_pays_its_bonus():
    zombie = Take("prize", ("horror", "western"))
    play = ready(cards=B_MOVIE, storyboard=takes("duo", zombie, "mixed"))
    assert (play.play(f"shoot middle {SHOT}").film, play.dials) == ((zombie,), (8, 8, 7))


def test_tokens_are_added_changed_moved_and_removed():
    board = takes(Take("duo", ("crime", "crime")), "mixed", Take("prize", ("horror",)))

    def edit(how, **fields):
        play = table(cards=B_MOVIE, storyboard=board, editing=film("tragic1"))
        return play.run(do("tokens", how=how, **fields))

    def tokens(play):
        return [" ".join(take.tokens) for take in play.storyboard]

    assert edit("add").keys == ["mixed", "prize"]
    assert edit("add", where="anywhere").keys == ["mixed", "prize", "tragic1"]
    assert edit("add", where="editing", genre="scifi").film[0].tokens == ("scifi",)
    assert tokens(edit("add").choose("prize", "horror"))[2] == "horror horror"
    assert "horror>horror" not in edit("change").choose("prize").keys
    assert tokens(edit("change", genre="scifi").choose("duo"))[0] == "crime scifi"
    assert tokens(edit("remove", genre="crime")) == ["crime", "", "horror"]
    assert tokens(edit("move", genre="horror")) == ["crime crime", "horror", ""]


def test_remove_storyboard_discards_in_any_order_unless_a_slot_is_blocked():
    clear = do("discard_scene", which="all")
    play = table().run(clear).choose("312")
    assert play.storyboard == takes("dramatic2", "dramatic1", "dramatic0")
    assert play.scene_deck[-3:] == ("violent0", "comedic0", "tragic0")
    assert table(rules=[rule("block_slot", slot="bottom")]).run(clear).decision is None


def test_equipment_is_spent_when_taken():
    play = table("art art", cards=B_MOVIE, equipment=("kit0",)).play("act kit0 art")
    assert (play.budget, play.equipment, play.spent_equipment) == (12, (), ("kit0",))
    assert not play.play("end").starting("act kit0")


def test_new_sides_spends_its_dice_and_then_shows_any_of_three_stacks():
    play = table("art", cards=B_MOVIE, roles=("star",)).play("act sides art")
    assert (play.pool, play.shown, play.keys) == ((), (), ["top0", "mid0", "end0"])
    assert play.choose("mid0", "mid3").script == ("top0", "mid3", "end0")


def test_what_lasts_this_turn_is_over_before_scoring():
    double = do("lasting", until="turn_end", rules=[rule("low_only")])
    play = table(editing=PLAIN, quality=10, triggers=[when("game_end", gain(quality=1))])
    assert play.run(double).play("end").outcome.cause == "high"


def test_equipment_spent_this_turn_cannot_be_got_back():
    play = table("art", cards=B_MOVIE, equipment=("kit0",)).play("act kit0 art")
    assert play.run(do("equipment", how="restore")).equipment == ()
    assert play.play("end").run(do("equipment", how="restore")).equipment == ("kit0",)
