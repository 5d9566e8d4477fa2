"""The cards that games were started with, stored once for each distinct set."""

import asyncio
from hashlib import sha256
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from bot.store.database import Database
from bot.store.rows import CARDS
from engine.content import Content

_KEPT_IN_MEMORY = 8


class Contents:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._by_id: LRUCache[int, Content] = LRUCache(_KEPT_IN_MEMORY)
        self._ids: WeakKeyDictionary[Content, int] = WeakKeyDictionary()
        self._loading = asyncio.Lock()

    async def id_of(self, content: Content) -> int:
        """From here on, games with the same cards share this object, and so its caches."""
        if content not in self._ids:
            text = await asyncio.to_thread(content.to_json)
            digest = sha256(text.encode()).hexdigest()
            insert = (  # this also mends a damaged copy, and with it every game that uses it
                "INSERT INTO contents (digest, json) VALUES (?, ?) ON CONFLICT (digest)"
                " DO UPDATE SET json = excluded.json WHERE json != excluded.json"
            )
            await self._database.write(insert, digest, text)
            ((key,),) = await self._database.rows(
                "SELECT id FROM contents WHERE digest = ?", digest
            )
            self._ids[content], self._by_id[key] = key, content
        return self._ids[content]

    async def load(self, key: int) -> Content:
        async with self._loading:  # after a start, many games ask for the same one at once
            if key not in self._by_id:
                ((text,),) = await self._database.rows(CARDS, key)
                content = await asyncio.to_thread(Content.from_json, text.decode())
                self._ids[self._by_id.setdefault(key, content)] = key
            return self._by_id[key]
