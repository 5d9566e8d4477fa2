"""Whether the bot is connected, told to other processes by a file that it keeps fresh."""

import time
from contextlib import suppress
from pathlib import Path

from bot.store.files import beside

BEAT = 15
_STALE_AFTER = 4 * BEAT


def report(database: Path, connected: bool) -> None:
    pulse = beside(database, ".connected")
    with suppress(OSError):  # a full disk should not stop the bot; it shows as ill health
        if connected:
            pulse.touch()
        else:
            pulse.unlink(missing_ok=True)


def is_connected(database: Path) -> bool:
    try:
        return time.time() - beside(database, ".connected").stat().st_mtime < _STALE_AFTER
    except OSError:
        return False
