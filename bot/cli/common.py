"""What the subcommands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings
    from engine.packs import Library

PacksOption = Annotated[
    Path | None,
    typer.Option(help="A folder of content packs to lay over the built-in ones."),
]


def fail(reason: object) -> NoReturn:
    typer.echo(str(reason), err=True)
    raise typer.Exit(1)


def open_settings() -> "Settings":
    from bot.settings import BadSettings, Settings

    try:
        return Settings.read()
    except BadSettings as error:
        fail(error)


def open_library(packs: Path | None) -> "Library":
    """The cards, with the host's packs from `--packs` or, without it, from the settings."""
    from engine.packs import PackError, load_library

    try:
        return load_library(packs or open_settings().packs)
    except PackError as error:
        fail(f"These packs cannot be used.\n{error}")
