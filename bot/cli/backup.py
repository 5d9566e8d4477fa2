"""`rollcamera backup` and `rollcamera restore`"""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, open_settings


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(help="A folder, or a new file such as copy.db. By default, beside it."),
    ] = None,
) -> None:
    """Copy the database. The bot can go on running."""
    from datetime import UTC, datetime

    from bot.store import files

    database = open_settings().database
    file = file or database.parent
    if file.is_dir() or not file.suffix:
        file /= f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if file.exists():
        fail(f"{file} exists already; choose another name.")
    try:
        files.check(database)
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
    except files.Damaged:
        fail(f"{file} is damaged or is not a backup, so nothing was changed; try another.")
    except files.Unusable as error:
        fail(error)
    typer.echo(f"Restored {database}." + (f" What it held before is in {old}." if old else ""))
