"""`rollcamera pack check`: a host's packs, read and then played."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail, open_library

pack = typer.Typer(no_args_is_help=True, help="Work on content packs of your own.")


@pack.command()
def check(
    path: Annotated[Path, typer.Argument(help="A pack, or a folder of packs.")],
) -> None:
    """Name every mistake in a pack, then play simulated games with it."""
    from engine.packs import PackError
    from engine.packs.trial import changes, try_out
    from engine.terms import counted

    library = open_library(path)
    own = [each for each in library.packs if not each.built_in]
    if not any(changes(library, each) for each in own):
        fail(
            f"{path} holds nothing to check. A pack is a .toml file of cards, or a folder of them."
        )
    for each in own:
        typer.echo(f"{each.id}: {changes(library, each) or 'is empty'}")
    try:
        trial = try_out(library)
    except PackError as error:
        fail(f"These packs read well, but failed in play.\n{error}")
    for warning in trial.warnings:
        typer.echo(f"Warning: {warning}")
    played = f"{trial.cards_played} of your {counted(trial.cards, 'card')}"
    typer.echo(f"No mistakes. Simulated {counted(trial.games, 'whole game')} and played {played}.")
