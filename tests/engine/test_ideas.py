"""Meetings, the To Do list and the discard pile."""

import pytest

from tests.engine.table import content, do, rule, table

ROLES = ("director", "editor", "star", "extra", "runner", "driver")
DUDS = content(ideas={f"idea{n}": {"effects": [do("cut_scene")]} for n in (0, 3, 18)})


def pitched(players=2, **fields):
    play = table("art art art", roles=ROLES[:players], **fields).play("act meeting art")
    if players > 3:
        play.choose("234")
    while play.decision.kind == "pitch":
        play.play(play.moves[0])
    return play


@pytest.mark.parametrize(
    ("players", "ideas"),
    [(1, (0, 18, 19)), (2, (0, 3, 18)), (3, (0, 3, 6)), (4, (3, 6, 9)), (6, (3, 6, 9))],
)
def test_three_ideas_are_pitched_at_any_player_count(players, ideas):
    assert pitched(players).keys == [f"idea{n}" for n in ideas]


def test_pitches_stay_secret_until_all_are_in():
    play = table("art").play("act meeting art").play("pitch idea4", seat=1)
    assert play.game.deciders == (0,)
    assert "idea4" not in repr((play.game.view(0), play.game.view(), play.events)).lower()
    assert play.game.view(1).pitched == "idea4"


def test_one_is_played_one_saved_one_discarded_and_the_pitchers_draw():
    play = pitched().choose("idea3", "idea18")
    assert (play.quality, play.todo, play.idea_discard) == (6, ("idea18", None), ("idea0", "idea3"))
    assert play.hands == (("idea1", "idea2", "idea19"), ("idea4", "idea5", "idea20"))
    assert play.play("act todo art art").quality == 7
    assert (play.todo, play.idea_discard[0]) == ((None, None), "idea18")


def test_saving_is_optional_and_a_replaced_idea_is_discarded():
    assert pitched().choose("idea3", "-").todo == (None, None)
    play = pitched(todo=("idea9", "idea10")).choose("idea3", "idea0", "idea10")
    assert play.todo == ("idea9", "idea0") and "idea10" in play.idea_discard


def test_if_no_pitch_can_be_played_none_is():
    play = pitched(cards=DUDS)
    assert play.keys == ["idea0", "idea3", "idea18", "-"]


def test_rules_that_change_meetings():
    assert pitched(rules=[rule("blind_pitches")]).keys == ["idea18", "idea19", "idea20"]
    assert pitched(rules=[rule("two_plays")]).choose("idea0", "idea3", "-").quality == 7
    assert pitched(rules=[rule("no_saving")]).choose("idea0").decision is None
    assert pitched(rules=[rule("hand_size", count=4)]).choose("idea0", "-").hand_sizes == (4, 4)


def test_a_meeting_called_in_a_meeting_follows_it():
    cards = content(ideas={"idea0": {"effects": [do("meeting")]}})
    play = pitched(cards=cards).choose("idea0", "-")
    assert (play.decision.kind, play.hand_sizes) == ("pitch", (3, 3))


def test_an_empty_deck_is_remade_from_the_discards():
    play = table("art", idea_deck=(), idea_discard=("idea9",)).play("act refresh.1 art")
    play.choose("idea0")
    assert {play.hands[0][2], *play.idea_deck} == {"idea0", "idea9"}


def test_only_the_editor_sees_the_top_five_discards():
    pile = tuple(f"idea{n}" for n in range(9, 16))
    game = table(idea_discard=pile).game
    assert [game.view(seat).discard_top for seat in (None, 0, 1)] == [(), (), pile[:5]]


def test_playback_returns_its_card_to_the_top():
    pile = tuple(f"idea{n}" for n in range(9, 16))
    play = table("art", roles=("editor",), idea_discard=pile).play("act playback art")
    assert play.keys == list(pile[:5])
    assert (play.choose("idea11").quality, play.idea_discard[:2]) == (6, ("idea11", "idea9"))


def test_a_replayed_card_cannot_replay_itself():
    cards = content(ideas={"idea9": {"effects": [do("play_idea", source="discard")]}})
    play = table("art", cards=cards, roles=("editor",), idea_discard=("idea9", "idea10"))
    assert play.play("act playback art").choose("idea9").keys == ["idea10"]


def test_a_saved_idea_is_judged_as_if_already_off_the_list():
    alone = do("if", of="todo", at_most=0, then=[do("gain", budget=1)])
    play = table(
        "art art", cards=content(ideas={"idea9": {"effects": [alone]}}), todo=("idea9", None)
    )
    assert play.play("act todo art art").budget == 11


def test_cards_that_ask_after_each_other_come_to_an_answer():
    borrow = do("choose", options=[{"effects": [do("borrow_action", whose="own")]}] * 2)
    cards = content(ideas={key: {"effects": [borrow]} for key in ("idea9", "idea10")})
    play = table("actor", cards=cards, roles=("star",), todo=("idea9", "idea10"))
    assert play.play("act power actor").keys == ["idea9", "idea10"]


def test_whether_an_idea_can_be_played_depends_on_the_dice_left_after_paying():
    cards = content(ideas={"idea9": {"effects": [do("reroll_dice", faces=["art"])]}})
    play = table("art light", cards=cards, todo=("idea9", None))
    assert play.starting("act todo") == ["act todo light"]


def test_a_price_is_counted_before_the_cost_of_what_follows():
    effects = [do("pay", budget=2), do("arrange", mode="build", cost=1)]
    position = {"cards": content(ideas={"idea9": {"effects": effects}}), "todo": ("idea9", None)}
    assert table("art art", budget=4, **position).starting("act todo") == ["act todo art art"]
    assert not table("art art", budget=3, **position).starting("act todo")


def test_a_pitch_is_made_up_for_only_when_the_meeting_ends():
    cards = content(ideas={"idea0": {"effects": [do("redraw")]}})
    assert pitched(cards=cards).choose("idea0", "idea1").hand_sizes == (2, 2)
