from collections import Counter

import emoji
import pytest

from engine.packs import load_library
from engine.terms import FACES, GENRES, MOODS
from tests.data.shapes import rotations

BASE = list(load_library().content().scenes.values())
ALL = list(load_library().content(expansion=True).scenes.values())
EXPANSION = [scene for scene in ALL if scene not in BASE]

each_pack = pytest.mark.parametrize("scenes", [BASE, EXPANSION], ids=["base", "b-movie"])


def test_the_packs_hold_the_printed_numbers():
    assert (len(BASE), len(EXPANSION)) == (25, 75)


def test_base_scenes_use_no_expansion_rule():
    assert [s.id for s in BASE if s.genres or s.bonus or len(s.moods) > 1] == []


@each_pack
def test_moods_are_even(scenes):
    moods = Counter(mood for scene in scenes for mood in scene.moods)
    assert len({moods[mood] for mood in MOODS}) == 1


@pytest.mark.parametrize("field", ["title", "flavour", "picture"])
def test_no_scene_repeats_another(field):
    assert len({getattr(scene, field) for scene in ALL}) == len(ALL)


def test_no_pattern_is_another_turned_round():
    assert len({min(rotations(scene.dice)) for scene in ALL}) == len(ALL)


def test_patterns_fit_three_by_three_with_no_margin():
    for scene in ALL:
        columns, rows, _ = zip(*scene.dice, strict=True)
        assert min(columns) == min(rows) == 0, scene.id
        assert max(*columns, *rows) <= 2, scene.id


@each_pack
def test_most_patterns_take_four_dice(scenes):
    sizes = Counter(len(scene.dice) for scene in scenes)
    shares = {size: count / len(scenes) for size, count in sizes.items()}
    assert shares == pytest.approx({3: 0.12, 4: 0.68, 5: 0.2}, abs=0.05)


@each_pack
def test_more_dice_pay_more_and_a_few_scenes_are_awful(scenes):
    paid = {(len(scene.dice), scene.quality) for scene in scenes}
    assert paid == {(3, -1), (3, 0), (4, 0), (4, 1), (4, 2), (5, 2), (5, 3)}


@each_pack
def test_every_department_gets_its_share_of_the_work(scenes):
    faces = Counter(face for scene in scenes for *_, face in scene.dice)
    for face in set(FACES) - {"vfx"}:
        assert 0.16 <= faces[face] / faces.total() <= 0.25, face


def test_real_vfx_is_rare_and_only_in_the_expansion():
    needing = [scene for scene in ALL if any(face == "vfx" for *_, face in scene.dice)]
    assert 2 <= len(needing) <= 3
    assert all(scene in EXPANSION for scene in needing)


def test_genres_are_even():
    symbols = Counter(genre for scene in EXPANSION for genre in scene.genres)
    counts = [symbols[genre] for genre in GENRES]
    assert max(counts) - min(counts) <= 2


def test_the_expansion_uses_each_of_its_new_rules():
    genres = Counter(len(scene.genres) for scene in EXPANSION)
    assert genres == pytest.approx({0: 8, 1: 23, 2: 44}, abs=2)
    assert sum("any" in scene.genres for scene in EXPANSION) == pytest.approx(24, abs=2)
    assert sum(len(set(scene.moods)) == 2 for scene in EXPANSION) == pytest.approx(15, abs=2)
    assert sum(bool(scene.bonus) for scene in EXPANSION) == pytest.approx(20, abs=2)


def test_titles_are_short_and_lines_can_follow_a_story_cue():
    for scene in ALL:
        assert len(scene.title) <= 20, scene.id
        assert scene.flavour[0].isupper(), scene.id
        assert scene.flavour.endswith("."), scene.id


def test_pictures_use_emoji_that_older_phones_can_show():
    for scene in ALL:
        assert len(scene.picture) >= 2, scene.id
        for symbol in (scene.icon, *scene.picture):
            assert len(symbol) == 1, scene.id
            assert emoji.version(symbol) <= 13, scene.id
