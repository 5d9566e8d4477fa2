"""The host's log. It holds no token, and nothing from inside a game."""

import logging
import os
import sqlite3
import traceback
from collections.abc import Iterator
from types import TracebackType

import discord

_ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


def describe(error: BaseException) -> str:
    """An error's own message may quote a hand, the seed or a request's headers, so few are kept."""
    name = type(error).__name__
    match error:
        case discord.HTTPException():
            fields = _refused_fields(getattr(error, "_errors", None))
            return ", ".join((f"{name}: status {error.status}", f"code {error.code}", *fields))
        case discord.ConnectionClosed():
            return f"{name}: code {error.code}"
        case OSError(errno=int(number)) if number > 0:  # aiohttp's own wording quotes addresses
            return f"{name}: {os.strerror(number)}"
        case sqlite3.Error() if code := getattr(error, "sqlite_errorname", None):
            return f"{name}: {code}"
    return name


def _refused_fields(errors: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Each one's path and code. Discord's message about a field can quote its value."""
    for key, value in errors.items() if isinstance(errors, dict) else ():
        if key == "_errors":
            yield from (f"{'.'.join(path) or 'body'} {each.get('code')}" for each in value)
        else:
            yield from _refused_fields(value, (*path, key))


class Discreet(logging.Formatter):
    """Tracebacks keep every line of code, and lose the values."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have left its own, with the values
        return super().format(record)

    def formatMessage(self, record: logging.LogRecord) -> str:
        line = super().formatMessage(record)
        return line.partition("\n")[0]  # asyncio goes on to quote the task, and its exception

    def formatException(self, ei: _ExcInfo) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join(
            "".join(traceback.format_tb(each.__traceback__)) + describe(each)
            for each in reversed(chain)
        )


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
