"""The real bot in a simulated Discord, served to a browser on this computer only."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import simcord
from simcord.preview import Preview

from bot.client import RollCamera
from bot.demo_page import MendedServer
from engine.packs import Library

PLAYERS = ("Player One", "Player Two", "Player Three")


@asynccontextmanager
async def demo(library: Library, port: int | None = None) -> AsyncIterator[Preview]:
    """A channel with a lobby waiting. The game is thrown away afterwards."""
    with TemporaryDirectory() as folder:
        bot = RollCamera(Path(folder) / "demo.db", library)
        async with simcord.run(bot, settle_timeout=30) as env:
            env.backend.bot_user.name = "Roll Camera!"
            guild = env.create_guild("Roll Camera!")
            channel = guild.create_text_channel("film-set")
            players = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            await players[0].slash(channel, "film new")
            preview = env.preview(channel, viewers=players, layout="channel", port=port)
            preview._server = MendedServer(preview, port or 0)
            async with preview:
                yield preview
