"""Packs laid over the built-in ones, and the games that they must leave playable."""

import re
from pathlib import Path

import pytest

import data
from engine import Game, Setup
from engine.content import Content
from engine.packs import load_library
from engine.packs.checks import card_mistakes
from engine.packs.loops import loop_mistakes
from engine.packs.playable import shortages
from tests.engine.packs.writing import GAIN, card, cards, header, load, refused, role, write

BUILT_IN = load_library()
BASE, EXPANDED = BUILT_IN.content(), BUILT_IN.content(True)
DATA = Path(data.__file__).parent


def test_the_built_in_packs_pass_every_check():
    assert list(card_mistakes(BUILT_IN)) == []
    for box in BUILT_IN.boxes:
        assert [*shortages(box), *loop_mistakes(box)] == []


@pytest.mark.parametrize("name", ["base", "b-movie"])
def test_a_copy_of_a_built_in_pack_changes_no_card(name):
    assert load_library(DATA / name).content(True).cards == EXPANDED.cards


def test_a_card_is_added_to_both_games_and_the_built_in_ones_are_untouched(tmp_path):
    library = load(tmp_path, card("idea"))
    assert set(library.content().ideas) == {*BASE.ideas, "mine"}
    assert set(library.content(True).ideas) == {*EXPANDED.ideas, "mine"}
    assert "mine" not in load_library().content().ideas


def test_an_expansion_pack_leaves_base_games_alone(tmp_path):
    text = header(expansion=True, remove=["open-bar"]) + "[board]\nset_size = 6\n" + card("idea")
    library = load(tmp_path, text)
    assert library.content().to_json() == BASE.to_json()
    expanded = library.content(True)
    assert set(expanded.ideas) == {*EXPANDED.ideas, "mine"} - {"open-bar"}
    assert expanded.board.set_size == 6


def test_the_later_pack_wins_whether_file_or_folder(tmp_path):
    write(tmp_path, card("idea", "open-bar", title="Third"), "c.toml")
    write(tmp_path, card("idea", "open-bar", title="Second"), "B/ideas.toml")
    write(tmp_path, card("idea", "open-bar", title="First"), "a.toml")
    library = load_library(tmp_path)
    assert [pack.id for pack in library.packs] == ["base", "b-movie", "a", "B", "c"]
    assert library.content().ideas["open-bar"].title == "Third"
    assert [entry.pack.id for entry in library.entries() if entry.card.id == "open-bar"] == ["c"]


def test_each_box_of_printed_cards_can_be_typed_in_alone(tmp_path):
    mine = set(load(tmp_path, header(replace=["scene"]) + cards("scene", 8)).content().scenes)
    assert len(mine) == 8
    kept = set(EXPANDED.scenes) - set(BASE.scenes)
    assert set(load_library(tmp_path).content(True).scenes) == mine | kept
    write(tmp_path, header(replace=["scene"], expansion=True) + card("scene"), "z.toml")
    assert set(load_library(tmp_path).content(True).scenes) == mine | {"mine"}


def test_board_numbers_change_one_at_a_time(tmp_path):
    board = load(tmp_path, "[board]\nnormal.budget = [9, 8, 7, 6, 5, 4]\n").content(True).board
    normal = EXPANDED.board.normal.model_copy(update={"budget": (9, 8, 7, 6, 5, 4)})
    assert board == EXPANDED.board.model_copy(update={"normal": normal})


def test_board_actions_are_replaced_and_removed(tmp_path):
    content = load(tmp_path, header(remove=["refresh"]) + card("action", "intern")).content()
    assert "refresh" not in content.actions
    assert content.actions["intern"].text == "Gain $1."


def test_a_removed_id_is_free_for_another_kind(tmp_path):
    content = load(tmp_path, header(remove=["open-bar"]) + card("problem", "open-bar")).content()
    assert content.cards["open-bar"].kind == "problem"


