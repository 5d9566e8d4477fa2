"""Run every benchmark, or the named ones, on games that nothing has been tuned to."""

import argparse
import asyncio
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Table

from benchmarks import core, interfaces, peers, processes
from benchmarks.timing import Row
from bot.service import collect_rarely
from engine.packs import load_library

PARTS = ("engine", "pictures", "discord", "big-pack", "processes")


def measure(parts: list[str], seed: int, folder: Path) -> list[Row]:
    library = load_library()
    collect_rarely()  # as the running bot does. The peers share the process, and so the setting
    peer = peers.picture_time(seed)
    big_pack = processes.write_big_pack(folder)
    rows = [Row("The peer picture", f"{peer:.1f} ms")]
    if "engine" in parts:
        rows += [*core.random_play(library, seed), *core.planner(library, seed)]
    if "pictures" in parts:
        positions, endings, crew = core.crew_games(library, seed)
        rows += [crew, *core.boards(library, positions, peer), *core.premieres(endings)]
    if "discord" in parts:
        rows += asyncio.run(interfaces.interfaces(seed, peer))
    if "big-pack" in parts:
        watch, _ = asyncio.run(interfaces.play_games(seed, big_pack, games=2))
        rows += interfaces.headline_rows(watch, peer, "Ten times the cards: ")
    if "processes" in parts:
        rows += [*processes.first_picture(), *processes.command_line(folder, big_pack)]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    options = parser.parse_args()
    table = Table("What", "Median unless stated", "Target", "Met", title=f"Seed {options.seed}")
    with TemporaryDirectory() as folder:
        for row in measure(options.only, options.seed, Path(folder)):
            table.add_row(*row[:3], {True: "yes", False: "NO", None: ""}[row.met])
    Console(width=140).print(table)


main()
