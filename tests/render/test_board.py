from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from PIL import ImageChops, ImageColor

import render
from engine import Event
from engine.rules.laws import Laws
from engine.state import Arranging, Die, Take, Tile
from render import board, closeup, theme
from render.paint.canvas import Rect
from render.paint.memory import panels, recent, remembered
from render.panels.stage import Floor
from tests.render.positions import (
    content,
    crowded,
    extreme,
    finished,
    opening,
    picture,
    played,
    shut_down,
    wordiest,
)

FRESH = ImageColor.getrgb(theme.FRESH)


def changed(before, after):
    """The rectangle in which two pictures differ."""
    box = ImageChops.difference(picture(before), picture(after)).getbbox()
    assert box, "the pictures are the same"
    return Rect(box[0], box[1], box[2] - box[0], box[3] - box[1])


def inside(inner, outer, slack=0):
    outer = outer.inset(-slack)
    across = outer.x <= inner.x and inner.right <= outer.right
    return across and outer.y <= inner.y and inner.bottom <= outer.bottom


def edited(view, **fields):
    view = view.copy()
    vars(view).update(fields)
    return view


@pytest.mark.parametrize(
    "position", [opening, crowded, wordiest, extreme, finished, lambda: shut_down(0)]
)
def test_a_board_has_its_size_and_is_light(position):
    data = render.board_png(position())
    assert picture(data).size == (1440, 1080)
    assert len(data) <= 150_000


@pytest.mark.parametrize("position", [opening, crowded, extreme])
def test_panels_fit_their_places_and_overlap_only_by_nesting(position):
    parts = [part for part in board.board_parts(position()) if part.image]
    drawn = [Rect(*part.rect[:2], *part.image.size) for part in parts]
    assert all(inside(rect, part.rect) for rect, part in zip(drawn, parts, strict=True))
    assert all(inside(rect, Rect(0, 0, *board.SIZE)) for rect in drawn)
    for index, one in enumerate(drawn):
        for other in drawn[index + 1 :]:
            apart = one.right <= other.x or other.right <= one.x
            apart = apart or one.bottom <= other.y or other.bottom <= one.y
            assert apart or inside(other, one)


SCENE = "scene-banana-skin"


