"""A pack's own cards are really played."""

import pytest

from engine.crew import advise
from engine.effects.run import HANDLERS
from engine.packs import PackError, load_library
from engine.packs.rehearsal import Rehearsal
from engine.packs.trial import changes, try_out
from engine.simulation import play_game
from engine.vocabulary.instant import Gain
from tests.engine.packs.writing import GAIN, card, header, load


def random_only(content, setup, seed, _):
    return play_game(content, setup, seed, "random")


def test_every_built_in_card_can_be_dealt_and_played():
    content = load_library().content(True)
    rehearsal = Rehearsal(content)
    cards = [each for each in (*content, *content.actions.values()) if each.kind != "company"]
    assert [each.id for each in cards if not rehearsal.plays(each)] == []


@pytest.mark.parametrize("kind", ["idea", "problem", "scene", "company"])
def test_a_card_that_breaks_a_game_is_reported(tmp_path, monkeypatch, kind):
    gain = HANDLERS[Gain]

    def faulty(run, effect):
        assert effect.budget != 37, "the fault"
        gain(run, effect)

    monkeypatch.setitem(HANDLERS, Gain, faulty)
    monkeypatch.setattr("engine.packs.trial.play_game", random_only)
    effects = [{**GAIN, "budget": 37}]
    keys = {
        "scene": {"bonus": effects},
        "company": {"triggers": [{"when": "roll", "effects": effects}]},
    }.get(kind, {"effects": effects})
    with pytest.raises(PackError, match=r"game broke down with .*the fault"):
        try_out(load(tmp_path, card(kind, **keys)))


def test_a_card_that_breaks_the_crew_is_reported(tmp_path, monkeypatch):
    def faulty(view, work):
        assert not (view.decision and view.decision.source == "mine"), "the fault"
        return advise(view, work=work)

    monkeypatch.setattr("engine.packs.rehearsal.advise", faulty)
    monkeypatch.setattr("engine.packs.trial.play_game", random_only)
    with pytest.raises(PackError, match=r'idea "mine".*the fault'):
        try_out(load(tmp_path, card("idea", effects=[{"do": "turn_dice"}])))


def test_the_crew_plays_whole_games_in_each_box_and_under_each_company(tmp_path, monkeypatch):
    games = []

    def noting(content, setup, seed, policy):
        games.append((policy, content.has_genres, setup.company))
        return random_only(content, setup, seed, policy)

    monkeypatch.setattr("engine.packs.trial.play_game", noting)
    try_out(load(tmp_path, card("company")))
    crews = [game[1:] for game in games if game[0] == "crew"]
    assert crews == [(False, None), (False, "mine"), (True, None)]


def test_changes_are_summed_up(tmp_path):
    text = header(expansion=True, remove=["intern"]) + card("idea") + card("idea", "open-bar")
    library = load(tmp_path, text)
    assert changes(library, library.packs[-1]) == (
        "adds 1 card, replaces 1 card and removes 1 card in expansion games"
    )


def test_a_game_that_never_ends_gets_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.packs.trial.play_game", random_only)
    monkeypatch.setattr("engine.simulation.playing.MAX_TURNS", 25)
    rich = [{"when": "roll", "effects": [{"do": "gain", "budget": 30, "schedule": 20}]}]
    warnings = try_out(
        load(tmp_path, header(expansion=True) + card("company", triggers=rich))
    ).warnings
    assert [(each.card, "still going" in each.text) for each in warnings] == [
        ('company "mine"', True)
    ]


def test_a_pack_with_a_middle_for_the_script_is_played(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.packs.trial.play_game", random_only)
    middle = '[[script_middle]]\nid = "mid-moth"\ntitle = "Moth"\nrequires = { horror = 1 }\n'

    assert try_out(load(tmp_path, header(expansion=True) + middle)).cards_played == 1
