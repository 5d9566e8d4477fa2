"""A card does what it can, costs cannot be dodged, and the fifth Scene closes the film."""

from dataclasses import replace

import pytest

from engine import BadSetup, Game, Setup
from engine.dealing import check_setup
from engine.effects.playable import obstacle, shortfalls
from engine.packs import load_library
from engine.state import Option
from tests.engine.built_in import about_to_shoot, position
from tests.engine.table import dice


def saved(idea, pool="art art", **fields):
    return position(pool, todo=(idea, None), **fields)


def shoot(play):
    play.play(play.starting("shoot middle")[0])
    return play.choose(play.keys[0]) if play.decision else play  # a two-colour Scene


def test_with_the_expansion_the_game_ends_with_the_fifth_shot():
    play = shoot(about_to_shoot(scenes=4, spare="art", problems=("hotel-minibar", None, None)))
    assert play.outcome.wrapped
    assert (play.budget, play.schedule) == (9, 8)


def test_the_fifth_shot_is_resolved_before_the_expansion_ends():
    play = about_to_shoot(scenes=4, schedule=1, problems=("take-ninety-four", None, None))
    assert shoot(play).outcome.cause == "schedule"


def test_in_the_base_game_the_fifth_scenes_turn_is_played_out():
    play = about_to_shoot(expansion=False, scenes=4, problems=("hotel-minibar", None, None))
    assert not shoot(play).outcome
    assert play.play("end").outcome.wrapped
    assert (play.budget, play.schedule) == (8, 8)


def test_an_expansion_game_whose_cards_do_not_end_it_at_once_goes_on_as_it_began():
    play = about_to_shoot(scenes=4)
    board = play.content.board.model_dump(exclude={"ends_at_once"})
    older = replace(play.content, board=type(play.content.board).model_validate(board))
    assert not shoot(play.set(content=older)).outcome


@pytest.mark.parametrize("idea", ["sell-it-as-stock", "found-footage"])
def test_no_scene_is_added_or_removed_after_the_fifth(idea):
    assert saved(idea, expansion=False, scenes=4).starting("act todo-1")
    assert "five Scenes" in saved(idea, expansion=False, scenes=5).refusal("act todo-1 art art")


def test_a_gain_that_a_problem_will_stop_is_known_beforehand_and_told():
    play = saved("sell-it-as-stock", scenes=1, problems=("the-auditor", None, None))
    effects = play.content.ideas["sell-it-as-stock"].effects
    assert shortfalls(play.game.view(), effects) == ["The Auditor stops the +$6."]

    told = play.play("act todo-1 art art").events[-1]
    assert (told.text, told.cause) == ("The Auditor stops the +$6", "sell-it-as-stock")


def test_a_change_carries_its_cause_and_who_chose_it():
    play = position(problem_deck=("whos-paying",), problems=("termites", None, None))
    events = play.play("end").choose("1").events
    (loss,) = (event for event in events if event.shift == ("budget", -1))
    (roll,) = (event for event in events if event.kind == "gamble")
    assert (loss.cause, loss.chooser) == ("whos-paying", 0)
    assert (roll.cause, roll.chooser) == ("termites", None)


def test_any_number_of_dice_includes_none():
    play = position("art light", roles=("assistant-director", None)).play("act look-lively art")
    assert play.keys == ["light", "none"]
    assert play.choose("none").pool == ("light",)
    assert not any(event.reveals for event in play.events)


@pytest.mark.parametrize(
    ("role", "move"),
    [("producer", "act delegate art art"), ("creature-maker", "act visible-zip art")],
)
def test_turning_any_number_or_up_to_two_includes_none(role, move):
    assert "light" in position("art art light", roles=(role, None)).play(move).choose("done").pool


def test_turning_one_die_does_not():
    assert "done" not in position("art light").play("act intern art").keys


