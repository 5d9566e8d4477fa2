"""`rollcamera simulate`: whole games played by computer players, on every core."""

import gc
import json
import os
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

import typer

from bot.cli.common import PacksOption, fail, open_library

if TYPE_CHECKING:
    from engine import Setup
    from engine.content import Content
    from engine.simulation.summary import Result

MAX_GAMES = 100_000
MAX_JOBS = 61  # the most that a process pool takes on Windows

Policy = Literal["random", "novice", "crew"]
Aim = Literal["high", "low", "auto"]


class Batch(NamedTuple):
    """What a process needs to play any of the games. Each loads the packs for itself."""

    packs: Path | None
    expansion: bool
    setup: "Setup"
    seed: int
    policy: Policy
    aim: Aim

    @property
    def content(self) -> "Content":
        return _content(self.packs, self.expansion)

    def play(self, number: int) -> "Result":
        from engine.simulation import play_game
        from engine.simulation.summary import result_of

        seed = f"{self.seed}/{number}"
        gc.disable()  # a search makes garbage fast, but hardly any cycles
        try:
            return result_of(play_game(self.content, self.setup, seed, self.policy, self.aim))
        finally:
            gc.enable()


@cache
def _content(packs: Path | None, expansion: bool) -> "Content":
    return open_library(packs).content(expansion)


def simulate(
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    players: Annotated[int, typer.Option(help="Seats at the table, from 1 to 6.")] = 3,
    difficulty: Annotated[
        Literal["easy", "normal", "hard"], typer.Option(help="It sets the starting dials.")
    ] = "normal",
    policy: Annotated[Policy, typer.Option(help="Who plays.")] = "crew",
    seed: Annotated[int, typer.Option(help="The same seed gives the same games.")] = 0,
    aim: Annotated[
        Aim, typer.Option(help='Aim for high Quality, for "So Bad It\'s Great!", or for either.')
    ] = "auto",
    expansion: Annotated[bool, typer.Option("--expansion", help="Add the B-Movie cards.")] = False,
    company: Annotated[str | None, typer.Option(help="A Production Company's id.")] = None,
    level: Annotated[int, typer.Option(help="The Company's level.")] = 1,
    packs: PacksOption = None,
    jobs: Annotated[
        int | None, typer.Option(help="Processes to play in.", show_default="one for each core")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a report.")] = False,
) -> None:
    """Play simulated games, and report how they went."""
    from bot.cli.report import print_report
    from engine import BadSetup, Setup
    from engine.dealing import check_setup
    from engine.simulation.summary import summarise
    from engine.terms import MAX_PLAYERS

    jobs = min(os.cpu_count() or 1, MAX_JOBS) if jobs is None else jobs
    for option, value, most in (
        ("games", games, MAX_GAMES),
        ("players", players, MAX_PLAYERS),
        ("jobs", jobs, MAX_JOBS),
    ):
        if not 1 <= value <= most:
            fail(f"--{option} must be from 1 to {most:,}.")
    if level != 1 and not company:
        fail("--level needs a --company.")
    setup = Setup(roles=(None,) * players, difficulty=difficulty, company=company, level=level)
    batch = Batch(packs, expansion, setup, seed, policy, aim)
    if company and company not in batch.content.companies:
        fail(_no_such_company(batch, company))
    try:
        check_setup(batch.content, setup)
    except BadSetup as error:
        fail(error)
    _check_aim(batch)

    began = time.perf_counter()
    summary = summarise(batch.content, list(_play(batch, games, min(jobs, games))))
    seconds = round(time.perf_counter() - began, 3)
    options = {
        "players": players, "difficulty": difficulty, "policy": policy, "aim": aim, "seed": seed,
        "expansion": expansion, "company": company, "level": level,
    }  # fmt: skip
    if as_json:
        typer.echo(json.dumps({**options, "seconds": seconds, **summary}))
    else:
        print_report(_heading(batch), summary, seconds)


def _no_such_company(batch: Batch, company: str) -> str:
    from engine.packs.mistakes import advice, quoted

    if company in _content(batch.packs, True).companies:
        return f"{quoted(company)} is a Company from the expansion: add --expansion."
    return f"{quoted(company)} is not a Company.{advice(company, batch.content.companies)}"


def _check_aim(batch: Batch) -> None:
    from engine.rules.laws import laws_of

    other = {"high": "low", "low": "high"}.get(batch.aim)
    laws = laws_of(batch.content, batch.setup.company, batch.setup.level, (None, None, None))
    if f"{other}_only" in laws.switches:
        fail(f"--aim {batch.aim} cannot win for this Company, which takes only {other} Quality.")


def _heading(batch: Batch) -> str:
    from engine.terms import counted

    setup = batch.setup
    parts = [f"{batch.policy} policy", counted(len(setup.roles), "player"), setup.difficulty]
    if batch.expansion:
        parts.append("with the expansion")
    if batch.aim != "auto":
        parts.append(f"aiming {batch.aim}")
    if company := batch.content.companies.get(setup.company or ""):
        parts.append(f"{company.title} level {setup.level}" if company.levels else company.title)
    return ", ".join((*parts, f"seed {batch.seed}"))


def _play(batch: Batch, games: int, jobs: int) -> Iterator["Result"]:
    """The results in the order of their games, however many processes play them."""
    from concurrent.futures import ProcessPoolExecutor

    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    pool = ProcessPoolExecutor(jobs)  # it starts no process until it is given work
    try:
        chunk = 25 if batch.policy == "random" else 1
        numbers = range(games)
        results = (
            pool.map(batch.play, numbers, chunksize=chunk) if jobs > 1 else map(batch.play, numbers)
        )
        yield from track(
            results,
            "Playing",
            games,
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
    finally:
        pool.shutdown(cancel_futures=True)
