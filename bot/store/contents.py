"""The cards that games were started with, stored once for each distinct set."""

import asyncio
from hashlib import sha256

from bot.store.database import Database
from engine.content import Content


class Contents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_id: dict[int, Content] = {}
        self._ids: dict[Content, int] = {}

    async def id_of(self, content: Content) -> int:
        if content not in self._ids:
            text = await asyncio.to_thread(content.to_json)
            digest = sha256(text.encode()).hexdigest()
            insert = "INSERT OR IGNORE INTO contents (digest, json) VALUES (?, ?)"
            await self._database.write(insert, digest, text)
            ((key,),) = await self._database.rows(
                "SELECT id FROM contents WHERE digest = ?", digest
            )
            self._ids[content], self._by_id[key] = key, content
        return self._ids[content]

    async def load(self, key: int) -> Content:
        if key not in self._by_id:
            ((text,),) = await self._database.rows("SELECT json FROM contents WHERE id = ?", key)
            content = await asyncio.to_thread(Content.from_json, text)
            self._ids[self._by_id.setdefault(key, content)] = key
        return self._by_id[key]
