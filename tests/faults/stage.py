"""The real bot over real sockets, but in the test's process, where its clock can be moved."""

import asyncio
from datetime import UTC, datetime

import discord
import pytest

from bot.client import RollCamera
from engine.packs import load_library
from tests.faults.fake import fake_discord
from tests.faults.fake.world import TOKEN
from tests.faults.launch import only_the_fake
from tests.faults.party import Party
from tests.faults.process import until


class Stage:
    def __init__(self, fake, database):
        self.fake, self.database = fake, database

    async def start(self, **options):
        self.bot = RollCamera(self.database, load_library(), **options)
        self.bot._connection.guild_ready_timeout = 0.02
        self.bot.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
        self._running = asyncio.create_task(self.bot.start(TOKEN))
        await until(lambda: self._running.done() or self.bot.is_ready())
        assert not self._running.done(), self._running.exception()
        await self.settle()

    async def stop(self):
        await self.bot.close()
        await self._running

    async def settle(self):
        """Wait until the bot has read all that the gateway has sent, and is doing nothing."""

        def idle():
            sessions = self.fake.gateway.sessions.items()
            read = all(
                self.bot._get_websocket(shard_id=n).sequence == s.sequence for n, s in sessions
            )
            names = (task.get_name() for task in asyncio.all_tasks())
            busy = any(name.startswith(("discord.py: on_", "CommandTree")) for name in names)
            return read and not (busy or self.bot.studio.alarm._tasks)

        await until(idle)

    async def do(self, action):
        result = await action
        await self.settle()
        return result

    async def skip(self, seconds):
        """Move the clock on, long enough for Discord to forget its nonces, and ring the alarm."""
        self.fake.skipped += seconds
        if seconds > 300:
            self.fake.nonces.clear()
        self.bot.studio.alarm.ring()
        await self.settle()

    async def party(self, people=2, **options):
        channel = self.fake.add_channel(**options)
        await self.fake.gateway.invite_bot(channel.guild)
        party = await self.do(Party(self.fake, self.database, channel, people).start())
        self.fake.rest.calls.clear()
        return party

    async def end_turn(self, party):
        return await self.do(party.press(party.awaited[0], party.control("End turn")))


@pytest.fixture
async def fake():
    async with fake_discord() as fake:
        yield fake
    assert not fake.rest.crashes


@pytest.fixture
async def stage(fake, tmp_path, monkeypatch):
    monkeypatch.setattr(discord.utils, "utcnow", lambda: datetime.fromtimestamp(fake.now(), UTC))
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed")
    stage = Stage(fake, tmp_path / "games.db")
    with only_the_fake(fake.port):
        await stage.start()
        yield stage
        await stage.stop()


@pytest.fixture
async def party(stage):
    """Two people, at the start of the first one's turn."""
    return await stage.party()
