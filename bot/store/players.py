"""People's own settings."""

from bot.film.player import Player
from bot.store.database import Database


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, user: int) -> Player:
        found = await self._database.rows("SELECT settings FROM players WHERE user = ?", user)
        return Player.model_validate_json(found[0][0]) if found else Player()

    async def put(self, user: int, player: Player) -> None:
        settings = player.model_dump_json(exclude_defaults=True)
        await self._database.write("INSERT OR REPLACE INTO players VALUES (?, ?)", user, settings)

    async def delete(self, user: int) -> None:
        await self._database.write("DELETE FROM players WHERE user = ?", user)
        await self._database.scrub()
