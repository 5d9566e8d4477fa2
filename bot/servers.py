"""Which servers the bot is in. One that has removed it loses its data after thirty days.

Gateway events get lost, so a server's silence shows nothing. It only makes the bot ask Discord.
"""

import logging
import sqlite3

import discord

from bot.alarm import now
from bot.delivery import lookups
from bot.film.player import DAY
from bot.store.departures import Departures
from bot.studio import Studio

log = logging.getLogger(__name__)

GRACE = 30 * DAY
_TIMEOUT = 10
_INTERACTION_TIMEOUT = 1  # it has yet to be acknowledged


class Servers:
    def __init__(self, client: discord.AutoShardedClient, studio: Studio) -> None:
        self._client, self._studio = client, studio
        self._departures = Departures(studio.database)
        self._present: set[int] = set()  # heard from in their shard's present session

    def new_session(self, shard: int) -> None:
        """discord.py goes on caching a server that removed the bot between two sessions."""
        self._present = {guild for guild in self._present if self._shard_of(guild) != shard}

    async def arrived(self, guild: int) -> None:
        self._present.add(guild)
        try:
            if await self._departures.cancel(guild, now()):
                self._studio.alarm.ring()
        except sqlite3.Error:
            self._present.discard(guild)  # so that its next interaction tries again
            log.exception("A server's return could not be stored")

    async def left(self, guild: int) -> None:
        self._present.discard(guild)
        await self._departures.note(guild, now())

    async def has_bot(self, interaction: discord.Interaction) -> bool:
        """Commands can be installed without the bot, by a user or by a server."""
        guild = interaction.guild_id or 0
        if guild in self._present:
            return True
        if interaction.is_user_integration() and not interaction.is_guild_integration():
            return False
        if not self._client.get_guild(guild):
            member = await lookups.is_in_server(self._client, guild, _INTERACTION_TIMEOUT)
            if not member:
                return member is None
        await self.arrived(guild)
        return True

    async def reconcile(self) -> None:
        """Bring the stored departures into line with Discord, and erase those that are due."""
        departed = await self._departures.all()
        for guild in await self._departures.servers_with_games() - departed.keys():
            if not self._is_on_own_shard(guild) or await self._is_member(guild) is False:
                await self.left(guild)
        for guild, since in departed.items():
            own, due = self._is_on_own_shard(guild), now() - since >= GRACE
            member = await self._is_member(guild) if own or due else None
            if member and own:
                await self.arrived(guild)
            elif member is False and due:
                await self._departures.erase(guild)
                log.info("Deleted the data of a server that removed the bot 30 days ago")
        await self._studio.database.scrub()

    async def _is_member(self, guild: int) -> bool | None:
        """A server that is down is still listed, as unavailable."""
        listed = self._client.get_guild(guild)
        if guild in self._present or (listed and listed.unavailable):
            return True
        member = await lookups.is_in_server(self._client, guild, _TIMEOUT)
        return guild in self._present or member  # it may have been invited back meanwhile

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self._client.shard_count or 1)

    def _is_on_own_shard(self, guild: int) -> bool:
        """After a split, another process runs the timers of the rest."""
        return self._shard_of(guild) in (self._client.shard_ids or ())