def test_a_saved_game_outlives_a_change_to_its_pack(tmp_path):
    content = load(tmp_path, card("company")).content()
    game = Game.start(content, Setup(roles=(None,), company="mine"), 1).game
    saved_content, saved = content.to_json(), game.save()
    assert "mine" not in load(tmp_path, "").content().companies
    assert "mirroring" in Game.load(Content.from_json(saved_content), saved).state.laws.switches


def test_a_pack_ten_times_the_built_in_size_loads(tmp_path):
    files = [path for path in DATA.glob("*/*.toml") if path.stem not in ("pack", "actions")]
    text = "".join(path.read_text("utf-8") + "\n" for path in files)
    copies = (re.sub(r'(?m)^id = "(.{1,28}).*"', rf'id = "\1-x{n}"', text) for n in range(10))
    library = load(tmp_path, header(expansion=True) + "".join(copies))
    assert len(list(library.content(True))) == 11 * len(list(EXPANDED))


TEAM = [{"do": "pass_hands"}]
BIG_HANDS = card("company", "big", rules=[{"rule": "hand_size", "count": 5}])
ANY_GENRE = cards("scene", 8, genres=["any"])


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (header(replace=["scene"]) + cards("scene", 7), "at least 8 for a film"),
        (header(expansion=True, remove=[*EXPANDED.scenes]) + ANY_GENRE, "not ANY GENRE"),
        (header(replace=["idea"]) + cards("idea", 16), "at least 17, for hands"),
        (header(replace=["idea"]) + cards("idea", 20, effects=TEAM), "8 that work in solo play"),
        (header(replace=["idea"]) + cards("idea", 34) + BIG_HANDS, '35 under the Company "Mine"'),
        (header(replace=["problem"]) + cards("problem", 3), "at least 4, for the queue"),
        (header(replace=["problem"]) + cards("problem", 9), 'under the Company "Live at Eight"'),
        (header(replace=["script_top"]), "script_top cards: A base game needs at least 1"),
        (header(expansion=True, replace=["script_middle"]), "An expansion game needs at least 1"),
        (header(replace=["set_piece"]), "at least 4 to build a Set"),
        (header(remove=["director"]), "at least 6 for a full table, and has 5"),
        (header(remove=["build"]), "a board action that builds"),
        (header(replace=["action"]), "a board action that resolves"),
        (cards("action", 12), "21 board actions, and the limit is 20"),
        (header(expansion=True, replace=["scene"], remove=["genre"]), "can ask for Horror"),
        ("[board]\nquality_to_win = 30", "cannot pass quality_max"),
        (card("idea", "director"), 'already the id of role "Director"'),
        (card("idea", "reframe"), 'already the id of an action of role "Director"'),
        (card("idea", "fog-machine"), "in the pack b-movie"),
        (role(GAIN, ids=("open-bar", "second")), 'actions[1].id: "open-bar" is already'),
        (role(GAIN, ids=("twin", "twin")), 'actions[2].id: "twin" is already'),
        (card("idea") + card("idea"), "has the same id"),
        (card("idea") + card("problem"), 'already the id of idea "Mine"'),
        (card("idea", "a1"), "read as a square of the Set"),
        (role(GAIN, ids=("first", "done")), '"done" is a word in menus'),
        (header(remove=["reframe"]), 'an action of the role "director"'),
        (card("scene", genres=["horror"]), "expansion = true"),
        (card("script_middle", bans=["horror"]), "expansion = true"),
        (card("company", triggers=[{"when": "resolved", "effects": [GAIN]}]), "of a problem"),
        (card("problem", triggers=[{"when": "game_start", "effects": [GAIN]}]), "of a company"),
        (card("action", group="role"), "A board action needs the group"),
        (card("action", group="todo"), "starts with play_idea"),
    ],
    ids=lambda value: value if len(value) < 45 else "",
)
def test_a_game_that_could_not_be_played_is_refused(tmp_path, text, reason):
    assert reason in str(refused(tmp_path, text))
