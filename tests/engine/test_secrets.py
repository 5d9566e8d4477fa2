"""What each effect keeps from the table, and which of them rule out an undo."""

import pytest

from tests.engine.table import B_MOVIE, do, film, table


@pytest.mark.parametrize(
    "effect", [do("redraw"), do("save_idea", source="hand"), do("play_idea", source="hand")]
)
def test_a_question_about_a_hand_is_seen_only_by_its_owner(effect):
    play = table().run(effect)
    assert len(play.game.view(0).decision.options) == 3
    for onlooker in (None, 1):
        view = play.game.view(onlooker)
        assert (view.decision.options, view.moves) == ((), ())


def test_cards_swapped_by_a_refresh_are_in_no_public_event():
    play = table("art").play("act refresh.1 art").choose("idea0")
    public = repr([event for event in play.events if not event.private]).lower()
    assert "idea0" not in public and "idea18" not in public
    assert [event.cards for event in play.events if event.private] == [("idea18",)]


@pytest.mark.parametrize(
    "effect",
    [
        do("rewrite", part="top"),
        do("rewrite", part="top", how="next"),
        do("re_edit", how="shuffle"),
        do("find_scene"),
        do("discard_scene", which="top"),
        do("change_offer"),
        do("bury_problem"),
        do("pass_hands"),
        do("reroll_dice", count="all"),
        do("equipment", how="draw"),
        do("save_idea", source="deck"),
        do("play_idea", source="deck"),
        do("play_idea", source="discard"),
    ],
)
def test_an_effect_that_shows_something_says_so(effect):
    play = table("art", cards=B_MOVIE, editing=film("duo"), idea_discard=("idea9",)).run(effect)
    assert any(event.reveals for event in play.events)
