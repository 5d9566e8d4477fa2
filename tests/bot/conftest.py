import logging

import pytest
import simcord

from bot import create_bot
from tests.bot.positions import CALM, SIX
from tests.bot.table import Table


@pytest.fixture
async def env(tmp_path):
    env = simcord.Env(create_bot(tmp_path / "games.db"), settle_timeout=60)
    await env.start()
    yield env
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
def table(env, tmp_path, monkeypatch, caplog, request):
    """The real bot in a simulated server, dealing the same game every time.

    The bot answers unexpected errors with an apology, so the log is what shows that one happened.
    """
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed")
    yield Table.gather(env, tmp_path / "games.db", people=7)
    if not request.node.get_closest_marker("logs_errors"):
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
        assert not [record for record in errors if record.name.startswith("bot")]


@pytest.fixture
async def game(table):
    """Two players, on a first turn with known dice and nothing in the way."""
    await table.start(players=2)
    await table.rig(pool=SIX, aside=0, **CALM)
    return table


@pytest.fixture
async def trio(table):
    """Three players. No Problem is left to bring another player into a turn."""
    await table.start(players=3)
    await table.rig(problems=(None,) * 3, problem_deck=())
    return table
