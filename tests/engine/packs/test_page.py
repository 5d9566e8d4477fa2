"""docs/packs.md stays in step with the code."""

import re
from typing import get_args

import pytest

from engine.content.board import Board
from engine.content.cards import MAX_RULES_TEXT, Card
from engine.packs import files, load_library
from engine.packs.checks import RESERVED_IDS
from engine.packs.explaining import leaves, tagged
from engine.packs.playable import MAX_BOARD_ACTIONS
from engine.packs.reading import KINDS, MAX_CARDS, Header, Kind
from engine.vocabulary.compound import Effect, Moment
from engine.vocabulary.continuous import Rule
from tests.engine.packs.writing import DOCS, EXAMPLE

PAGE = (DOCS / "packs.md").read_text("utf-8")
SECTIONS = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])


def code(text):
    return set(re.findall(r"`([^`]+)`", text))


def rows(section):
    """The rest of each row, by every word in its first cell."""
    found = re.findall(r"(?m)^\| (`.*?) \|(.*)$", SECTIONS[section])
    return {word: rest for first, rest in found for word in code(first)}


TERMS = code(SECTIONS["Cards"].partition("| Term |")[2])


def assert_described(model, row, skip):
    for key, field in model.model_fields.items():
        if key not in skip:
            assert f"**`{key}`**" in row if field.is_required() else key in code(row), key
            words = {str(each) for each in leaves(field.annotation) if isinstance(each, str | int)}
            assert words <= code(row) | TERMS, key


@pytest.mark.parametrize(
    ("section", "tag", "union"), [("Effects", "do", Effect), ("Rules", "rule", Rule)]
)
def test_every_word_has_a_row_with_its_keys_and_values(section, tag, union):
    words, described = tagged(list(leaves(union))), rows(section)
    assert described.keys() - {tag} == words.keys()
    for word, model in words.items():
        assert_described(model, described[word], skip={tag})


def test_every_kind_of_card_has_a_row_with_its_keys():
    described = rows("Cards")
    assert described.keys() == {f"[[{kind}]]" for kind in KINDS}
    assert set(get_args(Kind)) == KINDS.keys()
    for kind, model in KINDS.items():
        fixed = {"group"} if kind == "equipment" else set()
        assert_described(model, described[f"[[{kind}]]"], skip={*Card.model_fields, *fixed})


def test_moments_and_settings_are_all_there():
    assert rows("Triggers").keys() - {"when"} == set(get_args(Moment))
    assert rows("The board").keys() == Board.model_fields.keys()
    assert rows("Adding, replacing and removing").keys() == Header.model_fields.keys()


def test_the_limits_are_those_of_the_code():
    limits = SECTIONS["Limits"]
    assert (
        f"{files.MAX_FILES}, of {files.MAX_FILE_MB} MB each and {files.MAX_TOTAL_MB} MB" in limits
    )
    assert f"{MAX_CARDS} in all your packs, of which {MAX_BOARD_ACTIONS} board" in limits
    assert f"{files.MAX_DEPTH} tables and lists deep" in limits
    assert f"rules text {MAX_RULES_TEXT}" in limits
    assert set(RESERVED_IDS) <= code(limits)


def test_the_example_is_the_pack_beside_the_page_and_it_loads():
    shown = re.findall(r"(?s)```toml\n(.*?)```", PAGE)
    assert sorted(shown) == sorted(path.read_text("utf-8") for path in EXAMPLE.iterdir())
    content = load_library(EXAMPLE).content()
    assert content.ideas["creme-brulee"].title == "Crème Brûlée"
    assert "blame-colin" not in content.ideas
    assert content.board.easy.budget == (24,) * 6
