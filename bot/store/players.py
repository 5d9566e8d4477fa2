"""People's own settings. A row that is damaged reads as the default ones."""

import logging
from collections.abc import Collection

import aiosqlite

from bot.film.player import Player
from bot.store.database import Database
from bot.store.rows import DAMAGE, SETTINGS, read_player

log = logging.getLogger(__name__)


def _read(settings: bytes) -> Player:
    try:
        return read_player(settings)
    except DAMAGE:
        log.warning("A player's settings cannot be read; `rollcamera doctor` says whose")
        return Player()


async def change_player(connection: aiosqlite.Connection, user: int, **changes: object) -> Player:
    """Inside a transaction, so that two changes at once keep each other."""
    query = f"SELECT {SETTINGS} FROM players WHERE user = ?"
    found = list(await connection.execute_fetchall(query, (user,)))
    old = _read(found[0][0]) if found else Player()
    new = Player.model_validate(old.model_dump() | changes)
    settings = new.model_dump_json(exclude_defaults=True)
    await connection.execute("INSERT OR REPLACE INTO players VALUES (?, ?)", (user, settings))
    return new


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, user: int) -> Player:
        return (await self.among([user])).get(user, Player())

    async def among(self, users: Collection[int]) -> dict[int, Player]:
        """The settings of those who have any."""
        query = f"SELECT user, {SETTINGS} FROM players WHERE user IN ({','.join('?' * len(users))})"
        return {user: _read(text) for user, text in await self._database.rows(query, *users)}

    async def put(self, user: int, player: Player) -> None:
        await self.change(user, **player.model_dump())

    async def change(self, user: int, **changes: object) -> Player:
        async with self._database.transaction() as connection:
            return await change_player(connection, user, **changes)

    async def delete(self, user: int) -> None:
        await self._database.write("DELETE FROM players WHERE user = ?", user)
        await self._database.scrub()
