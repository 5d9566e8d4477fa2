"""What a host types and saves, and the one sentence that they get when it is wrong."""

import asyncio
import errno
import logging
import os
import re
import socket
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
import yarl
from typer.testing import CliRunner

import data
from bot import health
from bot.cli import app
from bot.client import RollCamera
from bot.film.player import DAY
from bot.logs import Discreet, describe
from bot.service import CannotRun, pause_before_login, serve
from bot.settings import Settings
from bot.store import files
from bot.store.database import Database
from engine.packs import load_library
from tests.faults.fake.world import TOKEN
from tests.faults.format_1 import DUMP
from tests.faults.launch import only_the_fake
from tests.faults.party import query
from tests.faults.process import until
from tests.faults.stage import fake

__all__ = ["fake"]

ROOT = Path(__file__).parents[2]
DATABASE = Path("rollcamera.db")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("ROLLCAMERA_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.fixture
def rollcamera(monkeypatch):
    """The command line, with Discord at a port of ours where nothing listens."""
    monkeypatch.setattr("bot.logs.start_logging", lambda: None)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with only_the_fake(silent.getsockname()[1]):
            yield lambda *arguments, **env: CliRunner().invoke(app, arguments, env=env)


@pytest.fixture
def games():
    with closing(sqlite3.connect(DATABASE)) as connection:
        connection.executescript(DUMP.read_text("utf-8"))


def assert_refused(result, words):
    assert result.exit_code == 1
    assert words in result.stderr
    assert len(result.output.splitlines()) == 1
    assert TOKEN not in result.output


@pytest.mark.parametrize(
    "saved",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\nROLLCAMERA_PACKS=\r\n",
        f'# mine, café\n\nDISCORD_TOKEN="{TOKEN}"  # secret\nOTHER=1',
        f"  DISCORD_TOKEN = '{TOKEN} '  \n",
        f"export DISCORD_TOKEN=Bot {TOKEN}\n",
        f"discord_token=“{TOKEN}”",
        (ROOT / ".env.example").read_text().replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}"),
    ],
)
def test_the_token_is_read_however_it_was_saved(saved):
    Path(".env").write_bytes(saved.encode())
    assert Settings.read().usable_token() == TOKEN


