"""The Discord bot, its storage and its command line."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import RollCamera


def create_bot(database: Path, packs: Path | None = None) -> RollCamera:
    """The client, ready to log in or to be given to `simcord.run`."""
    # Imported here so that commands which never connect do not wait for discord.py to load.
    from bot.client import RollCamera
    from engine.packs import load_library

    return RollCamera(database, load_library(packs))
