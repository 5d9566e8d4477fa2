"""Measure the game's balance on simulated games, and print it as Markdown. See docs/balance.md."""

import argparse
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.progress import track

from benchmarks.balance_report import DIFFICULTIES, PLAYERS, Played, company_levels, report
from bot.cli.simulate import Aim, Batch, Policy
from engine import Setup
from engine.packs import load_library
from engine.terms import Difficulty


def batches(options: argparse.Namespace) -> Iterator[Batch]:
    """One for each game to play. Every sample goes round the player counts in turn."""

    def sample(
        games: int,
        expansion: bool,
        difficulty: Difficulty = "normal",
        policy: Policy = "crew",
        aim: Aim = "auto",
        company: str | None = None,
        level: int = 1,
    ) -> Iterator[Batch]:
        for game in range(games):
            roles = (None,) * PLAYERS[game % len(PLAYERS)]
            setup = Setup(roles=roles, difficulty=difficulty, company=company, level=level)
            yield Batch(options.packs, expansion, setup, options.seed, policy, aim)

    for expansion in (False, True):
        for difficulty in DIFFICULTIES:
            yield from sample(options.crew * len(PLAYERS), expansion, difficulty)
        yield from sample(options.novice, expansion, "easy", "novice")
        yield from sample(options.novice, expansion, "normal", "novice")
        yield from sample(options.random, expansion, "easy", "random")
        yield from sample(options.low, expansion, aim="low")
    for expansion, company, level in company_levels(load_library(options.packs)):
        yield from sample(options.company, expansion, company=company.id, level=level)


def play(planned: list[Batch], jobs: int) -> Iterator[Played]:
    """Each game has its own number, so no two share a deal."""
    with ProcessPoolExecutor(jobs) as pool:
        results = pool.map(Batch.play, planned, range(len(planned)), chunksize=4)
        played = map(Played, planned, results)
        yield from track(played, "Playing", len(planned), console=Console(stderr=True))


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.balance", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument(
        "--packs", type=Path, help="a folder of packs to lay over the built-in ones"
    )
    for name, default, what in (
        ("crew", 80, "crew games for each box, difficulty and player count"),
        ("novice", 180, "novice games for each box, on easy and again on normal"),
        ("random", 300, "games of random play for each box"),
        ("low", 90, "games aiming low for each box"),
        ("company", 60, "games for each level of each Company"),
        ("jobs", os.cpu_count() or 1, "processes to play in"),
    ):
        parser.add_argument(f"--{name}", type=positive, default=default, help=f"{what} ({default})")
    options = parser.parse_args()
    games = list(play(list(batches(options)), options.jobs))
    print(f"{len(games):,} simulated games, seed {options.seed}.\n")
    print("\n\n".join(report(load_library(options.packs), games)))


if __name__ == "__main__":
    main()
