"""A database as the first release writes it opens whole, and its games go on."""

import json
import random
import re
import sqlite3
import time
from contextlib import closing
from itertools import starmap, zip_longest

import pytest

from bot.store import files
from tests.faults.fake.world import Channel
from tests.faults.format_1 import CHANNELS, DUMP, GUILD, USERS, WRITTEN_AT
from tests.faults.kills import Watched
from tests.faults.party import query


@pytest.fixture
def stored(tmp_path):
    with closing(sqlite3.connect(tmp_path / "stored.db")) as connection:
        connection.executescript(DUMP.read_text("utf-8"))
    return tmp_path / "stored.db"


@pytest.fixture
async def parties(stage, stored):
    await stage.stop()
    fake, parties = stage.fake, {}
    fake.skipped, fake.guilds[GUILD], stage.database = WRITTEN_AT - time.time(), True, stored
    for name, key in CHANNELS.items():
        party = parties[name] = Watched(fake, stored, len(USERS), random.Random(1))
        party.people, party.channel = (
            list(USERS),
            fake.channels.setdefault(key, Channel(key, GUILD)),
        )
    await stage.start()
    return parties


def holds(now, before):
    """New fields may appear, but nothing that was stored may go or change."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], value) for key, value in before.items())
    if isinstance(before, list):  # a named tuple's new fields come last
        return len(now) >= len(before) and all(starmap(holds, zip_longest(now, before)))
    return now == before


def test_it_migrates_to_what_a_new_database_has(stored, tmp_path):
    for path in (stored, tmp_path / "new.db"):
        files.migrate(path)
    schema = "SELECT name, sql FROM sqlite_schema ORDER BY name"
    assert query(stored, schema) == query(tmp_path / "new.db", schema)


async def test_it_opens_whole_and_plays_on(stage, stored, parties, caplog):
    studio = stage.bot.studio
    for key, film, snapshot in query(stored, "SELECT id, film, snapshot FROM films"):
        read = (await studio.films.by_id(key, whole_log=True)).film
        assert holds(read.model_dump(mode="json"), json.loads(film) | {"id": key})
        assert len(read.log) == read.moves
        assert not snapshot or holds(json.loads(read.game.save()), json.loads(snapshot))
    assert (await studio.players.get(USERS[0])).timezone == "Europe/London"
    assert parties["expansion"].channel.pings == parties["expansion"].awaited
    assert len(parties["meeting"].awaited) == 2

    for party in parties.values():
        await stage.do(party.slash(USERS[0], "film board"))
    assert re.search("That's a wrap|Production shut down", parties.pop("finished").texts[-1])
    for party in parties.values():
        moves = party.film["moves"]
        while party.film["moves"] < moves + 3:
            await stage.do(party.step())
        assert party.caught_up()
    assert not [record for record in caplog.records if record.name.startswith("bot")]


def test_a_migration_keeps_a_copy_and_is_all_or_nothing(stored, tmp_path, monkeypatch):
    good, bad = tmp_path / "good.sql", tmp_path / "bad.sql"
    good.write_text("ALTER TABLE films ADD COLUMN extra TEXT; -- a comment")
    bad.write_text("DELETE FROM films; SELECT nothing FROM nowhere;")
    monkeypatch.setattr(files, "MIGRATIONS", [files.MIGRATIONS[0], good, bad])

    with pytest.raises(files.Unusable):
        files.migrate(stored)

    for ending, version in ((".format-1", 1), (".format-2", 2), ("", 2)):
        assert query(files.beside(stored, ending), "PRAGMA user_version") == [(version,)]
        assert query(files.beside(stored, ending), "SELECT count(*) FROM films") == [(4,)]
