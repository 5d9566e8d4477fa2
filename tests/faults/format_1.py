"""`python -m tests.faults.format_1` writes the stored database of format 1 beside this file.

Once a release has used the format, that file stands for hosts' databases and must not be remade.
"""

import asyncio
import random
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.film.player import Player
from bot.store.database import Database
from bot.store.files import MIGRATIONS
from bot.store.films import Films, Stored
from bot.store.players import Players
from tests.faults.films import delivered, lobby_of, play_until

DUMP = Path(__file__).with_suffix(".sql")
WRITTEN_AT = 1_798_761_600.0
GUILD = 1 << 50
USERS = (101, 102, 103)
CHANNELS = {"lobby": 201, "meeting": 202, "expansion": 203, "finished": 204}


def _one_has_pitched(film):
    decision = film.game.state.decision
    return decision and decision.kind == "pitch" and len(film.game.deciders) == len(USERS) - 1


def _films():
    def lobby(name, **options):
        return lobby_of(GUILD, CHANNELS[name], USERS, WRITTEN_AT, **options)

    def played(name, done, **options):
        tries = (
            play_until(lobby(name, **options), done, random.Random(seed), WRITTEN_AT)
            for seed in range(100)
        )
        return next(filter(done, tries))

    yield delivered(lobby("lobby"))
    yield delivered(played("meeting", _one_has_pitched))
    # This one still owes its channel the records of its turns, and a ping.
    yield played("expansion", lambda film: film.turn == 3 and film.waits, expansion=True)
    yield delivered(played("finished", lambda film: film.game.outcome))


async def _fill(path):
    database = await Database.open(path)
    try:
        await Players(database).put(USERS[0], Player(timezone="Europe/London", quiet=(3, 4)))
        for film in _films():
            await Films(database).save(Stored(film), WRITTEN_AT)
    finally:
        await database.close()


if __name__ == "__main__":
    assert len(MIGRATIONS) == 1, "this release no longer writes format 1"
    with TemporaryDirectory() as folder:
        asyncio.run(_fill(Path(folder) / "games.db"))
        with closing(sqlite3.connect(Path(folder) / "games.db")) as connection:
            statements = [*connection.iterdump(), "PRAGMA user_version = 1;", ""]
    DUMP.write_text("\n".join(statements), "utf-8")
