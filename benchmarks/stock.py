"""A database full of running games, for the load benchmark."""

import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bot.film.model import Film
from bot.store.database import Database
from bot.store.films import Films, Stored
from tests.faults.fake import FakeDiscord
from tests.faults.fake.world import Channel
from tests.faults.films import delivered, lobby_of, play_until
from tests.faults.party import Party

_DISTINCT = 240  # games that are really played; the rest are copies, with other people in them
_MOST_SERVERS = 2000  # one shard takes 2,500
_CHANNELS, _PEOPLE = 2 * 10**17, 10**16


def _original(number: int, guild: int) -> Film:
    """Two to four players, one to six turns in. Every third game has the expansion."""
    chance, now = random.Random(number), time.time()
    users = [(_PEOPLE + number) * 10 + seat for seat in range(chance.randint(2, 4))]
    turn = chance.randint(1, 6)
    while True:
        film = lobby_of(guild, _CHANNELS + number, users, now, expansion=number % 3 == 0)
        if play_until(film, lambda film: film.turn >= turn, chance, now).status == "playing":
            return delivered(film)


def _copy(path: Path, games: int, guilds: list[int]) -> None:
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TEMP TABLE copies (new INTEGER PRIMARY KEY, old, home)")
        connection.executemany(
            "INSERT INTO copies VALUES (?, ?, ?)",
            (
                (number, 1 + (number - 1) % _DISTINCT, guilds[number % len(guilds)])
                for number in range(_DISTINCT + 1, games + 1)
            ),
        )
        connection.executescript(f"""
            INSERT INTO films SELECT new, home, {_CHANNELS} + new, status, wake_at, content,
                json_set(replace(film, {_PEOPLE} + old, {_PEOPLE} + new),
                         '$.guild', home, '$.channel', {_CHANNELS} + new), snapshot
                FROM copies CROSS JOIN films ON id = old;
            INSERT INTO moves SELECT new, number, turn, seat, move, events, before
                FROM copies CROSS JOIN moves ON film = old;
            INSERT INTO people SELECT new, user + (new - old) * 10
                FROM copies CROSS JOIN people ON film = old;
            PRAGMA journal_mode = WAL;
        """)


async def stock(fake: FakeDiscord, path: Path, games: int, active: int) -> list[Party]:
    """Returns the people of some of the games, picked from all over the file."""
    guilds = [fake.add_guild() for _ in range(min(_MOST_SERVERS, games // 10 + 1))]
    database = await Database.open(path)
    try:
        films = Films(database)
        for number in range(1, min(games, _DISTINCT) + 1):
            await films.save(Stored(_original(number, guilds[number % len(guilds)])), time.time())
    finally:
        await database.close()
    _copy(path, games, guilds)
    parties = []
    for number in random.Random(0).sample(range(1, games + 1), active):
        channel = Channel(_CHANNELS + number, guilds[number % len(guilds)])
        party = Party(fake, path, fake.channels.setdefault(channel.id, channel))
        party.people = [seat["user"] for seat in party.film["seats"]]
        parties.append(party)
    return parties
