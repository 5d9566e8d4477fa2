"""The connections and their transactions. Only one process may have the file open to write."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store import files

_WRITER = ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_BUSY_TIMEOUT = 1


class Database:
    """Reads have a connection of their own, so they see only commits and never wait for one."""

    def __init__(
        self, reader: aiosqlite.Connection, writer: aiosqlite.Connection, held: AsyncExitStack
    ) -> None:
        self._reader, self._writer, self._held = reader, writer, held
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Raises `files.Unusable`, with the reason in a host's words."""
        async with AsyncExitStack() as held:
            held.enter_context(files.claimed(path))
            await asyncio.to_thread(files.migrate, path)
            writer, reader = [
                await held.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_TIMEOUT)
                )
                for _ in range(2)
            ]
            for pragma in _WRITER:
                await writer.execute_fetchall(f"PRAGMA {pragma}")
            await reader.execute_fetchall("PRAGMA query_only = ON")
            return cls(reader, writer, held.pop_all())

    async def close(self) -> None:
        await self._held.aclose()

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, sql: str, *values: object) -> list[Any]:
        """One statement, as a transaction of its own."""
        async with self._writing:
            return list(await self._writer.execute_fetchall(sql, values))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._writing:
            try:
                await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def scrub(self) -> None:
        """Deleted rows are zeroed, but their old pages linger in the write-ahead log until this."""
        await self.write("PRAGMA wal_checkpoint(TRUNCATE)")

    async def fact(self, name: str) -> str | None:
        found = await self.rows("SELECT value FROM facts WHERE name = ?", name)
        return found[0][0] if found else None

    async def set_fact(self, name: str, value: str) -> None:
        await self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
