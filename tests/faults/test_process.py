"""`rollcamera run` in a process of its own."""

import asyncio
import socket
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.delivery.permissions import WANTED
from tests.faults.fake.rest import CALLBACK, EDIT, SEND
from tests.faults.fake.world import APPLICATION, TOKEN
from tests.faults.kills import survive
from tests.faults.launch import only_the_fake
from tests.faults.party import Party
from tests.faults.process import BotProcess, running_bot, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these send POSIX signals")


@pytest.fixture(autouse=True)
def the_same_deal_every_time(monkeypatch):
    monkeypatch.setenv("TEST_SEED", "5eed")


def command(bot, *arguments):
    return CliRunner().invoke(app, arguments, env={"ROLLCAMERA_DATABASE": str(bot.database)})


async def test_random_kills_lose_and_repeat_nothing(tmp_path):
    assert (await survive(3, tmp_path, games=2))["kills"] == 3


@pytest.mark.parametrize(("request_", "done"), [(SEND, True), (EDIT, False), (EDIT, True)])
async def test_a_kill_between_a_ping_and_its_record(fake, tmp_path, request_, done):
    channel = fake.add_channel()
    async with running_bot(fake, tmp_path) as bot:
        party = await Party(fake, bot.database, channel).start()
        fake.rest.fail(request_, 503, done=done, wait=bot.kill)
        await party.press(party.people[0], party.control("End turn"))
        await bot.process.wait()
        assert channel.pings and not party.caught_up()

        fake.nonces.clear()
        await bot.start()
        await until(party.caught_up)
        party.assert_on_second_turn()
        assert fake.rest.count("PUT .*/commands") == 1


async def test_a_hosts_day(fake, tmp_path):
    """Start, a second start, a backup in mid-game, SIGTERM in mid-move, and a restore."""
    channel, backup = fake.add_channel(), str(tmp_path / "copy.db")
    async with running_bot(fake, tmp_path) as bot:
        await until(lambda: command(bot, "health").exit_code == 0)
        assert f"client_id={APPLICATION}&" in bot.output
        assert f"permissions={WANTED.value}" in bot.output
        party = await Party(fake, bot.database, channel).start()

        second = BotProcess(fake, tmp_path / "second", ROLLCAMERA_DATABASE=str(bot.database))
        await second.launch()
        assert await second.process.wait() == 1
        assert second.output.startswith("Another Roll Camera! process is using")
        assert command(bot, "backup", backup).exit_code == 0
        assert "1 unfinished game" in command(bot, "doctor").output
        assert "stop it first" in command(bot, "restore", backup).output

        held = asyncio.Event()
        slow = fake.rest.fail(CALLBACK, done=True, wait=held.wait)
        await party.press(party.people[0], party.control("End turn"))
        await until(lambda: not slow.times)
        bot.process.terminate()
        await until(lambda: command(bot, "health").exit_code == 1)
        late = await party.slash(party.people[1], "hand")
        assert "restarting" in await until(lambda: late.said)
        held.set()
        assert await bot.process.wait() == 0
        party.assert_on_second_turn()

        assert command(bot, "restore", backup).exit_code == 0
        await bot.start()
        assert party.film["turn"] == 1
        await party.slash(party.people[0], "endturn")
        await until(lambda: party.film["turn"] == 2 and party.caught_up())
        assert party.showing(party.film["position"])
        assert TOKEN not in bot.output
        assert "WARNING" not in bot.output and "ERROR" not in bot.output


async def test_two_processes_share_the_servers_by_shard(fake, tmp_path):
    def shard(number):
        settings = {"ROLLCAMERA_SHARD_COUNT": "2", "ROLLCAMERA_SHARDS": str(number)}
        return running_bot(fake, tmp_path / str(number), **settings)

    channels = [fake.add_channel(), fake.add_channel()]
    async with shard(0) as first, shard(1) as second:
        for channel, own, other in zip(channels, (first, second), (second, first), strict=True):
            party = await Party(fake, own.database, channel).start()
            await party.press(party.people[0], party.control("End turn"))
            await until(lambda: party.channel.pings and party.caught_up())  # noqa: B023
            party.assert_on_second_turn()
            assert Party(fake, other.database, channel).film is None
    assert fake.rest.count("PUT .*/commands") == 1


def test_the_launcher_refuses_any_other_address():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
        only_the_fake(one.getsockname()[1]),
    ):
        socket.create_connection(one.getsockname()).close()
        with pytest.raises(PermissionError):
            socket.create_connection(two.getsockname())
        with socket.socket() as direct, pytest.raises(PermissionError):
            direct.connect(two.getsockname())