def test_a_free_re_edit_may_leave_the_film_as_it_is():
    play = saved("call-it-non-linear")
    film = play.editing
    assert (play.play("act todo-1 art art").choose("done").editing, play.quality) == (film, 9)


def test_castors_without_pieces_still_turns_a_die_and_pays():
    play = saved("put-it-on-castors", "art art light", tiles=()).play("act todo-1 art art")
    assert (play.choose("light>vfx").pool, play.budget) == (("vfx",), 13)


def test_the_driver_is_asked_without_a_spare_die():
    assert saved("ask-the-driver").play("act todo-1 art art").game.deciders == (1,)


@pytest.mark.parametrize(
    ("idea", "fields"),
    [
        ("sell-the-scenery", {"tiles": ()}),
        ("sell-it-as-stock", {"scenes": 0}),
        ("it-was-all-a-dream", {"scenes": 0}),
        ("pawn-shop", {"equipment": ()}),
        ("product-placement", {"quality": 2}),
        ("product-placement", {"problems": ("the-auditor", None, None)}),
        ("festival-buzz", {"scenes": 0}),
        ("call-it-a-challenge", {}),
        ("dub-over-it", {"scenes": 0}),
    ],
)
def test_a_card_is_refused_if_its_cost_cannot_be_paid_or_it_would_do_nothing(idea, fields):
    play = position(**fields)
    assert obstacle(play.game.view(), play.content.ideas[idea].effects)


@pytest.mark.parametrize(
    ("pile", "offered"), [(("blame-colin",), False), (("blame-colin", "add-a-cello"), True)]
)
def test_playback_is_offered_only_with_something_to_play(pile, offered):
    play = position("art art", roles=("editor", None), idea_discard=pile)
    assert bool(play.starting("act playback")) == offered
    assert play.game.view().moves == play.game.legal_moves(0)


def test_parking_dice_does_not_dodge_one_quick_thing():
    play = position(
        "art art art",
        dice=dice("placed", "C3=light build=sound"),
        problems=("one-quick-thing", None, None),
    )
    play.play("act meeting art art art").set(agenda=play.agenda[-1:], pitches=())
    assert play.keys == ["light", "sound"]
    assert play.choose("light").starting("take") == ["take build sound"]


def test_an_answer_that_was_offered_under_older_rules_asks_again():
    play = position(
        "actor", roles=("star", None), todo=("add-a-cello", "script-doctor")
    ).play("act star-power actor")  # fmt: skip
    options = (*play.decision.options, Option("festival-buzz", "Festival Buzz"))
    play.game = Game(replace(play.game.state, decision=play.decision._replace(options=options)))

    assert play.choose("festival-buzz").keys == ["add-a-cello", "script-doctor"]
    assert play.choose("add-a-cello").todo == (None, "script-doctor")


def test_equipment_that_the_company_rules_out_cannot_be_chosen():
    setup = Setup(roles=(None,), company="live-at-eight", equipment=("megaphone",))
    with pytest.raises(BadSetup, match="Megaphone cannot be used under the rules of Live at Eight"):
        check_setup(load_library().content(expansion=True), setup)


def test_what_needs_a_later_turn_is_not_offered_after_the_fifth_scene():
    assert saved("phone-in-the-lake", expansion=False, scenes=4).starting("act todo-1")
    assert not saved("phone-in-the-lake", expansion=False, scenes=5).starting("act todo-1")

    play = position("art", expansion=False, scenes=5)
    (reason,) = shortfalls(play.game.view(), play.content.ideas["hide-the-clocks"].effects)
    assert "no later shot or turn" in reason


@pytest.mark.parametrize(("other", "budget"), [("keen-cleaner", 12), ("location-fee", 11)])
def test_a_die_that_cannot_be_locked_in_is_not_charged_for(other, budget):
    play = position(dice=dice("placed", "C3=art"), problems=("waiting-time", other, "the-giggles"))
    assert play.play("end").budget == budget
