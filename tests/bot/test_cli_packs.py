"""`rollcamera cards` and `rollcamera pack check`."""

import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.engine.packs.writing import EXAMPLE, GAIN, card, write


@pytest.fixture(autouse=True)
def no_settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ROLLCAMERA_PACKS", raising=False)


def run(*arguments, **env):
    return CliRunner().invoke(app, list(map(str, arguments)), env=env)


def listing(*arguments, **env):
    return json.loads(run("cards", "--json", *arguments, **env).stdout)


def test_every_component_is_listed_once():
    rows = listing()
    assert all(list(row) == ["pack", "kind", "id", "title", "text"] for row in rows)
    assert all(all(row.values()) for row in rows)
    assert len({row["id"] for row in rows}) == len(rows)
    assert {row["pack"] for row in rows} == {"base", "b-movie"}
    assert Counter(row["kind"] for row in rows) == {
        "scene": 100, "idea": 56, "problem": 50, "script_top": 20, "script_middle": 20,
        "script_bottom": 20, "set_piece": 12, "role": 12, "equipment": 15, "company": 15,
    }  # fmt: skip


def test_packs_come_from_the_option_or_else_the_setting(tmp_path):
    write(tmp_path, card("idea"), "other/mine.toml")
    setting = {"ROLLCAMERA_PACKS": str(EXAMPLE)}
    ideas = {row["id"]: row["pack"] for row in listing("--kind", "idea", **setting)}
    assert ideas["creme-brulee"] == "example-pack"
    assert "blame-colin" not in ideas
    rows = listing("--packs", "other", **setting)
    assert {row["pack"] for row in rows} == {"base", "b-movie", "mine"}


def test_the_table_shows_a_title_as_it_was_typed(tmp_path):
    write(tmp_path, card("idea", title="[/b] :cat:"))
    shown = run("cards", "--kind", "idea", "--packs", tmp_path).stdout
    assert "[/b] :cat:" in shown
    assert "Gain $1." in shown


def test_an_unknown_kind_gets_the_nearest():
    result = run("cards", "--kind", "scenes")
    assert result.exit_code == 1
    assert 'Did you mean "scene"?' in result.stderr


def test_the_example_passes_its_check():
    result = run("pack", "check", EXAMPLE)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "example-pack: adds 6 cards, removes 1 card and changes the board",
        "No mistakes. Simulated 22 whole games and played 6 of your 6 cards.",
    ]


def test_a_card_that_can_never_be_played_gets_a_warning(tmp_path):
    write(tmp_path, card("idea", effects=[{"do": "pay", "budget": 40}, GAIN]))
    shown = run("pack", "check", "mine.toml").stdout
    assert 'Warning: mine.toml: idea "mine": No position was found' in shown
    assert "played 0 of your 1 card." in shown


@pytest.mark.parametrize("command", [("pack", "check"), ("cards", "--packs")])
def test_a_mistake_fails_the_command_with_its_place(tmp_path, command):
    write(tmp_path, card("idea", effects=[{"do": "gian"}]))
    result = run(*command, "mine.toml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1] == (
        'mine.toml: idea "mine", effects[1].do: "gian" is not an effect. Did you mean "gain"?'
    )


def test_a_check_of_nothing_fails(tmp_path):
    write(tmp_path, "")
    result = run("pack", "check", tmp_path)
    assert result.exit_code == 1
    assert "holds nothing to check" in result.stderr
