"""The connection, its transactions and its numbered migrations."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))


class Database:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        path.parent.mkdir(parents=True, exist_ok=True)
        database = cls(await aiosqlite.connect(path, isolation_level=None, timeout=1))
        try:
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                await database.rows(f"PRAGMA {pragma}")
            await database._migrate()
        except BaseException:
            await database.close()
            raise
        return database

    async def _migrate(self) -> None:
        ((version,),) = await self.rows("PRAGMA user_version")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            await self._connection.executescript(
                f"BEGIN; {script.read_text('utf-8')} PRAGMA user_version = {number}; COMMIT;"
            )

    async def close(self) -> None:
        await self._connection.close()

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def write(self, sql: str, *values: object) -> None:
        async with self._writing:
            await self.rows(sql, *values)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing:
            try:
                await self.rows("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def fact(self, name: str) -> str | None:
        found = await self.rows("SELECT value FROM facts WHERE name = ?", name)
        return found[0][0] if found else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
