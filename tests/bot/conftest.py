import logging

import pytest
import simcord

from bot import create_bot
from tests.bot.table import Table


@pytest.fixture
async def table(tmp_path, monkeypatch, caplog, request):
    """The real bot in a simulated server, dealing the same game every time.

    The bot answers unexpected errors with an apology, so the log is what shows that one happened.
    """
    monkeypatch.setattr("secrets.token_hex", lambda size: "5eed"[: size * 2])
    database = tmp_path / "games.db"
    env = simcord.Env(create_bot(database), settle_timeout=60)
    await env.start()
    yield Table.gather(env, database, people=7)
    await env.shutdown()
    env.raise_errors()
    if not request.node.get_closest_marker("logs_errors"):
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
        assert not [record for record in errors if record.name.startswith("bot")]