@pytest.mark.parametrize(
    ("fields", "place"),
    [
        ({"budget": 7}, board.DIALS),
        ({"schedule": 2}, board.DIALS),
        ({"quality_to_win": 3}, board.TRACK),
        ({"laws": Laws(switches={"high_only": "x"})}, board.TRACK),
        ({"laws": Laws(script_weight=2)}, board.SCRIPT),
        ({"hint": None}, board.DECK),
        ({"toward_bonus": 2}, board.DECK),
        ({"problems": (None, None, "location-fee")}, board.QUEUE),
        ({"dice": (Die("resolve-right", "art", "locked"),)}, board.QUEUE),
        ({"tiles": (Tile("saloon-set", "A1", 0),)}, board.SET),
        ({"floor": ("E5",)}, board.SET),
        ({"laws": Laws(blocked_areas=("3",))}, board.SET),
        ({"offer": (None, None)}, board.OFFER),
        ({"arranging": Arranging(False, True, False, 0, lifted=("saloon-set",))}, board.OFFER),
        ({"storyboard": (None, None, None)}, board.STORYBOARD),
        ({"laws": Laws(blocked_slots={2: "x"})}, board.STORYBOARD),
        ({"laws": Laws(switches={"no_slot_effects": "x"})}, board.STORYBOARD),
        ({"pool": ()}, board.TRAY),
        ({"active": 1}, board.TRAY),
        ({"todo": (None, "two-mondays")}, board.SHELF),
        ({"equipment": ("megaphone",)}, board.SHELF),
        ({"dice": (Die("build", "art", "locked"),)}, board.SHELF),
        ({"dice": (Die("megaphone", "art", "locked"),)}, board.SHELF),
        ({"laws": Laws(blocked_actions={"meeting": "x"})}, board.SHELF),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_each_fact_shows_in_its_own_place(fields, place):
    view = edited(opening(True), laws=Laws())
    assert inside(changed(render.board_png(view), render.board_png(edited(view, **fields))), place)


def test_placed_locked_and_used_dice_all_look_different():
    dice = [(Die("C3", "art", status),) for status in ("placed", "locked", "used")]
    assert len({render.board_png(edited(opening(), dice=each)) for each in dice}) == 3


def test_tokens_moods_and_lost_bonuses_show_on_scenes():
    view = opening(True)
    takes = (Take(SCENE), Take(SCENE, ("crime",)), Take(SCENE, mood="tragic"))
    views = [edited(view, storyboard=(take, None, None)) for take in takes]
    views += [edited(view, editing=(take, *[None] * 4)) for take in takes]
    views.append(edited(views[0], laws=Laws(switches={"no_scene_bonus": "x"})))
    assert len(set(map(render.board_png, views))) == len(views)


@pytest.mark.parametrize(
    ("event", "place"),
    [
        (lambda view: Event("resource", "", shift=("budget", -2)), board.DIALS),
        (lambda view: Event("problem", "", cards=view.problems[:1]), board.QUEUE),
        (lambda view: Event("built", "", cards=(view.tiles[0].piece,)), board.SET),
        (lambda view: Event("shot", "", cards=(view.editing[0].scene,)), board.EDITING),
        (lambda view: Event("storyboard", "", cards=(view.storyboard[0].scene,)), board.STORYBOARD),
        (lambda view: Event("todo", "", cards=view.todo[:1]), board.SHELF),
        (lambda view: Event("roll", ""), board.TRAY),
    ],
)
def test_what_just_changed_is_outlined(event, place):
    view = crowded()
    quiet, marked = render.board_png(view), render.board_png(view, [event(view)])
    assert inside(changed(quiet, marked), place, slack=4)
    assert FRESH in {colour for _, colour in picture(marked).getcolors()}


def test_the_board_shows_no_hand_and_no_private_event():
    view = crowded()
    secret = Event("hand", "drew", 0, view.todo, private=True)
    holding = edited(view, seat=0, hand=("two-mondays",))
    assert render.board_png(holding, [secret]) == render.board_png(view)


@pytest.mark.parametrize("seed", range(6))
def test_random_games_can_be_drawn_and_told(seed):
    for view, events in islice(played(seed, expansion=seed % 2 == 1), 0, None, 5):
        assert len(render.board_png(view, events)) <= 150_000
        assert len(render.text_board(view)) <= 1_800
        assert view.film_title in render.alt_text(view)


def test_threads_with_cold_caches_draw_what_one_thread_does():
    positions = list(islice(played(7, True), 0, 64, 4))
    alone = [render.board_png(*each) for each in positions]
    for store in (panels, recent, remembered):
        store.kept.clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda each: render.board_png(*each), positions)) == alone


def test_warming_up_draws_ahead_and_changes_no_picture():
    before = render.board_png(opening())
    panels.kept.clear()
    render.warm_up(content())
    drawn = {part for key in panels.kept for part in key}
    assert {scene.picture for scene in content().scenes.values()} <= drawn
    assert render.board_png(opening()) == before


@pytest.mark.parametrize("size", [4, 5, 6])
def test_the_close_up_marks_the_right_squares(size):
    view = extreme()
    vars(view.content)["board"] = view.content.board.model_copy(update={"set_size": size})
    view = edited(view, tiles=view.tiles[:1], dice=())
    plain, floor = render.set_png(view), Floor(size, closeup.SET.width)
    assert picture(plain).size == closeup.SIZE
    for marked, rect in (
        (render.set_png(view, focus=["D4"]), floor.rect("D4")),
        (render.set_png(view, focus=[view.tiles[0].piece]), floor.rect("A1", 2)),
        (render.set_png(view, missing=[("B3", "art")]), floor.rect("B3")),
        (render.set_png(view, missing=[("C1", None)]), floor.rect("C1")),
    ):
        assert inside(changed(plain, marked), rect.within(closeup.SET), slack=4)


def test_the_close_up_of_one_slot_ignores_the_others():
    view = crowded()
    alone = edited(view, storyboard=(view.storyboard[0], None, None))
    assert render.set_png(view, slot=0) == render.set_png(alone, slot=0)
    assert inside(changed(render.set_png(view), render.set_png(alone)), closeup.PATTERNS)
