"""The engine, the planner, the crew and the pictures, without Discord."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import mean, median
from time import perf_counter

import render
from benchmarks import peers
from benchmarks.timing import Row, milliseconds, percentile, spread
from engine import Event, Game, Setup, View
from engine.crew import advise
from engine.packs import Library
from engine.planner import plans
from tests.engine.planner.positions import random_position

Position = tuple[View, tuple[Event, ...]]
GAMES = 12
CROWDED_SETS = 400  # each with four pieces, six dice, and an Idea and Equipment to hand


def _start(library: Library, seed: int) -> Game:
    """Base and expansion by turns, at every player count."""
    setup = Setup(roles=(None,) * (seed // 2 % 6 + 1))
    return Game.start(library.content(expansion=bool(seed % 2)), setup, seed).game


def random_play(library: Library, seed: int) -> Iterator[Row]:
    chance, moves, choices, start = random.Random(seed), 0, 0, perf_counter()
    while perf_counter() - start < 6:
        game = _start(library, chance.getrandbits(32))
        while not game.outcome:
            seat = game.deciders[0]
            legal = game.legal_moves(seat)
            game, _ = game.play(seat, chance.choice(legal))
            moves, choices = moves + 1, choices + len(legal)
    ours = moves / (perf_counter() - start)
    theirs, branching = peers.random_play(seed)
    yield Row("Random play, python-chess", f"{theirs:,.0f} moves/s, {branching:.0f} choices a move")
    figure = f"{ours:,.0f} moves/s, {choices / moves:.0f} choices a move: {ours / theirs:.2f}x"
    yield Row("Random play", figure, "0.5x", ours >= theirs / 2)


def crew_games(library: Library, seed: int) -> tuple[list[Position], list[View], Row]:
    """Positions and endings that nothing has been tuned to."""
    positions, endings, start = [], [], perf_counter()
    for number in range(GAMES):
        game = _start(library, seed + number)
        while not game.outcome:
            seat = game.deciders[0]
            for move in advise(game.view(seat)).moves:
                game, events = game.play(seat, move)
            positions.append((game.view(), events))
        endings.append(game.view())
    turn = (perf_counter() - start) * 1000 / sum(view.turn for view in endings)
    return positions, endings, Row("A crew's turn", f"{turn:.0f} ms mean", "500 ms", turn <= 500)


def planner(library: Library, seed: int) -> Iterator[Row]:
    """On random play's positions, which are messier than the crew's and which no cache has met."""
    chance, samples = random.Random(seed), []
    for number in range(GAMES):
        game = _start(library, seed - number - 1)
        while not game.outcome:
            if not (view := game.view()).decision and len(view.pool) > 2:
                samples.append(milliseconds(partial(_plan_all, view)))
            legal = game.legal_moves(game.deciders[0])
            keeping = [move for move in legal if move.verb != "discard"]
            game, _ = game.play(game.deciders[0], chance.choice(keeping))
    crowded = [
        milliseconds(partial(_plan_all, random_position(seed + n, 5, 4, 6, extras=True).view()))
        for n in range(CROWDED_SETS)
    ]
    for name, times in (("all Scenes", samples), ("crowded Sets", crowded)):
        yield Row(f"Planner, {name}", spread(times), "99% 100 ms", percentile(times, 0.99) <= 100)


def _plan_all(view: View) -> None:
    for slot in range(len(view.storyboard)):
        plans(view, slot)


def boards(library: Library, positions: list[Position], peer: float) -> Iterator[Row]:
    for expansion in (False, True):
        render.warm_up(library.content(expansion))
    groups: dict[str, list[float]] = {}
    sizes = []
    for view, events in positions:
        start = perf_counter()
        sizes.append(len(render.board_png(view, events)))
        game = "expansion" if view.content.has_genres else "base"
        stage = "crowded" if len(view.film) >= 3 else "early"
        groups.setdefault(f"{game}, {stage}", []).append((perf_counter() - start) * 1000)
    for name, samples in sorted(groups.items()):
        ratio = peer / median(samples)
        yield Row(f"Board: {name}", f"{spread(samples)}: {ratio:.1f}x", "8x", ratio >= 8)
    figure = f"{mean(sizes) / 1000:.0f} KB mean, {max(sizes) / 1000:.0f} KB at most"
    yield Row("Board size", figure, "150 KB", max(sizes) <= 150_000)


def premieres(endings: list[View]) -> Iterator[Row]:
    posters, screenings, sizes = [], [], []
    for view in endings:
        cast = [f"Player {seat + 1}" for seat in range(view.players)]
        posters.append(milliseconds(partial(render.poster_png, view, cast)))
        start = perf_counter()
        sizes.append(len(render.screening_gif(view, cast, {})))
        screenings.append((perf_counter() - start) * 1000)
    yield Row("Poster", spread(posters), "300 ms", max(posters) <= 300)
    figure = f"{spread(screenings)}, {max(sizes) / 1e6:.2f} MB at most"
    yield Row("Screening", figure, "1.5 s, 2 MB", max(screenings) <= 1500 and max(sizes) < 2e6)
