"""The requests that the bot makes of a channel, each with a time limit."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.delivery.components import Drawn
from bot.delivery.faults import UNKNOWN_MESSAGE, code_of, within

NO_PINGS = discord.AllowedMentions.none()
_SEND_TIMEOUT = 15
_TIMEOUT = 4


class Channel:
    """It works from ids alone, since an archived thread is in no cache."""

    def __init__(self, client: discord.Client, guild: int, channel: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel, guild_id=guild)

    async def send(self, drawn: Drawn, nonce: str, ping: Sequence[int]) -> discord.Message:
        users = [discord.Object(user) for user in ping]
        async with within(_SEND_TIMEOUT, self._client):
            return await self._channel.send(
                view=drawn.view(),
                files=drawn.files(),
                nonce=nonce,
                allowed_mentions=NO_PINGS.merge(discord.AllowedMentions(users=users)),
            )

    async def edit(self, message: int, drawn: Drawn) -> None:
        async with within(_TIMEOUT, self._client):
            await self._channel.get_partial_message(message).edit(
                view=drawn.view(), attachments=drawn.files(), allowed_mentions=NO_PINGS
            )

    async def delete(self, message: int) -> None:
        try:
            async with within(_TIMEOUT, self._client):
                await self._channel.get_partial_message(message).delete()
        except discord.HTTPException as error:
            if code_of(error) != UNKNOWN_MESSAGE:
                raise

    async def marked(self) -> dict[int, int]:
        """The ids of the bot's recent messages, by their markers."""
        found = {}
        with suppress(discord.Forbidden):
            async with within(_TIMEOUT, self._client):
                async for message in self._channel.history(limit=100):
                    if message.author == self._client.user and message.components:
                        found[marker_of(message)] = message.id
        return found


def marker_of(message: discord.Message) -> int:
    return next((getattr(part, "id", None) or 0 for part in message.components), 0)
