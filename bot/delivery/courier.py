"""Sending what a film owes its channel: in order, once, and again later if Discord falters."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.delivery.address import Address
from bot.delivery.components import Drawn, draw
from bot.delivery.reply import FAULTS, NO_PINGS, Reply
from bot.film.model import Film
from bot.film.player import HOUR, MINUTE, Player
from bot.film.posts import Live, Owed, Reminder, Removal
from bot.screens.channel import Shown, screen_for
from engine.packs import Library

log = logging.getLogger(__name__)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, ARCHIVED_THREAD = 10003, 10008, 50083
_TIMEOUT = 20
_REFUSAL_RETRIES = (MINUTE, 10 * MINUTE, HOUR, 6 * HOUR)


class Courier:
    """One delivery, for one film. It marks what went out on the film, for the caller to store."""

    def __init__(
        self, client: discord.Client, library: Library, film: Film, now: float, reply: Reply | None
    ) -> None:
        self._client, self._library, self._film, self._now = client, library, film, now
        self._reply = reply
        self._channel = client.get_partial_messageable(film.channel, guild_id=film.guild)

    async def deliver(self, menu: str = "") -> bool:
        """Returns False if Discord refused, so that trying again soon is pointless."""
        film = self._film
        try:
            while film.outbox:
                await self._send(film.outbox[0])
                del film.outbox[0]
            if film.owes_messages:
                await self._send(film.live, menu)
                film.live.outdated = False
        except FAULTS as error:
            return self._try_later(error)
        film.failures, film.retry_at = 0, 0
        return True

    def _try_later(self, error: Exception) -> bool:
        film = self._film
        log.warning("Film %d could not reach its channel: %r", film.id, error)
        status, code = getattr(error, "status", 500), getattr(error, "code", 0)
        refused = 400 <= status < 500 and status != 429
        if not refused:
            film.retry_at = self._now + min(HOUR, 10 * 2 ** min(film.failures, 10))
        elif code != UNKNOWN_CHANNEL and film.failures < len(_REFUSAL_RETRIES):
            film.retry_at = self._now + _REFUSAL_RETRIES[film.failures]
        else:
            film.retry_at = None  # until somebody next uses the game
        film.failures += 1
        return not refused

    async def _send(self, post: Owed | Live, menu: str = "") -> None:
        async with asyncio.timeout(_TIMEOUT):
            if post.message is None and post.attempted:
                post.message = await self._find(post)
            if isinstance(post, Removal):
                return await self._remove(post.message)
            if isinstance(post, Reminder) and not set(post.seats) & set(self._film.waits):
                return None  # they moved before it could go out
            drawn = await asyncio.to_thread(self._draw, post, menu)
            if post.message is None or not await self._edit(post, drawn):
                await self._post(post, drawn)
            return None

    def _draw(self, post: Shown, menu: str) -> Drawn:
        film = self._film
        screen = screen_for(film, post, self._library, self._now, menu)
        drawn = draw(screen, Address(film.id, film.position), film.can_attach)
        drawn.marker = self._marker(post)
        return drawn

    def _marker(self, post: Owed | Live) -> int:
        # Discord numbers the other components from 1, so this stays well clear of them.
        return 1_000_000 + (self._film.id % 20_000) * 100_000 + post.serial % 100_000

    async def _find(self, post: Owed | Live) -> int | None:
        """A nonce stops a repeat only for minutes. After that, the channel's history does."""
        with suppress(discord.Forbidden):
            async for message in self._channel.history(limit=100):
                mine = message.author == self._client.user and message.components
                if mine and getattr(message.components[0], "id", None) == self._marker(post):
                    return message.id
        return None

    async def _remove(self, message: int | None) -> None:
        if message is None:
            return
        if self._reply and self._reply.message:
            await self._reply.acknowledge()
        try:
            await self._channel.get_partial_message(message).delete()
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                raise

    async def _edit(self, post: Shown, drawn: Drawn) -> bool:
        """Returns False if the message must be sent anew."""
        assert post.message
        pressed = self._reply and self._reply.message
        if self._reply and pressed and pressed.id == post.message and await self._reply.edit(drawn):
            return True
        try:
            await self._channel.get_partial_message(post.message).edit(
                view=drawn.view(), attachments=drawn.files(), allowed_mentions=NO_PINGS
            )
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, ARCHIVED_THREAD):
                raise
            if isinstance(post, Live):
                post.message, post.ping, post.attempted = None, (), False
                self._film.serials = post.serial = self._film.serials + 1
                drawn.marker = self._marker(post)
                return False
        return True

    async def _post(self, post: Shown, drawn: Drawn) -> None:
        film = self._film
        asleep = [
            user for user in post.ping if film.players.get(user, Player()).is_quiet(self._now)
        ]
        pinged = [discord.Object(user) for user in post.ping if user not in asleep]
        post.attempted = True
        if self._reply and isinstance(post, Live) and not pinged:
            post.message = await self._reply.post(drawn)
        if post.message is None:
            message = await self._channel.send(
                view=drawn.view(),
                files=drawn.files(),
                nonce=f"{film.id}.{post.serial}.{film.channel % 10**6}",
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, roles=False, replied_user=False, users=pinged
                ),
            )
            post.message = message.id
        film.take_back_pings(tuple(asleep))
