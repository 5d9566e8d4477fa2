"""The requests that the bot makes of a channel, each with a time limit."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.delivery.components import Drawn, mentions_of
from bot.delivery.faults import UNKNOWN_MESSAGE, code_of
from bot.delivery.messages import Receipt, marker_of
from bot.delivery.timeouts import upload_time, within

_SEND_TIMEOUT = 15
_TIMEOUT = 4


class Channel:
    """It works from ids alone, since an archived thread is in no cache."""

    def __init__(self, client: discord.Client, guild: int, channel: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel, guild_id=guild)

    async def notify(
        self, text: str, view: discord.ui.View, nonce: str, users: Sequence[int]
    ) -> int:
        """A plain message, and the only kind that pings anybody. Returns its id."""
        async with within(_SEND_TIMEOUT, self._client):
            message = await self._channel.send(
                text, view=view, nonce=nonce, allowed_mentions=mentions_of(users)
            )
        return message.id

    async def send(self, drawn: Drawn, nonce: str) -> Receipt:
        async with within(_SEND_TIMEOUT + upload_time(drawn.size), self._client):
            return Receipt.of(await self._channel.send(**drawn.as_new(), nonce=nonce))

    async def edit(self, message: int, drawn: Drawn) -> Receipt:
        async with within(_TIMEOUT + upload_time(drawn.size), self._client):
            edited = await self._channel.get_partial_message(message).edit(**drawn.as_edit())
        return Receipt.of(edited)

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