def test_the_environment_wins_and_loses_its_quotes(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=old")
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"\r')
    assert Settings.read().usable_token() == TOKEN


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_named_as_such(rollcamera, encoding):
    Path(".env").write_text(f"# café\nDISCORD_TOKEN={TOKEN}", encoding)
    assert_refused(rollcamera("run"), "save it again as UTF-8")


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "Set DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": f"{TOKEN}\u200b"}, "stray character"),
        ({"ROLLCAMERA_SHARD_COUNT": "two"}, "ROLLCAMERA_SHARD_COUNT cannot be used"),
        ({"ROLLCAMERA_SHARD_COUNT": "0"}, "ROLLCAMERA_SHARD_COUNT cannot be used"),
        ({"ROLLCAMERA_SHARDS": "0-1"}, "ROLLCAMERA_SHARDS cannot be used"),
        ({"ROLLCAMERA_SHARD_COUNT": "2", "ROLLCAMERA_SHARDS": "1, 2"}, "from 0 to 1"),
        ({"ROLLCAMERA_DATABASE": "folder"}, "Cannot use folder"),
        ({}, "Cannot reach Discord"),
    ],
)
def test_run_says_what_is_wrong(rollcamera, env, words):
    Path("folder").mkdir()
    assert_refused(rollcamera("run", **{"DISCORD_TOKEN": TOKEN} | env), words)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda: query(DATABASE, "PRAGMA user_version = 99"), "newer release"),
        (lambda: query(DATABASE, "PRAGMA user_version = 0"), "not a Roll Camera! database"),
        (lambda: DATABASE.write_text("Shopping list\n" * 99), "damaged"),
        (lambda: DATABASE.write_bytes(DATABASE.read_bytes()[:20_000]), "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_left_untouched(rollcamera, games, spoil, words):
    spoil()
    before = DATABASE.read_bytes()
    assert_refused(rollcamera("run", DISCORD_TOKEN=TOKEN), words)
    assert words in rollcamera("doctor").output
    assert DATABASE.read_bytes() == before


@pytest.mark.parametrize(
    ("token", "close_code", "words"),
    [
        ("wrong", None, "refused DISCORD_TOKEN"),
        (TOKEN, 4004, "refused DISCORD_TOKEN"),
        (TOKEN, 4011, "raise ROLLCAMERA_SHARD_COUNT"),
    ],
)
async def test_discords_refusals_are_explained(fake, token, close_code, words):
    fake.gateway.refuse_with = close_code
    with only_the_fake(fake.port), pytest.raises(CannotRun, match=words):
        await serve(RollCamera(DATABASE, load_library()), token, DATABASE, print)


@pytest.mark.parametrize("shards", [1, 4])
async def test_a_restart_loop_cannot_use_up_the_days_logins(shards):
    database, moment, pauses = await Database.open(DATABASE), 0, []
    await database.write("PRAGMA synchronous = OFF")
    try:
        while moment < DAY:
            pauses.append(await pause_before_login(database, shards, moment))
            moment += pauses[-1] + 1
        assert await pause_before_login(database, shards, moment + DAY) == 0
    finally:
        await database.close()
    assert pauses[:10] == [0] * 10
    assert len(pauses) * shards < 600


async def test_a_start_that_must_wait_does_not_connect(fake, caplog):
    files.migrate(DATABASE)
    query(DATABASE, "INSERT INTO facts VALUES ('logins', '1e12')")
    invited = asyncio.Event()
    with only_the_fake(fake.port):
        bot = RollCamera(DATABASE, load_library())
        serving = asyncio.create_task(serve(bot, TOKEN, DATABASE, lambda _: invited.set()))
        await until(lambda: "keeps being restarted" in caplog.text)
        serving.cancel()
        await asyncio.wait([serving])
    assert invited.is_set()
    assert fake.gateway.logins == 0


def test_health_lapses_when_the_bot_dies_without_a_word(rollcamera):
    assert_refused(rollcamera("health"), "not connected")
    health.report(DATABASE, connected=True)
    assert rollcamera("health").exit_code == 0
    os.utime(files.beside(DATABASE, ".connected"), (0, 0))
    assert_refused(rollcamera("health"), "not connected")


def test_doctor_passes_a_new_host_and_makes_nothing(rollcamera):
    result = rollcamera("doctor", DISCORD_TOKEN=TOKEN)
    assert result.exit_code == 0
    assert TOKEN not in result.output
    assert list(Path().iterdir()) == []


def test_doctor_names_every_fault(rollcamera, games):
    query(DATABASE, "UPDATE films SET snapshot = '{}' WHERE id = 2")
    Path("pack.toml").write_text("not toml")
    result = rollcamera("doctor", ROLLCAMERA_PACKS="pack.toml")
    assert result.exit_code == 1
    assert re.findall(r"FAULT (\w+)", result.output) == ["Token", "Database", "Packs"]
    assert "film 2" in result.output


def test_a_backup_overwrites_nothing_and_is_private(rollcamera, games):
    assert rollcamera("backup").exit_code == 0
    (copy,) = Path().glob("rollcamera-*")
    assert query(copy, "SELECT count(*) FROM films") == [(4,)]
    assert os.name != "posix" or stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert_refused(rollcamera("backup", str(copy)), "exists already")
    assert_refused(rollcamera("backup", ROLLCAMERA_DATABASE="typo.db"), "typo.db")


def test_a_backup_makes_its_folder_and_leaves_nothing_of_a_damaged_database(rollcamera, games):
    assert rollcamera("backup", "backups/").exit_code == 0
    assert len(list(Path("backups").iterdir())) == 1

    Path("empty.db").touch()
    assert_refused(rollcamera("backup", "other", ROLLCAMERA_DATABASE="empty.db"), "empty.db is dam")
    assert not Path("other").exists()


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        (".env", "ROLLCAMERA_PACK=mine", "Did you mean ROLLCAMERA_PACKS"),
        (".env", "\nDISCORD_TOKN=hush", "Did you mean DISCORD_TOKEN"),
        (".env", 'EDITOR=ed\nDISCORD_TOKEN="hush', "Line 2"),
        (".env.txt", "DISCORD_TOKEN=hush", "rename it"),
    ],
)
def test_the_doctor_finds_slips_in_the_settings_file(rollcamera, name, text, advice):
    Path(name).write_text(text)
    output = rollcamera("doctor").output

    assert re.search(f"FAULT .env: .*{advice}", output)
    assert "hush" not in output


def test_the_demo_says_when_its_port_is_taken(rollcamera):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert_refused(rollcamera("demo", "--no-browser", "--port", port), f"Port {port}")


def test_a_restore_takes_only_a_sound_backup_and_keeps_what_it_replaces(rollcamera, games):
    rollcamera("backup", "good.db")
    Path("empty.db").touch()
    assert_refused(rollcamera("restore", "empty.db"), "damaged")

    DATABASE.write_text("ruined")
    files.beside(DATABASE, "-wal").write_text("left by a crash")
    assert rollcamera("restore", "good.db").exit_code == 0
    assert query(DATABASE, "SELECT count(*) FROM films") == [(4,)]
    kept = {file.read_text() for file in Path().glob("*.replaced-*")}
    assert kept == {"ruined", "left by a crash"}


def test_the_log_quotes_no_request():
    url = yarl.URL("http://127.0.0.1/webhooks/1/secret")
    request = aiohttp.RequestInfo(url, "GET", {"Authorization": "Bot secret"})
    error = RuntimeError("secret")
    error.__cause__ = aiohttp.ClientResponseError(request, ())
    record = logging.makeLogRecord(
        {"msg": f"Task failed\nfuture: {error!r}", "exc_info": (RuntimeError, error, None)}
    )
    line = Discreet().format(record)
    assert line.endswith("Task failed\nClientResponseError\nRuntimeError")


def test_the_log_quotes_no_interactions_token():
    for number in (None, errno.ECONNRESET):
        error = aiohttp.ClientOSError(number, "Can not write request body for /webhooks/1/secret")
        assert "secret" not in describe(error)
    assert os.strerror(errno.ECONNRESET) in describe(error)


def test_the_privacy_page_fits_in_one_message():
    assert len((Path(data.__file__).parent / "privacy.md").read_text("utf-8")) <= 1800
