"""`rollcamera simulate`."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    monkeypatch.delenv("ROLLCAMERA_PACKS", raising=False)


def simulate(options):
    return CliRunner().invoke(app, ["simulate", *options.split()])


def figures(options):
    return json.loads(simulate(f"{options} --jobs 1 --json").stdout)


def test_the_figures_add_up_and_follow_the_seed():
    found = figures("--games 5 --players 2 --policy random --seed 3")
    assert found["games"] == 5 == found["wins"] + sum(found["losses"].values())
    assert found["low_wins"] <= found["wins"] < found["moves"]
    assert sum(card["games"] for card in found["cards"].values() if card["kind"] == "role") == 10
    assert found["digest"] != figures("--games 5 --players 2 --policy random --seed 4")["digest"]


def test_the_digest_is_the_same_in_other_processes():
    options = "--games 2 --players 2 --expansion --difficulty hard --aim low"
    command = [sys.executable, "-c", "from bot.cli import app; app()", "simulate", *options.split()]
    elsewhere = subprocess.run(
        [*command, "--jobs", "2", "--json"],
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert json.loads(elsewhere.stdout)["digest"] == figures(options)["digest"]


def test_the_report_is_readable():
    report = simulate("--games 3 --policy random --jobs 1 --company gold-standard").stdout
    for words in ("3 simulated games", "Gold Standard", "95% interval", "Lost", "Roles", "Actions"):
        assert words in report


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--games 0", "--games must be from 1 to 100,000."),
        ("--players 7", "--players must be from 1 to 6."),
        ("--jobs 0", "--jobs must be from 1"),
        ("--level 2", "--level needs a --company."),
        ("--company gold-standrd", "gold-standard"),
        ("--company gold-standard --level 9", "has no levels"),
        ("--company laurel-laurel --aim low", "takes only high Quality"),
        ("--company write-off-films --aim high", "takes only low Quality"),
        ("--policy psychic", "psychic"),
        ("--packs nowhere", "nowhere"),
    ],
)
def test_a_bad_option_is_explained(options, reason):
    result = simulate(options)
    assert result.exit_code
    assert reason in result.stderr
    assert not result.stdout
