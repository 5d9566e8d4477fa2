"""`python -m tests.faults.kills 200`: SIGKILL the bot at random moments while games are played."""

import asyncio
import json
import random
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.faults.fake import fake_discord
from tests.faults.party import Party, controls, moving, query
from tests.faults.process import running_bot, until


class Watched(Party):
    """Plays at random, and keeps its own account of what should have happened."""

    def __init__(self, fake, database, people, chance):
        super().__init__(fake, database, people=people)
        self._chance = chance
        self.shown = {}  # film: the furthest position that anybody has seen
        self.due = []  # the pings that the moves so far call for
        self.tally = Counter()
        self._log = []
        self._last = None  # the press that is being dealt with, and the film before it

    def saw(self, message):
        for control in controls(message):
            film = int(control.custom_id.split(":")[0])
            self.shown[film] = max(self.shown.get(film, 0), control.position)

    async def play(self, repeat=False):
        if repeat and self._last:
            await self._press_again()
        while True:
            await self.step()

    async def step(self):
        self.account()
        film = self.film
        if not film or film["status"] != "playing":
            await self._answer(await self._organise(film))
            return
        message = await until(lambda: self.showing(film["position"]))
        person = self._chance.choice(self.awaited)
        while message and moving(message) and self.film["moves"] == film["moves"]:
            control = self._chance.choice(moving(message))
            self._last = person, control, film
            press = await self._answer(await self.press(person, control))
            message = press.private[-1] if press.private and self._chance.random() < 0.9 else None

    async def _organise(self, film):
        self._last = None
        seated = len(film["seats"]) if film and film["status"] == "lobby" else 0
        if seated < len(self.people):
            return await self.slash(self.people[seated], "film join" if seated else "film new")
        self._last = self.people[0], None, film  # the first Problem may ask something of another
        return await self.slash(self.people[0], "film start")

    @staticmethod
    async def _answer(interaction):
        await until(interaction.answered.is_set)
        return interaction

    async def _press_again(self):
        """Someone whose press seemed to fail presses again. If it had counted, nothing happens."""
        person, control, before = self._last
        film = self.film
        if control and film["moves"] != before["moves"] and control.verb != "hand":
            await self._answer(await self.press(person, control))
            assert self.film["moves"] == film["moves"], "a move was applied twice"
            self.tally["repeated presses refused"] += 1

    def account(self):
        """Whoever is newly awaited is due a ping, unless it was their own press that did it."""
        if not self._last:
            return
        (person, _, before), film = self._last, self.film
        for seat, wait in film["waits"].items():
            user = film["seats"][int(seat)]["user"]
            if user != person and wait["since"] != before["waits"].get(seat, {}).get("since"):
                self.due.append(user)
        self._last = None

    def check_stored(self):
        for film, position in self.shown.items():
            ((stored,),) = query(self.database, "SELECT film FROM films WHERE id = ?", film)
            assert json.loads(stored)["position"] >= position, "a move was shown, and then lost"
        log = query(
            self.database,
            "SELECT id, number, seat, move FROM moves JOIN films ON id = moves.film"
            " WHERE channel = ? ORDER BY id, number",
            self.channel.id,
        )
        assert log[: len(self._log)] == self._log, "the log was rewritten"
        self._log = log

    def check_channel(self):
        sent, due = Counter(self.channel.pings), Counter(self.due)
        assert sent == due, f"pings lost: {due - sent}; pings too many: {sent - due}"
        assert all(self.channel.notifications), "a phone showed a blank notification"
        assert not _unedited(self), "a ping never became its screen"
        markers = [message["components"][0]["id"] for message in self.channel.messages.values()]
        assert len(set(markers)) == len(markers), "a message was sent twice"
        assert len(self.boards) <= 1
        self.tally.update(moves=len(self._log), pings=len(self.due), games=len(self.shown))


async def survive(kills, folder, seed=0, games=4):
    chance, tally = random.Random(seed), Counter()
    async with fake_discord() as fake, running_bot(fake, folder) as bot:
        parties = [Watched(fake, bot.database, 2 + n % 3, chance) for n in range(games)]
        by_channel = {party.channel: party for party in parties}
        fake.on_show = lambda channel, message: by_channel[channel].saw(message)
        fake.rest.limits.window = 1
        fake.rest.latency = lambda: chance.uniform(0, 0.03)
        for party in parties:
            await fake.gateway.invite_bot(party.channel.guild)
            while not party.film or party.film["status"] == "lobby":
                await party.step()  # which accounts for a ping that the first Problem calls for
        for _ in range(kills):
            await _play_until_killed(bot, parties, chance)
            for party in parties:
                party.check_stored()
            tally["kills"] += 1
            tally["kills with messages owed"] += not all(party.caught_up() for party in parties)
            tally["kills between a send and its record"] += any(map(_unnoted, parties))
            tally["kills between a ping and its edit"] += any(map(_unedited, parties))
            if chance.random() < 0.5:  # as if it had stayed down for longer than nonces last
                fake.nonces.clear()
            query(bot.database, "DELETE FROM facts WHERE name = 'logins'")
            await bot.start()
        for party in parties:  # every game goes on
            before = party.film
            while (party.film["moves"], party.film["seats"]) == (before["moves"], before["seats"]):
                await party.step()
            party.account()
            await until(party.caught_up)
            party.check_stored()
            party.check_channel()
            tally += party.tally
        assert not fake.rest.crashes
        assert " ERROR " not in bot.output, bot.output
    return tally


async def _play_until_killed(bot, parties, chance):
    playing = [asyncio.create_task(party.play(repeat=True)) for party in parties]
    calls = parties[0].fake.rest.calls
    calls.clear()
    requests = chance.randint(1, 30)
    await until(lambda: len(calls) >= requests or any(task.done() for task in playing))
    await asyncio.sleep(chance.uniform(0, 0.05))
    await bot.kill()
    for task in playing:
        task.cancel()
    for task in playing:
        with suppress(asyncio.CancelledError):
            await task
    await asyncio.sleep(0.07)  # requests that were on their way arrive all the same


def _unnoted(party):
    film = party.film
    return not film["live"]["message"] and bool(party.showing(film["position"]) or _unedited(party))


def _unedited(party):
    return any(message["content"] for message in party.channel.messages.values())


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        figures = asyncio.run(survive(int(sys.argv[1]), Path(scratch), seed=random.random()))
    print("\n".join(f"{count:6} {what}" for what, count in figures.items()))
