"""The Discord client: starting up, passing events on, and shutting down."""

import asyncio
import json
import logging
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import discord
from discord import app_commands

from bot import router
from bot.alarm import now
from bot.commands import COMMANDS
from bot.delivery import timeouts
from bot.film.player import DAY
from bot.servers import Servers
from bot.store.database import Database
from bot.studio import Studio
from engine.packs import Library

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_CHORES_EVERY = DAY
_TIME_TO_FINISH = 8  # Docker kills a container ten seconds after asking it to stop


class RollCamera(discord.AutoShardedClient):
    studio: Studio
    servers: Servers

    def __init__(
        self,
        database: Path,
        library: Library,
        shard_count: int = 1,
        shards: Sequence[int] = (),
        force_sync: bool = False,
    ) -> None:
        self._own_shards = list(shards or range(shard_count))
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=timeouts.LONGEST_RATE_LIMIT,
            http_trace=timeouts.tracing(),
            shard_count=shard_count,
            shard_ids=self._own_shards,
        )
        self._database, self._library, self._force_sync = Path(database), library, force_sync
        self._keeper: asyncio.Task[None] | None = None
        self._shards_up: set[int] = set()
        self.tree = router.Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    @property
    def connected(self) -> bool:
        return self._shards_up == set(self._own_shards)

    async def open(self) -> None:
        """Take the database. Logging in does so too, but this needs no network."""
        if self._keeper is None or self._keeper.done():
            self.studio = Studio(self, await Database.open(self._database), self._library)
            self.servers = Servers(self, self.studio)
            self._keeper = asyncio.create_task(self._keep(self.studio))
            await asyncio.sleep(0)  # a task that is cancelled before it starts closes nothing

    async def setup_hook(self) -> None:
        await self.open()
        # The commands are the application's, so one process sends them.
        if 0 in self._own_shards or self._force_sync:
            await self._sync_commands()
        await self.studio.films.wake_untimed_lobbies(now())
        self.studio.alarm.ring()

    async def _keep(self, studio: Studio) -> None:
        """Holds the database open for as long as the bot runs, however it is stopped."""
        try:
            while True:
                await asyncio.sleep(_CHORES_EVERY)
                studio.alarm.ring()  # in case the system's clock has jumped
                await self._reconcile_servers()
        finally:
            unfinished = studio.turnstile.close() | studio.alarm.stop()
            for task in unfinished:
                task.cancel()
            await asyncio.gather(*unfinished, return_exceptions=True)
            await studio.database.close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are made, so they are sent only when they change."""
        definitions = [self.application_id, *(each.to_dict(self.tree) for each in COMMANDS)]
        digest = sha256(json.dumps(definitions).encode()).hexdigest()
        if self._force_sync or await self.studio.database.fact("commands") != digest:
            await self.tree.sync()
            await self.studio.database.set_fact("commands", digest)

    async def _reconcile_servers(self) -> None:
        try:
            if self.is_ready():
                await self.servers.reconcile()
        except Exception:
            log.exception("The list of servers could not be brought up to date")

    async def on_interaction(self, interaction: router.Interaction) -> None:
        if interaction.type in _PRESSES:
            await router.press(interaction)

    async def on_shard_connect(self, shard: int) -> None:
        self.servers.new_session(shard)
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        log.info("Shard %d is connected", shard)
        self._shards_up.add(shard)
        self.dispatch("connection_change")

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_up.discard(shard)
        self.dispatch("connection_change")

    async def on_ready(self) -> None:
        await self._reconcile_servers()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.servers.arrived(guild.id)

    on_guild_available = on_guild_join

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.servers.left(guild.id)

    async def close(self) -> None:
        """Moves in flight are finished first. Whatever is not sent in time stays owed."""
        if self._keeper:
            if in_flight := self.studio.turnstile.close() | self.studio.alarm.stop():
                await asyncio.wait(in_flight, timeout=_TIME_TO_FINISH)
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await super().close()
