"""What is timed in a process of its own: the command line, and the first picture after a start."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import data
from benchmarks.timing import Row, milliseconds
from tests.engine.replays.shelf import exported

_FIRST_PICTURE = """
import time, render
from engine import Game, Setup
from engine.packs import load_library
view = Game.start(load_library().content(True), Setup(roles=(None,) * 3), 1).game.view()
start = time.perf_counter()
render.board_png(view)
print((time.perf_counter() - start) * 1000)
"""


def write_big_pack(folder: Path, times: int = 10) -> Path:
    """Copies of every built-in card under new ids, until the library is so many times its size."""
    built_in = Path(data.__file__).parent
    for pack in ("base", "b-movie"):
        cards = [f for f in (built_in / pack).glob("*.toml") if f.stem not in ("pack", "actions")]
        target = folder / "packs" / f"more-{pack}"
        target.mkdir(parents=True)
        (target / "pack.toml").write_text(f"[pack]\nexpansion = {str(pack != 'base').lower()}\n")
        for file in cards:
            text = file.read_text("utf-8")
            copies = (
                re.sub(r'(?m)^id = "(.{1,29}).*"', rf'id = "x{n}-\1"', text)
                for n in range(1, times)
            )
            (target / file.name).write_text("\n".join(copies), "utf-8")
    return folder / "packs"


def first_picture() -> Iterator[Row]:
    runs = [
        float(subprocess.check_output([sys.executable, "-c", _FIRST_PICTURE])) for _ in range(3)
    ]
    yield Row("First board after a start, with cold caches", f"{median(runs):.0f} ms")


def command_line(folder: Path, big_pack: Path) -> Iterator[Row]:
    root, program = Path(__file__).parent.parent, Path(sys.executable).with_name("rollcamera")
    recording = folder / "game.json"
    recording.write_text(json.dumps(exported("expansion")))
    commands: dict[str, list[object]] = {
        "--help": [],
        "cards --json": [],
        "cards --json --packs (ten times the size)": [big_pack],
        "simulate --games 200 --policy random --json": [],
        "simulate --games 20 --policy crew --json": [],
        "pack check (the example)": [root / "docs/example-pack"],
        "replay (a recorded game)": [recording],
        "doctor": [],
    }
    for name, paths in commands.items():
        arguments = [program, *name.split(" (")[0].split(), *map(str, paths)]
        run = partial(
            subprocess.run, arguments, cwd=folder, capture_output=True, check=name != "doctor"
        )
        yield Row(f"rollcamera {name}", f"{milliseconds(run) / 1000:.2f} s")
