"""Servers that have removed the bot, and the deleting of their data."""

from bot.store.database import Database

_DELETED_AT_ONCE = 50  # so that a large server's games do not hold up others' moves


class Departures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def servers_with_games(self) -> set[int]:
        # Hopping along the index costs one step for each server, not one for each game.
        rows = await self._database.rows(
            "WITH RECURSIVE hop (guild) AS (VALUES (0) UNION ALL"
            " SELECT (SELECT min(guild) FROM films WHERE guild > hop.guild) FROM hop"
            " WHERE guild IS NOT NULL) SELECT guild FROM hop WHERE guild > 0"
        )
        return {guild for (guild,) in rows}

    async def all(self) -> dict[int, float]:
        query = "SELECT guild, CAST(removed_at AS REAL) FROM departures"
        return dict(await self._database.rows(query))

    async def note(self, guild: int, now: float) -> None:
        """Its unfinished games keep everything but their timers, which `cancel` sets again."""
        async with self._database.transaction() as connection:
            await connection.execute("INSERT OR IGNORE INTO departures VALUES (?, ?)", (guild, now))
            sleep = "UPDATE films SET wake_at = NULL WHERE guild = ? AND status != 'over'"
            await connection.execute(sleep, (guild,))

    async def cancel(self, guild: int, now: float) -> bool:
        """Returns whether the server had left. If so, its games are due to be looked at."""
        if not await self._database.rows("SELECT 1 FROM departures WHERE guild = ?", guild):
            return False
        async with self._database.transaction() as connection:
            await connection.execute("DELETE FROM departures WHERE guild = ?", (guild,))
            wake = "UPDATE films SET wake_at = ? WHERE guild = ? AND status != 'over'"
            await connection.execute(wake, (now, guild))
        return True

    async def erase(self, guild: int) -> None:
        """Its games, and the settings of those who played nowhere else. A return stops it."""
        while await self._erase_some(guild):
            pass
        await self._database.write("DELETE FROM departures WHERE guild = ?", guild)

    async def _erase_some(self, guild: int) -> bool:
        some = (
            "SELECT id FROM films JOIN departures USING (guild) WHERE guild = ?1"
            f" ORDER BY id LIMIT {_DELETED_AT_ONCE}"
        )
        async with self._database.transaction() as connection:
            await connection.execute(
                "DELETE FROM players"
                f" WHERE user IN (SELECT user FROM people WHERE film IN ({some}))"
                " AND NOT EXISTS (SELECT 1 FROM people JOIN films ON id = people.film"
                " WHERE user = players.user AND guild NOT IN (0, ?1))",
                (guild,),
            )
            deleted = await connection.execute(f"DELETE FROM films WHERE id IN ({some})", (guild,))
            return deleted.rowcount > 0
