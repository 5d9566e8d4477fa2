"""Thinking ends within its allowance, whatever a pack holds."""

import pytest

from engine import Game, Setup, notation
from engine.crew import advise
from engine.effects.run import Run
from engine.packs import load_library
from engine.planner import plans
from engine.planner.frames import LAYOUT_WORK
from engine.planner.routes import imagined, start
from engine.planner.search import Reach
from engine.planner.staging import _searched, _stagings
from engine.planner.work import THOUGHT, Work
from tests.engine.crew.heavy import HEAVY, under_way

LIMIT = 4000
# The step in hand is always finished, and laying out one pattern is the longest.
OVERRUN = 5 * LAYOUT_WORK


@pytest.fixture
def steps(monkeypatch):
    """Counts what the engine really does, so that work which nobody pays for shows."""
    done, perform = [], Run._perform

    def counting(run, *args, **keys):
        done.append(run.step)
        assert len(done) < 2 * LIMIT
        perform(run, *args, **keys)

    monkeypatch.setattr(Run, "_perform", counting)
    return done


@pytest.mark.parametrize("schedule", [4, 1])
@pytest.mark.parametrize("name", HEAVY)
def test_advice_on_a_heavy_pack_is_legal_and_within_its_allowance(tmp_path, steps, name, schedule):
    play = under_way(tmp_path, name, schedule=schedule)
    for asked in range(5):
        steps.clear()
        work = Work(LIMIT)
        moves = advise(play.game.view(play.seat), work=work).moves
        assert work.left > -OVERRUN
        if not asked:  # the rest are about the heavy card
            play.game.play(play.seat, moves[0])
        play.play(*(map(notation, moves) if asked else play.starting("act todo-1")[:1]))
        if play.outcome:
            break


@pytest.mark.parametrize("name", HEAVY)
def test_the_search_for_routes_comes_to_an_end(tmp_path, steps, name):
    view = under_way(tmp_path, name).game.view()
    steps.clear()
    reach = Reach.begin(start(imagined(view)), limit=LIMIT)
    while reach.longest:
        reach = reach.further()
    assert len(reach.routes) > 1
    assert reach.work_left > -LIMIT


@pytest.mark.parametrize("name", ["a huge Set", "everyone borrows"])
def test_what_is_cached_makes_no_difference(tmp_path, name):
    view = under_way(tmp_path, name).game.view(0)
    _searched.cache_clear()
    _stagings.cache_clear()
    cold, warm = Work(10 * LIMIT), Work(10 * LIMIT)
    assert advise(view, work=cold) == advise(view, work=warm)
    assert cold.left == warm.left


@pytest.mark.parametrize("expansion", [False, True])
@pytest.mark.parametrize("limit", [0, 300])
def test_a_crew_with_next_to_no_allowance_still_finishes_its_game(expansion, limit):
    game, _ = Game.start(load_library().content(expansion), Setup(roles=(None,) * 3), limit)
    for _ in range(300):
        if not game.outcome:
            seat = game.deciders[0]
            for move in advise(game.view(seat), work=Work(limit)).moves:
                game, _ = game.play(seat, move)
    assert game.outcome


@pytest.mark.parametrize("expansion", [False, True])
def test_the_allowance_does_not_change_play_with_the_built_in_cards(expansion):
    game, _ = Game.start(load_library().content(expansion), Setup(roles=(None,) * 3), 1)
    while not game.outcome:
        view = game.view(seat := game.deciders[0])
        advice = advise(view)
        assert advice == advise(view, work=Work(5 * THOUGHT))
        for move in advice.moves:
            game, _ = game.play(seat, move)


def test_a_share_keeps_the_rest_back():
    work = Work(100)
    with work.share(4):
        assert [work.spend(10) for _ in work.within(range(9))] == [None] * 3
        assert work.is_spent
    assert work.left == 70


@pytest.mark.parametrize("name", ["a huge Set", "arranging"])
def test_the_plans_for_a_scene_lay_out_only_so_many_sets(tmp_path, monkeypatch, name):
    searches = {}

    def counting(*job):
        found, searches[job] = _stagings(*job)
        return found, searches[job]

    _searched.cache_clear()
    monkeypatch.setattr("engine.planner.staging._stagings", counting)
    assert plans(under_way(tmp_path, name).game.view(), 0)
    assert 0 < sum(searches.values()) < THOUGHT
