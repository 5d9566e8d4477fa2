"""`python -m tests.faults.launch PORT ARGUMENTS`: the real command line, kept to the fake."""

import os
import sys
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import discord
import yarl

_allowed = []


def _guard(event, arguments):
    if _allowed and event in ("socket.connect", "socket.getaddrinfo"):
        address = arguments[1] if event == "socket.connect" else arguments
        if tuple(address[:2]) not in _allowed:
            raise PermissionError(f"{address[:2]} is not the fake Discord")


@cache
def _install_guard():
    sys.addaudithook(_guard)


@contextmanager
def only_the_fake(port):
    """Point discord.py at the fake, and refuse to look up or connect to anything else."""
    _install_guard()
    gateway = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    with ExitStack() as stack:
        for owner, name, value in (
            (discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10"),
            (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
            (discord.Asset, "BASE", f"http://127.0.0.1:{port}/cdn"),
        ):
            stack.enter_context(patch.object(owner, name, value))
        _allowed.append(("127.0.0.1", port))
        stack.callback(_allowed.clear)
        yield


if __name__ == "__main__":
    from bot.cli import app

    if seed := os.environ.get("TEST_SEED"):
        patch("secrets.token_hex", lambda size: seed).start()
    with only_the_fake(int(sys.argv[1])):
        app(sys.argv[2:], prog_name="rollcamera")
