"""Sending what a film owes its channel: in order, once, and again later if Discord falters.

A message can go out without its id being stored, if the answer is lost or the process is killed.
Its nonce stops a repeat for a few minutes. After that, its marker in the channel's history does.
"""

import logging
from contextlib import suppress

import discord

from bot.delivery import faults, pings, retries
from bot.delivery.faults import FAULTS, code_of
from bot.delivery.messages import marker, marker_of
from bot.delivery.writer import Writer
from bot.film.player import HOUR
from bot.film.posts import Live, Owed, Reminder, Removal
from bot.logs import describe
from bot.screens.channel import Shown

log = logging.getLogger(__name__)


class Courier:
    """One delivery, for one film. It marks what went out on the film, for the caller to store."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._film, self._now = writer, writer.film, writer.now
        self._channel, self._reply = writer.channel, writer.reply
        self._searched = False

    async def recognise(self) -> None:
        """Before a film changes, learn which of its doubtful messages did go out."""
        if self._reply and (pressed := self._reply.message) and self._doubtful():
            self._adopt({marker_of(pressed): pressed.id})
        if self._film.live in self._doubtful() and not self._film.refusals:
            with suppress(*FAULTS):
                await self._search()

    async def deliver(self, menu: str = "") -> bool:
        """Returns False if Discord refused, so that trying again soon is pointless."""
        film, self._writer.menu = self._film, menu
        try:
            await self._search()
            # Changing the pressed message is what answers the press, so it comes first.
            for post in filter(self._writer.is_pressed, self._owed()):
                await (self._send(post) if isinstance(post, Live) else self._tidy(post))
            for post in self._owed():
                if post.message is None or isinstance(post, Live):
                    await self._send(post)
            # A ping's plain line is not yet the screen that its reader is called to.
            for post in [post for post in film.outbox if post.ping]:
                await self._send(post)
        except FAULTS as error:
            return retries.after_failure(film, error, self._now)
        # Changes to old messages come last: Discord rations them, and no ping should wait.
        for post in list(film.outbox):
            if self._writer.is_pressed(post) or not await self._tidy(post):
                break
        retries.after_success(film, self._now)
        return True

    def _owed(self) -> list[Owed | Live]:
        live = self._film.live
        return [*self._film.outbox, *([live] if live.outdated or live.message is None else [])]

    def _doubtful(self) -> list[Owed | Live]:
        return [post for post in self._owed() if post.message is None and post.attempted]

    async def _search(self) -> None:
        if self._doubtful() and not self._searched:
            self._adopt(await self._channel.marked())
            self._searched = True

    def _adopt(self, marked: dict[int, int]) -> None:
        for post in self._doubtful():
            if message := marked.get(marker(self._film.id, post.serial)):
                self._note_created(post, message, discord.utils.snowflake_time(message).timestamp())

    def _note_created(self, post: Owed | Live, message: int | None, moment: float) -> None:
        """It stays owed, as an edit, until it is marked as sent."""
        post.message = message
        pings.hold(self._film, post, moment)
        if isinstance(post, Live):
            post.outdated = True

    async def _tidy(self, post: Owed) -> bool:
        try:
            await self._send(post)
        except FAULTS as error:
            log.warning("Film %d could not tidy a message: %s", self._film.id, describe(error))
            return False
        return True

    async def _send(self, post: Owed | Live) -> None:
        if isinstance(post, Removal):
            await self._remove(post)
        elif post.message is None:
            await self._create(post)
        else:
            await self._edit(post)
        self._film.mark_sent(post)

    async def _remove(self, post: Removal) -> None:
        if self._reply and self._writer.is_pressed(post):
            await self._reply.acknowledge()
        if post.message is not None:
            await self._channel.delete(post.message)

    async def _create(self, post: Shown) -> None:
        ping = pings.due(self._film, post, self._now)
        if isinstance(post, Reminder) and not ping:  # they have moved, or quiet hours have begun
            pings.hold(self._film, post, self._now)
            return
        repeat, post.attempted = post.attempted, True
        message = await (self._writer.notify(post, ping) if ping else self._writer.create(post))
        self._note_created(post, message, self._now)
        # On a repeat, the nonce may have brought back the first try, as it looked then.
        # And only an edit can mention somebody without pinging them.
        if message and (ping or repeat or pings.mentioned(self._film, post)):
            await self._writer.edit(post)

    async def _edit(self, post: Shown) -> None:
        assert post.message
        try:
            await self._writer.edit(post)
        except FAULTS as error:
            gone = code_of(error) == faults.UNKNOWN_MESSAGE
            if isinstance(post, Live) and (gone or self._cannot_edit(post.message, error)):
                await self._replace(post, gone)
            elif not gone:
                raise

    def _cannot_edit(self, message: int, error: Exception) -> bool:
        """An archived thread takes no edits, and a message over an hour old takes few."""
        old = self._now - discord.utils.snowflake_time(message).timestamp() > HOUR
        return code_of(error) == faults.ARCHIVED_THREAD or (old and faults.status_of(error) == 429)

    async def _replace(self, live: Live, gone: bool) -> None:
        film = self._film
        live.message, live.ping, live.attempted = None if gone else live.message, (), False
        film.repost(for_meeting=live.for_meeting)
        film.live.attempted, self._searched = True, False  # this may not be the first try
        await self._search()
        await (self._writer.edit(film.live) if film.live.message else self._create(film.live))
        film.mark_sent(film.live)
