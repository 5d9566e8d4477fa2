"""The crew with the built-in cards, from positions of its own making and of nobody's."""

from random import Random

import pytest

from engine import Game, Setup
from engine.crew import advise
from engine.crew.judging import Judge
from engine.packs import load_library
from engine.planner.routes import start
from engine.simulation import play_game
from engine.simulation.summary import result_of, summarise, wilson

BASE, B_MOVIE = (load_library().content(expansion) for expansion in (False, True))


def test_the_crew_wins_where_random_play_does_not():
    setup = Setup(roles=(None,) * 3, difficulty="easy")
    crew, random = (
        summarise(BASE, [result_of(play_game(BASE, setup, seed, policy)) for seed in range(4)])
        for policy in ("crew", "random")
    )
    assert crew["wins"] >= 2
    assert crew["meetings"]["median"] >= 1
    assert (random["wins"], sum(random["losses"].values())) == (0, 4)


@pytest.mark.parametrize("policy", ["random", "novice", "crew"])
def test_a_record_replays_to_the_same_ending(policy):
    record = play_game(B_MOVIE, Setup(roles=(None,) * 2), 7, policy)
    game = record.start
    for seat, move in record.moves:
        game, _ = game.play(seat, move)
    assert game.outcome
    assert game.save() == record.game.save()


@pytest.mark.parametrize("seed", range(5))
def test_advice_is_legal_anywhere_and_the_same_whatever_is_hidden(seed):
    draw = Random(seed)
    company = draw.choice(sorted(B_MOVIE.companies))
    game, _ = Game.start(B_MOVIE, Setup(roles=(None,) * (1 + seed), company=company), seed)
    asked = 0
    while not game.outcome and asked < 25:
        seat = draw.choice(game.deciders)
        moves = game.legal_moves(seat)
        if draw.random() < 0.6:
            actions = [move for move in moves if move.verb == "act"]
            game, _ = game.play(seat, draw.choice(actions or moves))
            continue
        asked += 1
        advice = advise(game.view(seat))
        assert 0 < len(advice.why) <= 120
        redealt = Game.imagine(game.view(seat), f"other secrets {asked}")
        assert advise(redealt.view(seat)) == advice
        revealed = False
        for move in advice.moves:
            assert not revealed
            game, events = game.play(seat, move)
            revealed = any(event.reveals for event in events)
    assert asked


@pytest.mark.parametrize("dial", ["budget", "schedule"])
def test_the_fitted_weights_never_prefer_a_lower_dial(dial):
    record = play_game(B_MOVIE, Setup(roles=(None,) * 3), 3, "novice")
    game = record.start
    for seat, move in record.moves[:-1]:
        game, _ = game.play(seat, move)
        state, worths = game.state.copy(), []
        for value in range(1, 21):
            setattr(state, dial, value)
            worths.append(Judge(state, "auto").worth(start(state)))
        assert worths == sorted(worths), (state.turn, move)


def test_the_confidence_interval_is_wilsons():
    assert wilson(81, 263) == (0.2553, 0.3662)
    assert wilson(0, 20) == (0, 0.1611)
