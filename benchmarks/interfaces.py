"""Presses, slash commands and autocomplete, through the real bot in a simulated Discord.

Each time runs from the interaction's arrival until the bot has nothing left to do for it: rules,
durable commit, screen, picture, and the simulator's own handling of the requests.
"""

import random
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from unittest.mock import patch

import simcord

import render
from benchmarks.timing import Row, percentile, spread
from bot import create_bot, router
from bot.delivery.address import Address
from engine.crew import advise
from tests.bot.fingers import play_by_presses
from tests.bot.table import Table, controls

GAMES = 8
TYPED = ("", "s", "bu", "pla", "the", "meting", "dirctor", "new york")


class Stopwatch:
    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.times: dict[str, list[float]] = defaultdict(list)
        self.requests: list[int] = []

    def timing(self, handle: Callable[[Any], Awaitable[None]]) -> Callable[[Any], Awaitable[None]]:
        async def timed(interaction: Any) -> None:  # noqa: ANN401
            log = self.env.backend.http_requests
            sent, start = len(log), perf_counter()
            await handle(interaction)
            elapsed, name = (perf_counter() - start) * 1000, _name(interaction)
            self.times[name].append(elapsed)
            if name == "press play" and not interaction.message.flags.ephemeral:
                posted = any(request.path.startswith("/channels") for request in log[sent:])
                self.times["ordinary" if not posted else "handing over"].append(elapsed)
                self.requests += [] if posted else [len(log) - sent]

        return timed


def _name(interaction: Any) -> str:  # noqa: ANN401
    data = interaction.data
    if "custom_id" in data:
        return f"press {Address.read(data['custom_id'], data.get('values', [])).verb}"
    sub = [option["name"] for option in data.get("options", ()) if option["type"] == 1]
    kind = "autocomplete" if interaction.type.name == "autocomplete" else "command"
    return f"{kind} /{' '.join((data['name'], *sub))}"


@asynccontextmanager
async def _timed_table(packs: Path | None) -> AsyncIterator[tuple[Table, Stopwatch]]:
    with TemporaryDirectory() as folder:
        database = Path(folder) / "bench.db"
        bot = create_bot(database, packs)
        async with simcord.run(bot, settle_timeout=60) as env:
            render.warm_up(bot.studio.library.content(expansion=True))
            watch = Stopwatch(env)
            with (
                patch.object(router, "press", watch.timing(router.press)),
                patch.object(bot.tree, "_call", watch.timing(bot.tree._call)),
            ):
                yield Table.gather(env, database, people=7), watch


async def _look_around(table: Table, chance: random.Random) -> None:
    """What people do between moves: type into every autocomplete, and open what can be opened."""
    if chance.random() > 0.15 or (await table.film()).status != "playing":
        return
    person, typed = (await table.awaited())[0], chance.choice(TYPED)
    for command in table.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            if option.autocomplete:
                await person.autocomplete(table.channel, command.qualified_name, option.name, typed)
    presses = table.presses
    await table.slash(
        person, chance.choice(("hand", "hint", "me", "film log", "film seats", "help"))
    )
    harmless = ("details", "why", "words", "hand", "log", "place")
    looks = [each for each in controls(await table.live()) if each.verb in harmless]
    await table.press(person, chance.choice(looks))
    table.presses = presses


async def _other_commands(table: Table) -> None:
    ada, bo = table.people[:2]
    for name in ("film history", "film export", "tutorial", "rules"):
        await table.slash(ada, name)
    await table.slash(
        ada, "card", **{table.env.bot.tree.get_command("card").parameters[0].name: "director"}
    )
    await table.press(ada, "Rematch")
    await table.press(bo, "^Join")
    await table.press(ada, "^Start")
    person = (await table.awaited())[0]
    for name in (
        "film board",
        "film snooze",
        "film pause",
        "film resume",
        "shoot",
        "undo",
        "endturn",
        "meeting",
    ):
        await table.slash(person, name)
    await table.slash(ada, "suggest", move="end")
    await table.slash(ada, "play", move="end")
    await table.slash(bo, "film handover", to=table.people[6])
    await table.slash(bo, "film leave")
    for person in table.people:
        await table.slash(person, "film end")


async def play_games(seed: int, packs: Path | None, games: int) -> tuple[Stopwatch, list[int]]:
    chance, presses = random.Random(seed), []
    async with _timed_table(packs) as (table, watch):
        for number in range(games):
            await table.start(players=number % 4 + 1, expansion=bool((number + number // 4) % 2))
            presses += await play_by_presses(
                table, lambda view: advise(view).moves, lambda: _look_around(table, chance)
            )
            await _other_commands(table)
    return watch, presses


def headline_rows(watch: Stopwatch, peer: float, prefix: str = "") -> list[Row]:
    ordinary = watch.times["ordinary"]
    ratio = peer / median(ordinary)
    typing = [t for name, times in watch.times.items() if "autocomplete" in name for t in times]
    return [
        Row(f"{prefix}A whole press", f"{spread(ordinary)}: {ratio:.1f}x", "20x", ratio >= 20),
        Row(f"{prefix}Autocomplete", spread(typing), "99% 20 ms", percentile(typing, 0.99) <= 20),
    ]


async def interfaces(seed: int, peer: float) -> list[Row]:
    watch, presses = await play_games(seed, None, GAMES)
    requests = median(watch.requests)
    return [
        *headline_rows(watch, peer),
        Row("Requests for an ordinary press", f"{requests:g}", "1", requests == 1),
        Row(
            "Presses in a crew's turn",
            f"{median(presses):g} median, 90% {percentile(presses, 0.9)} (n={len(presses)})",
            "6",
            median(presses) <= 6,
        ),
        Row("A press that posts the next message", spread(watch.times["handing over"])),
        *(
            Row(name, spread(times))
            for name, times in sorted(watch.times.items())
            if "/" in name or name.startswith("press")
        ),
    ]
