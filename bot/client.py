"""The Discord client: starting up, passing interactions on, and shutting down."""

import asyncio
import json
from hashlib import sha256
from pathlib import Path

import discord
from discord import app_commands

from bot import router
from bot.commands import COMMANDS
from bot.film.player import HOUR
from bot.store.database import Database
from bot.studio import Studio
from engine.packs import Library

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class RollCamera(discord.AutoShardedClient):
    studio: Studio

    def __init__(self, database: Path, library: Library) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
        )
        self._database, self._library = Path(database), library
        self._keeper: asyncio.Task[None] | None = None
        self.tree = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True)
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        self.studio = Studio(self, await Database.open(self._database), self._library)
        self._keeper = asyncio.create_task(self._keep(self.studio))
        await self._sync_commands()
        self.studio.alarm.ring()

    async def _keep(self, studio: Studio) -> None:
        """Holds the database open for as long as the bot runs, however it is stopped."""
        try:
            while True:  # noqa: ASYNC110
                await asyncio.sleep(HOUR)
        finally:
            await studio.alarm.stop()
            await studio.database.close()

    async def _sync_commands(self) -> None:
        """Discord limits how often commands are made, so they are sent only when they change."""
        definitions = [self.application_id, *(each.to_dict(self.tree) for each in COMMANDS)]
        digest = sha256(json.dumps(definitions).encode()).hexdigest()
        if await self.studio.database.fact("commands") != digest:
            await self.tree.sync()
            await self.studio.database.set_fact("commands", digest)

    async def on_interaction(self, interaction: router.Interaction) -> None:
        if interaction.type in _PRESSES:
            await router.press(interaction)

    async def close(self) -> None:
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        await super().close()
