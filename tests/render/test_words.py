from dataclasses import replace

import emoji
import pytest

import render
from engine.content.scripts import ScriptTop
from engine.packs import load_library
from engine.rules.laws import Laws
from engine.state import Die, Take, Tile
from render.panels.crew import shelf_items
from tests.engine import built_in
from tests.engine.table import BASE, film, table
from tests.render.positions import crowded, extreme, finished, opening, shut_down, wordiest


@pytest.mark.parametrize("position", [opening, crowded, wordiest, finished])
def test_the_text_board_is_plain_and_fits_a_message(position):
    text = render.text_board(position())
    assert len(text) <= 1_800
    assert not emoji.emoji_count(text)
    assert not set(text) & set("*_`#|~")


@pytest.mark.parametrize("position", [opening, crowded, extreme, lambda: shut_down(0)])
def test_alt_text_fits_and_gives_the_dials(position):
    view = position()
    assert len(render.alt_text(view)) <= 1_024
    assert f"Budget ${view.budget}, Schedule {view.schedule}" in render.alt_text(view)


def test_the_text_board_gives_spaces_patterns_and_dice_by_coordinate():
    view = opening().copy()
    view.tiles, view.offer = (Tile("kitchen-set", "A1", 1),), ("throne-room-set", None)
    view.storyboard = (None, None, Take("scene-banana-skin"))
    view.dice = (Die("B2", "art", "locked"), Die("build", "sound", "locked"))
    view.laws = Laws(blocked_areas=("3",))
    lines = render.text_board(view).splitlines()
    for line in (
        "Spaces: B1 $1 off, B2.",
        "Blocked: row 3.",
        "Dice on Set: B2 Art locked.",
        "On offer, as if at A1: Throne Room (A1 +1 Quality).",
        "Top: empty.",
        "Bottom: Banana Skin (Comedic), $2, −2 Quality. A1 Camera, B1 Actor, B2 Art.",
        "Locked in: Sound on Build / Re-arrange.",
    ):
        assert line in lines


def test_bonuses_and_ways_to_win_that_are_switched_off_are_not_promised():
    view = opening().copy()
    view.storyboard = (None, None, Take("scene-banana-skin"))
    view.laws = Laws(switches=dict.fromkeys(("no_scene_bonus", "no_slot_effects", "low_only"), "x"))
    assert "Banana Skin (Comedic), $2. A1" in render.text_board(view)
    assert "(win on exactly 0)" in render.text_board(view)


@pytest.mark.parametrize("position", [crowded, wordiest])
def test_a_crowded_board_still_names_everything_that_can_be_used(position):
    view = position()
    scenes = (take.scene for take in view.storyboard)
    for card in (*view.problems, *view.todo, *view.equipment, *view.offer, *scenes):
        assert view.title_of(card) in render.text_board(view)


def test_the_script_is_counted_in_the_cut_that_would_win():
    """As Violent the Scene scores, which would spoil a film that is So Bad It's Great."""
    both = BASE.scenes["mixed"].model_copy(update={"moods": ("violent", "tragic")})
    top = ScriptTop(id="top0", title="Top", form="each", moods=("violent",), points=2)
    cards = replace(BASE, scenes=BASE.scenes | {"mixed": both}, tops=BASE.tops | {"top0": top})
    for quality, points in ((0, 0), (5, 2)):
        view = table(cards=cards, quality=quality, editing=film("mixed")).game.view()
        assert f"{top.text} So far: {points}." in render.text_board(view)


def test_gains_and_discounts_that_a_card_has_cancelled_are_not_shown():
    scenes = load_library().content(expansion=True).scenes.values()
    paying = next(each for each in scenes if each.bonus and getattr(each.bonus[0], "budget", 0))

    def shown(*problems):
        view = built_in.position(
            problems=(*problems, None, None, None)[:3],
            storyboard=(None, Take(paying.id), None),
            offer=("kitchen-set", None),
        ).game.view()
        return render.text_board(view)

    assert "$1 off" in shown() and "+$1" in shown()
    assert "$1 off" not in shown("hair-in-the-gate")
    assert "+$1" not in shown("the-auditor")


def test_a_companys_goal_is_counted_on_the_board():
    view = built_in.position(company="kitchen-sink-films").game.view()
    assert "4 different genres in the Editing Room. So far: 1." in render.text_board(view)
    assert ("1/4", "Genres") in [(item.caption, item.title) for item in shelf_items(view)]
