"""`rollcamera backup` and `rollcamera restore`"""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, open_settings


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(help="A new file, or a folder. By default, beside the database."),
    ] = None,
) -> None:
    """Copy the database. The bot can go on running."""
    from datetime import UTC, datetime

    from bot.store import files

    database = open_settings().database
    file = file or database.parent
    if file.is_dir():
        file /= f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if file.exists():
        fail(f"{file} exists already; choose another name.")
    try:
        files.copy(database, file)
        files.check(file)
    except files.Unusable as error:
        fail(error)
    typer.echo(f"Saved {file}")


def restore(file: Annotated[Path, typer.Argument(help="A file from `rollcamera backup`.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.store import files

    database = open_settings().database
    try:
        old = files.restore(file, database)
    except files.Unusable as error:
        fail(error)
    typer.echo(f"Restored {database}." + (f" What it held before is in {old}." if old else ""))
