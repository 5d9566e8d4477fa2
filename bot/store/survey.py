"""Reading every unfinished game, to find any that is damaged."""

import sqlite3
from functools import cache

from bot.film.model import Film
from bot.store.films import DAMAGE
from engine import Game
from engine.content import Content


def survey(connection: sqlite3.Connection) -> tuple[int, list[int]]:
    """How many there are, and the ids of those that cannot be read."""

    @cache
    def cards(key: int) -> Content:
        (text,) = connection.execute("SELECT json FROM contents WHERE id = ?", (key,)).fetchone()
        return Content.from_json(text)

    games, unreadable = 0, []
    query = "SELECT id, content, film, snapshot FROM films WHERE status != 'over'"
    for key, content, film, snapshot in connection.execute(query):
        games += 1
        try:
            Film.model_validate_json(film)
            if snapshot:
                Game.load(cards(content), snapshot)
        except DAMAGE:
            unreadable.append(key)
    return games, unreadable
