"""`python -m benchmarks.load`: the real bot, in its own process, under a steady rain of presses.

Discord is the tests' fake, on loopback, and shares the machine. Memory is read from /proc.
"""

import asyncio
import os
import random
import time
from collections import deque
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from benchmarks.stock import stock
from tests.faults.fake import FakeDiscord, fake_discord
from tests.faults.fake.world import Interaction
from tests.faults.party import Party, controls, moving
from tests.faults.process import BotProcess, until

_PATIENCE = 30  # seconds, after which a press counts as never answered


class Rain:
    """Presses come on time whether or not the last have been answered, each in an idle game."""

    def __init__(self, parties: list[Party]) -> None:
        self._chance = random.Random(0)
        self._idle: deque[tuple[Party, Interaction | None]] = deque((p, None) for p in parties)
        self.presses: list[Interaction] = []
        self.skipped = 0

    async def fall(self, rate: float, seconds: float) -> None:
        start = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for number in range(int(rate * seconds)):
                await asyncio.sleep(start + number / rate - time.perf_counter())
                if self._idle:
                    group.create_task(self._press(*self._idle.popleft()))
                else:
                    self.skipped += 1

    async def _press(self, party: Party, last: Interaction | None) -> None:
        """A random control that leads to a move, carrying on in a private screen if one is open."""
        film = await until(lambda: party.caught_up() and party.film)
        private = moving(last.private[-1]) if last and last.private else []
        private = [each for each in private if each.position == film["position"]]
        if last and private and self._chance.random() < 0.9:
            person, offered = int(last.payload["member"]["user"]["id"]), private
        elif film["status"] != "playing":
            person, verb = _next_organiser(party, film)
            offered = [each for each in controls(party.live) if each.verb == verb]
        else:
            person, offered = self._chance.choice(party.awaited), moving(party.live)
        press = await party.press(person, self._chance.choice(offered))
        self.presses.append(press)
        try:
            if film["status"] == "over":  # a rematch is answered by the new lobby
                await until(lambda: party.film["status"] != "over" and party.caught_up())
                press.answered_after = time.perf_counter() - press.sent_at
            else:
                await asyncio.wait_for(press.answered.wait(), _PATIENCE)
        except TimeoutError:
            return
        self._idle.append((party, press))


def _next_organiser(party: Party, film: dict[str, Any]) -> tuple[int, str]:
    """Who presses what, on the way from a finished game to the next."""
    if film["status"] == "over":
        return party.people[0], "rematch"
    guests = party.people[len(film["seats"]) :]
    return (guests[0], "join") if guests else (party.people[0], "start")


async def _hammer(party: Party, rate: float) -> None:
    hand = party.control("Hand")
    while rate:
        await party.press(party.people[0], hand)
        await asyncio.sleep(1 / rate)


def _megabytes(process: int, field: str = "VmRSS") -> int:
    status = Path(f"/proc/{process}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) // 1024


def _cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _spread(seconds: list[float]) -> str:
    centiles = quantiles(seconds, n=100, method="inclusive")
    marks = {"median": centiles[49], "90%": centiles[89], "99%": centiles[98], "most": max(seconds)}
    return ", ".join(f"{name} {value * 1000:.0f} ms" for name, value in marks.items())


async def _start(bot: BotProcess, parties: list[Party]) -> None:
    started = time.perf_counter()
    await bot.start()
    print(f"Connected after {time.perf_counter() - started:.2f} s")
    for party in parties:  # each game in play needs a message to press
        command = await party.slash(party.people[0], "film board")
        await until(command.answered.is_set)
        if party is parties[0]:
            print(f"First board shown after {time.perf_counter() - started:.2f} s")


async def _measure(
    fake: FakeDiscord, bot: BotProcess, rain: Rain, rate: float, seconds: float
) -> None:
    process = bot.process.pid
    cpu, requests, memory = _cpu_seconds(process), len(fake.rest.calls), [_megabytes(process)]
    falling = asyncio.create_task(rain.fall(rate, seconds))
    for _ in range(6):
        await asyncio.sleep(seconds / 6)
        memory.append(_megabytes(process))
    await falling
    presses = rain.presses
    served = [each for each in presses if each.answered_after and "very busy" not in each.said]
    acknowledged = [each.acknowledged_after for each in presses if each.acknowledged_after]
    print(f"Presses: {len(presses)}, and {rain.skipped} not made because every game was waiting")
    print(f"Served: {len(served)}; refused as busy: {sum('very busy' in p.said for p in presses)}")
    print(f"Not acknowledged within 3 s: {len(presses) - len(acknowledged)}")
    print(f"Acknowledged: {_spread(acknowledged)}")
    print(f"Answered: {_spread([each.answered_after or 0 for each in served])}")
    print(f"CPU for a press: {(_cpu_seconds(process) - cpu) / len(presses) * 1000:.1f} ms")
    print(f"Requests for a press: {(len(fake.rest.calls) - requests) / len(presses):.2f}")
    print(f"Memory through the run: {memory} MB, at most {_megabytes(process, 'VmHWM')} MB")
    print(f"Errors in the bot's log: {bot.output.count(' ERROR ')}")


def main(
    games: Annotated[int, typer.Option(help="Running games in the database.")] = 10_000,
    active: Annotated[int, typer.Option(help="How many of them are being pressed.")] = 200,
    rate: Annotated[float, typer.Option(help="Presses a second.")] = 40,
    seconds: float = 120,
    hammer: Annotated[float, typer.Option(help="One more person's presses a second.")] = 0,
    uplink: Annotated[float, typer.Option(help="Mbit/s from the bot, or 0 for no limit.")] = 0,
) -> None:
    async def run(folder: Path) -> None:
        async with fake_discord() as fake:
            bot = BotProcess(fake, folder)
            hammered, *parties = await stock(fake, bot.database, games, active + 1)
            print(f"{games} games, in {bot.database.stat().st_size / 2**20:.0f} MB")
            try:
                await _start(bot, [hammered, *parties])
                fake.rest.limits.window, fake.rest.uplink.rate = 5, uplink * 10**6 / 8
                hammering = asyncio.create_task(_hammer(hammered, hammer))
                await _measure(fake, bot, Rain(parties), rate, seconds)
                hammering.cancel()
            finally:
                await bot.kill()

    with TemporaryDirectory() as scratch:
        asyncio.run(run(Path(scratch)))


if __name__ == "__main__":
    typer.run(main)
