"""Which servers the bot is in. One that has removed it loses its data after thirty days."""

import logging

import discord

from bot.alarm import now
from bot.film.player import DAY
from bot.store.departures import Departures
from bot.studio import Studio

log = logging.getLogger(__name__)

GRACE = 30 * DAY


class Servers:
    def __init__(self, client: discord.Client, studio: Studio) -> None:
        self._client, self._studio = client, studio
        self._departures = Departures(studio.database)
        self._unconfirmed: set[int] = set()

    def new_session(self, shard: int) -> None:
        """discord.py goes on caching a server that removed the bot between two sessions."""
        self._unconfirmed |= {each.id for each in self._client.guilds if each.shard_id == shard}

    async def arrived(self, guild: int) -> None:
        self._unconfirmed.discard(guild)
        if await self._departures.cancel(guild, now()):
            self._studio.alarm.ring()

    async def left(self, guild: int) -> None:
        await self._departures.note(guild, now())

    def _is_in(self, key: int) -> bool:
        """A server that is down is still listed, as unavailable."""
        guild = self._client.get_guild(key)
        return guild is not None and (guild.unavailable or key not in self._unconfirmed)

    async def take_register(self) -> None:
        """Call this only while every shard is connected, so that absence means removal."""
        departed = await self._departures.all()
        for guild in await self._departures.servers_with_games() - departed.keys():
            if not self._is_in(guild):
                await self.left(guild)
        for guild, since in departed.items():
            if self._is_in(guild):
                await self.arrived(guild)
            elif now() - since >= GRACE:
                await self._departures.erase(guild)
                log.info("Deleted the data of a server that removed the bot 30 days ago")
        await self._studio.database.scrub()
