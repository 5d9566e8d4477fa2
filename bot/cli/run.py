"""`rollcamera run`"""

from contextlib import suppress
from typing import Annotated

import typer

from bot.cli.common import PacksOption, fail, open_library, open_settings

_SyncOption = Annotated[
    bool, typer.Option("--sync", help="Send Discord the slash commands even if they are unchanged.")
]


def run(packs: PacksOption = None, sync: _SyncOption = False) -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    from bot.settings import BadSettings

    settings = open_settings()
    try:
        token = settings.usable_token()
    except BadSettings as error:
        fail(error)

    import asyncio
    import logging

    from bot.client import RollCamera
    from bot.logs import start_logging
    from bot.service import CannotRun, serve
    from bot.store.files import Unusable

    library = open_library(packs)
    bot = RollCamera(settings.database, library, settings.shard_count, settings.shards, sync)
    start_logging()
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(serve(bot, token, settings.database, typer.echo))
    except (CannotRun, Unusable) as error:
        fail(error)
    except Exception:  # Python's own traceback would quote values, which may be secret
        logging.getLogger(__name__).exception("The bot has stopped on an unexpected error")
        raise typer.Exit(1) from None
