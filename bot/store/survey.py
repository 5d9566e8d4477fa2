"""Reading every row, to name each that is damaged and what that costs."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache

from bot.film.model import Film
from bot.store import rows
from bot.store.rows import DAMAGE
from engine.content import Content

_NOT_NUMBERS = {
    "films: the timer of film {} is not a time, so it reminds nobody until its next move": (
        "SELECT id FROM films WHERE typeof(wake_at) NOT IN ('real', 'null')"
    ),
    "departures: the date for server {} is not a time; delete the row": (
        "SELECT guild FROM departures WHERE typeof(removed_at) != 'real'"
    ),
    "facts: {} is not a time; delete the row": (
        "SELECT name FROM facts WHERE name = 'logins' AND CAST(value AS REAL) != value"
    ),
}


def unfinished_games(connection: sqlite3.Connection) -> int:
    query = "SELECT count(*) FROM films WHERE status != 'over'"
    return int(connection.execute(query).fetchone()[0])


def damaged_rows(connection: sqlite3.Connection) -> list[str]:
    """A line for each, beginning with its table. None quotes the row, which may hold a hand."""
    connection.execute("BEGIN")  # one moment's state, while the bot writes
    try:
        return [
            *_players(connection),
            *_games(connection),
            *(
                line.format(key)
                for line, query in _NOT_NUMBERS.items()
                for (key,) in connection.execute(query)
            ),
        ]
    finally:
        connection.rollback()


def _players(connection: sqlite3.Connection) -> Iterator[str]:
    for user, settings in connection.execute(f"SELECT user, {rows.SETTINGS} FROM players"):
        try:
            rows.read_player(settings)
        except DAMAGE:
            yield f"players: user {user} has the default settings until they use `/me`"


def _games(connection: sqlite3.Connection) -> Iterator[str]:
    @lru_cache(maxsize=8)
    def cards(key: int | None) -> Content | None:
        try:
            (text,) = connection.execute(rows.CARDS, (key,)).fetchone()
            return Content.from_json(text.decode())
        except DAMAGE:
            return None

    for (key,) in connection.execute("SELECT id FROM contents"):
        if not cards(key):
            yield f"contents: card set {key} cannot be read, nor can the films that use it"
    for row in connection.execute(f"SELECT {rows.FILM_COLUMNS} FROM films"):
        key, content, _, channel, status, *_ = row
        try:
            film = rows.read_film(row, cards(content))
        except DAMAGE:
            if status == b"over":
                yield f"films: film {key} cannot be read; it is over, and left out of the history"
            else:
                yield f"films: film {key} cannot be read; `/film end` frees channel {channel}"
        else:
            yield from _moves(connection, film) if film.started else ()


def _moves(connection: sqlite3.Connection, film: Film) -> Iterator[str]:
    query = f"SELECT {rows.MOVE_COLUMNS} FROM moves WHERE film = ?"
    found = {row[0]: row for row in connection.execute(query, (film.id,))}
    for number in range(film.moves):
        try:
            rows.read_entry(found[number], film)
        except DAMAGE:
            yield f"moves: move {number} of film {film.id} is lost from its story and its export"
