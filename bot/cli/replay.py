"""`rollcamera replay`: an exported game, checked and drawn."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.common import fail


def replay(
    file: Annotated[Path, typer.Argument(help="A game from /film export.")],
    out: Annotated[
        Path | None,
        typer.Option(help="The folder for the pictures. By default, one named after the file."),
    ] = None,
) -> None:
    """Check an exported game's moves and result, and draw each turn and the poster."""
    import render
    from engine import recording
    from engine.terms import counted

    try:
        with file.open("rb") as stream:
            recorded = recording.read(stream.read(recording.MAX_BYTES + 1))
        turns, game, parting = recording.replay(recorded)
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except recording.BadRecording as error:
        fail(error)

    ending = game.view()
    assert ending.outcome
    typer.echo(
        f"{ending.film_title}: {'won' if ending.outcome.won else 'lost'} on turn {ending.turn} "
        f"({ending.outcome.verdict}, Quality {ending.quality})."
    )
    if parting:
        typer.echo(
            f"A rule has been corrected since this game began, and its moves part from the record. "
            f"{parting} The turns up to there are drawn as today's rules play them. "
            "The result above and the poster are as recorded, and have not been checked."
        )
    else:
        typer.echo(f"Checked {counted(len(recorded.moves), 'move')} and the result.")
    folder = out or file.with_name(f"{file.stem}-replay")
    cast = tuple(f"Player {seat + 1}" for seat in range(ending.players))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for view in turns:
            (folder / f"turn-{view.turn:02}.png").write_bytes(render.board_png(view))
        (folder / "poster.png").write_bytes(render.poster_png(ending, cast))
    except OSError as error:
        fail(f"Cannot write to {folder}: {error.strerror}.")
    typer.echo(f"Drew {counted(len(turns), 'turn')} and the poster in {folder}")
