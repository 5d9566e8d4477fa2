"""What the subcommands share."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

PacksOption = Annotated[
    Path | None,
    typer.Option(help="A folder of content packs to lay over the built-in ones."),
]


def fail(reason: object) -> NoReturn:
    typer.echo(str(reason), err=True)
    raise typer.Exit(1)
