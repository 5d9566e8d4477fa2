"""Fit the computer crew's weights to its own simulated games. See docs/balance.md."""

import argparse
import os
import secrets
import tomllib
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.progress import track
from scipy.optimize import minimize
from scipy.special import expit, log_expit

import engine.crew
from engine import Game, Setup
from engine.content import Content
from engine.crew import advise
from engine.crew.risks import Facts
from engine.packs import load_library
from engine.terms import MAX_PLAYERS

Array = NDArray[np.float64]
Tables = dict[str, dict[str, Any]]

WEIGHTS = Path(engine.crew.__file__).with_name("weights.toml")
# These may count either way. More of any other fact is never worse, or the crew would seek less.
_EITHER_WAY = {"always", "scenes", "wait", "low", "waiting", "spare_turns"}
_HINDSIGHT = 0.75  # a position's label is this much the next one's, and the rest its estimate
_ROUNDS = 4
_FLUKE = 0.004  # no position is surer than this to be won, or lost


class Story(NamedTuple):
    positions: list[Facts]
    won: bool


@cache
def _content(expansion: bool) -> Content:
    return load_library().content(expansion)


def play(seed: str) -> Story:
    """A game with dials from harder than hard to about easy."""
    draw = Random(seed)
    roles = (None,) * draw.randint(1, MAX_PLAYERS)
    setup = Setup(roles=roles, budget=draw.randint(10, 18), schedule=draw.randint(4, 10))
    game, positions = Game.start(_content(draw.random() < 0.5), setup, seed).game, []
    while not game.outcome:
        seat = game.deciders[0]
        advice = advise(game.view(seat))
        if advice.facts and None in game.state.editing:
            positions.append(advice.facts)
        for move in advice.moves:
            game = game.play(seat, move).game
    return Story(positions, game.outcome.won)


class Fit:
    """`engine.crew.risks.log_chance` for every position at once, with its gradient."""

    def __init__(self, tables: Tables, stories: list[Story]) -> None:
        self.stories = stories
        rows = np.array([facts for story in stories for facts in story.positions], float)
        facts = dict(zip(Facts._fields, rows.T, strict=True))
        self.reach = np.sqrt(facts["need"])
        self.risks = [
            (facts[each["when"]], np.column_stack([facts[name] for name in each["by"]]))
            for each in tables.values()
        ]
        named = [pair for t in tables.values() for pair in (("", t["doubt"]), *t["by"].items())]
        self.start = np.array([weight for _, weight in named])
        self.bounds = [(None if name in _EITHER_WAY else 0, None) for name, _ in named]
        self.inertia = 2 / (0.3 + abs(self.start)) ** 2

    def margins(self, weights: Array) -> list[tuple[Array, Array]]:
        found = []
        for _, columns in self.risks:
            (doubt,), by, weights = np.split(weights, [1, 1 + columns.shape[1]])
            spread = 1 + doubt * self.reach
            found.append((columns @ by / spread, spread))
        return found

    def chances(self, weights: Array) -> Array:
        margins = zip(self.risks, self.margins(weights), strict=True)
        return np.exp(sum(is_run * log_expit(margin) for (is_run, _), (margin, _) in margins))

    def loss(self, weights: Array, labels: Array) -> tuple[float, Array]:
        chances, moved = self.chances(weights), weights - self.start
        hedged = _FLUKE + (1 - 2 * _FLUKE) * chances
        loss = -(labels @ np.log(hedged) + (1 - labels) @ np.log1p(-hedged))
        slope = ((1 - labels) / (1 - hedged) - labels / hedged) * (1 - 2 * _FLUKE) * chances
        gradient = []
        for (is_run, columns), (margin, spread) in zip(
            self.risks, self.margins(weights), strict=True
        ):
            pull = slope * is_run * expit(-margin) / spread
            gradient += [-pull @ (margin * self.reach), *(pull @ columns)]
        return loss + self.inertia @ moved**2, np.array(gradient) + 2 * self.inertia * moved

    def labels(self, weights: Array) -> Array:
        """Each game's result, blended with what its later positions promised, to damp the luck."""
        estimates, labels = list(self.chances(weights)), []
        for story in reversed(self.stories):
            label = float(story.won)
            for _ in story.positions:
                labels.append(label)
                label = _HINDSIGHT * label + (1 - _HINDSIGHT) * estimates.pop()
        return np.array(labels[::-1])

    def best(self) -> Array:
        weights = self.start
        for _ in range(_ROUNDS):
            labels = (self.labels(weights),)
            weights = minimize(self.loss, weights, labels, "L-BFGS-B", True, bounds=self.bounds).x
        return weights


def as_toml(tables: Tables, weights: Array) -> str:
    values = iter(weights)
    lines = ["# Written by `python -m benchmarks.fit_crew`. risks.py says what each name means."]
    for risk, table in tables.items():
        lines += ["", f"[{risk}]", f'when = "{table["when"]}"', f"doubt = {next(values):.2f}"]
        lines += [f"by.{name} = {next(values):.2f}" for name in table["by"]]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.fit_crew", description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="how many to learn from (3000)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    options = parser.parse_args()
    seeds = [f"{options.seed}/{number}" for number in range(options.games)]
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        stories = list(track(pool.map(play, seeds, chunksize=4), "Playing", len(seeds)))
    tables = tomllib.loads(WEIGHTS.read_text("utf-8"))
    WEIGHTS.write_text(as_toml(tables, Fit(tables, stories).best()), "utf-8")
    wins = sum(story.won for story in stories)
    print(f"The old weights won {wins:,} of {len(stories):,} games. The new are in {WEIGHTS}.")


if __name__ == "__main__":
    main()
