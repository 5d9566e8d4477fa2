"""`rollcamera doctor` and `rollcamera health`. Neither uses the network."""

import os
from collections.abc import Callable
from pathlib import Path

import typer

from bot.cli.common import PacksOption, fail, open_settings


def doctor(packs: PacksOption = None) -> None:
    """Check the settings, the database and the packs."""
    from bot.settings import BadSettings, check_env_file
    from bot.store.files import Unusable
    from engine.packs import PackError, load_library

    settings = open_settings()
    checks: dict[str, Callable[[], str]] = {
        ".env": check_env_file,
        "Token": lambda: settings.usable_token() and "set; only Discord can say if it is right",
        "Database": lambda: _database(settings.database),
        "Packs": lambda: ", ".join(each.id for each in load_library(packs or settings.packs).packs),
    }
    failed = False
    for name, check in checks.items():
        try:
            typer.echo(f"ok    {name}: {check()}")
        except (BadSettings, Unusable, PackError) as error:
            typer.echo(f"FAULT {name}: {error}")
            failed = True
    raise typer.Exit(failed)


def _database(path: Path) -> str:
    from bot.store import files
    from bot.store.survey import damaged_rows, unfinished_games
    from engine.terms import counted

    folder = next(each for each in path.absolute().parents if each.exists())
    writable = folder.is_dir() and os.access(folder, os.W_OK)
    if not writable or (path.exists() and not os.access(path, os.W_OK)):
        raise files.Unusable(f"This user cannot write to {path}.")
    if not path.exists():
        return f"{path} will be made at the first start"
    files.check(path)
    with files.opened(path) as connection:
        if files.format_of(connection) < len(files.MIGRATIONS):
            return f"{path} will be copied and upgraded at the next start"
        games, damaged = unfinished_games(connection), damaged_rows(connection)
    if damaged:
        heading = f"{path} has {counted(len(damaged), 'damaged row')}."
        raise files.Unusable("\n      ".join((heading, *damaged)))
    return f"{path} is sound, with {counted(games, 'unfinished game')}"


def health() -> None:
    """Succeed only if the bot is running and connected to Discord."""
    from bot.health import is_connected

    if not is_connected(open_settings().database):
        fail("The bot is not connected.")
    typer.echo("The bot is connected.")
