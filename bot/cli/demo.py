"""`rollcamera demo`"""

import asyncio
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from bot.cli.common import PacksOption, fail, open_library


def demo(
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The port to serve on.")
    ] = None,
    packs: PacksOption = None,
) -> None:
    """Play in a browser, with no Discord account."""
    try:
        from simcord import SetupError

        from bot.demo import demo as serving
    except ModuleNotFoundError:
        fail('The demo needs the extra "demo": in the project\'s folder, pip install ".[demo]".')

    library = open_library(packs)

    async def serve() -> None:
        async with serving(library, port) as preview:
            typer.echo(f"Play at {preview.url}")
            typer.echo(
                "Press Start to play alone, or switch player and Join. Ctrl+C stops the demo."
            )
            if browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await preview.wait_closed()

    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve())
    except SetupError:
        if port is None:
            raise
        fail(f"Port {port} cannot be used: choose another, or leave out --port.")
