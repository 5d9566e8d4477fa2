"""`rollcamera cards`: every component, with the rules text that its effects give it."""

import json
from typing import Annotated

import typer

from bot.cli.common import PacksOption, fail, open_library


def cards(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
    packs: PacksOption = None,
    kind: Annotated[
        str | None,
        typer.Option(help="Only this kind, such as idea or scene. Board actions are: action."),
    ] = None,
) -> None:
    """List the cards of the base game, the expansion and your own packs."""
    from engine.packs.mistakes import advice, quoted
    from engine.packs.reading import KINDS

    if kind is not None and kind not in KINDS:
        fail(f"{quoted(kind)} is not a kind of card.{advice(kind, KINDS)}")
    kinds = [kind] if kind else [each for each in KINDS if each != "action"]
    entries = open_library(packs).entries()
    rows = [
        {"pack": pack.id, "kind": card.kind, "id": card.id, "title": card.title, "text": card.text}
        for each in kinds
        for card, pack, _ in entries
        if card.kind == each
    ]
    if as_json:
        typer.echo(json.dumps(rows, indent=2))
    else:
        _print_tables(rows)


def _print_tables(rows: list[dict[str, str]]) -> None:
    from itertools import groupby

    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, emoji=False, highlight=False)
    for (kind, pack), group in groupby(rows, lambda row: (row["kind"], row["pack"])):
        found = list(group)
        table = Table(
            Column("Title and id", no_wrap=True),
            "Rules",
            title=f"{kind} · {pack} · {len(found)}",
            title_justify="left",
            box=box.HORIZONTALS,
            show_lines=True,
        )
        for row in found:
            table.add_row(f"{row['title']}\n{row['id']}", row["text"])
        console.print(table)
