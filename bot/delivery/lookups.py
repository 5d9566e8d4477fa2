"""Questions that only Discord can answer. A request that fails is never taken for an answer."""

import discord

from bot.delivery import faults
from bot.delivery.faults import FAULTS, code_of
from bot.delivery.timeouts import within

_TIMEOUT = 2


async def is_in_server(client: discord.Client, guild: int, seconds: float) -> bool | None:
    """Whether the bot is a member, or None if Discord does not say within that time."""
    try:
        async with within(seconds, client):
            await client.http.get_guild(guild, with_counts=False)
    except FAULTS as error:
        return False if code_of(error) == faults.UNKNOWN_GUILD else None
    return True


async def has_left(client: discord.Client, guild: int, user: int) -> bool:
    """Without a privileged intent, asking is the only way to learn that a member has left."""
    try:
        async with within(_TIMEOUT, client):
            await client.http.get_member(guild, user)
    except FAULTS as error:
        return code_of(error) in (faults.UNKNOWN_MEMBER, faults.UNKNOWN_USER)
    return False


async def is_shut_out(client: discord.Client, channel: int) -> bool:
    """Commands arrive from a private thread that the bot is not in, with every permission."""
    try:
        async with within(_TIMEOUT, client):
            await client.http.logs_from(channel, limit=1)
    except FAULTS as error:
        return code_of(error) == faults.MISSING_ACCESS
    return False
