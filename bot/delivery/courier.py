"""Sending what a film owes its channel: in order, once, and again later if Discord falters.

A message can go out without its id being stored, if the answer is lost or the process is killed.
Its nonce stops a repeat for a few minutes. After that, its marker in the channel's history does.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.delivery import faults, retries
from bot.delivery.address import Address
from bot.delivery.channel import Channel, marker_of
from bot.delivery.components import Drawn, draw
from bot.delivery.faults import FAULTS, code_of
from bot.delivery.reply import Reply
from bot.film.model import Film
from bot.film.player import HOUR, Player
from bot.film.posts import Live, Notice, Owed, Reminder, Removal
from bot.logs import describe
from bot.screens.channel import Shown, screen_for
from bot.screens.kit import Screen
from bot.worker import work
from engine.packs import Library

log = logging.getLogger(__name__)


class Courier:
    """One delivery, for one film. It marks what went out on the film, for the caller to store."""

    def __init__(
        self, client: discord.Client, library: Library, film: Film, now: float, reply: Reply | None
    ) -> None:
        self._library, self._film, self._now, self._reply = library, film, now, reply
        self._channel = Channel(client, film.guild, film.channel)
        self._pressed = reply.message if reply else None
        self._searched = False
        self._menu = ""

    async def recognise(self) -> None:
        """Before a film changes, learn which of its doubtful messages did go out."""
        if self._pressed and self._doubtful():
            self._adopt({marker_of(self._pressed): self._pressed.id})
        if self._film.live in self._doubtful() and not self._film.failures:
            with suppress(*FAULTS):
                await self._search()

    async def deliver(self, menu: str = "") -> bool:
        """Returns False if Discord refused, so that trying again soon is pointless."""
        film, self._menu = self._film, menu
        try:
            await self._search()
            # Changing the pressed message is what answers the press, so it comes first.
            for post in filter(self._was_pressed, self._owed()):
                await (self._send(post) if isinstance(post, Live) else self._tidy(post))
            for post in self._owed():
                if post.message is None or isinstance(post, Live):
                    await self._send(post)
        except FAULTS as error:
            return retries.after_failure(film, error, self._now)
        # Changes to old messages come last: Discord rations them, and no ping should wait.
        for post in list(film.outbox):
            if self._was_pressed(post) or not await self._tidy(post):
                break
        retries.after_success(film, self._now)
        return True

    def _owed(self) -> list[Owed | Live]:
        live = self._film.live
        return [*self._film.outbox, *([live] if live.outdated or live.message is None else [])]

    def _was_pressed(self, post: Owed | Live) -> bool:
        return self._pressed is not None and post.message == self._pressed.id

    def _doubtful(self) -> list[Owed | Live]:
        return [post for post in self._owed() if post.message is None and post.attempted]

    async def _search(self) -> None:
        if self._doubtful() and not self._searched:
            self._adopt(await self._channel.marked())
            self._searched = True

    def _adopt(self, marked: dict[int, int]) -> None:
        for post in self._doubtful():
            if message := marked.get(self._marker(post)):
                post.message = message
                sent = discord.utils.snowflake_time(message).timestamp()
                self._film.take_back_pings(self._asleep(post, sent))
                if isinstance(post, Live):
                    post.outdated = True

    def _marker(self, post: Owed | Live) -> int:
        # Discord numbers the other components from 1, so this stays well clear of them.
        return 1_000_000 + (self._film.id % 20_000) * 100_000 + post.serial % 100_000

    def _asleep(self, post: Owed | Live, moment: float) -> tuple[int, ...]:
        players = self._film.players
        return tuple(user for user in post.ping if players.get(user, Player()).is_quiet(moment))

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
        elif post.message is not None:
            await self._edit(post)
        elif not isinstance(post, Reminder) or self._to_ping(post):
            await self._show(post, partial(self._post, post))
        else:  # they have moved since, or their quiet hours have begun
            self._film.take_back_pings(self._asleep(post, self._now))
        if isinstance(post, Notice) and (asleep := self._asleep(post, self._now)):
            self._film.held.append(Notice(topic=post.topic, seat=post.seat, ping=asleep))
        self._film.mark_sent(post)

    async def _remove(self, post: Removal) -> None:
        if self._reply and self._was_pressed(post):
            await self._reply.acknowledge()
        if post.message is not None:
            await self._channel.delete(post.message)

    async def _edit(self, post: Shown) -> None:
        message = post.message
        assert message

        async def edit(drawn: Drawn) -> None:
            if not (self._reply and self._was_pressed(post) and await self._reply.edit(drawn)):
                await self._channel.edit(message, drawn)

        try:
            await self._show(post, edit)
        except FAULTS as error:
            gone = code_of(error) == faults.UNKNOWN_MESSAGE
            if isinstance(post, Live) and (gone or self._cannot_edit(message, error)):
                await self._replace(post, gone)
            elif not gone:
                raise

    def _cannot_edit(self, message: int, error: Exception) -> bool:
        """An archived thread takes no edits, and a message over an hour old takes few.

        discord.py sits out the shorter of those limits, so they show here as a time-out.
        """
        old = self._now - discord.utils.snowflake_time(message).timestamp() > HOUR
        limited = faults.status_of(error) == 429 or isinstance(error, TimeoutError)
        return code_of(error) == faults.ARCHIVED_THREAD or (old and limited)

    async def _replace(self, live: Live, gone: bool) -> None:
        film = self._film
        live.message, live.ping, live.attempted = None if gone else live.message, (), False
        film.repost(for_meeting=live.for_meeting)
        film.live.attempted, self._searched = True, False  # this may not be the first try
        await self._search()
        await self._show(film.live, partial(self._post, film.live))
        film.live.outdated = False

    def _to_ping(self, post: Shown) -> list[int]:
        film, asleep = self._film, self._asleep(post, self._now)
        wanted = list(map(film.user_for, film.waits))
        if isinstance(post, Notice):
            wanted = [u for u in post.ping if film.players.get(u, Player()).pings != "none"]
        return [user for user in dict.fromkeys(post.ping) if user in wanted and user not in asleep]

    async def _post(self, post: Shown, drawn: Drawn) -> None:
        film, reply, ping = self._film, self._reply, self._to_ping(post)
        repeat, post.attempted = post.attempted, True
        if isinstance(post, Live) and not (ping or post.message) and reply and reply.can_post:
            # A command's answer has no nonce, so if it seems to fail, only the history can tell.
            answer = await reply.post(drawn)
            post.message = answer or (await self._channel.marked()).get(self._marker(post))
        if post.message is None:
            nonce = f"{film.id}.{post.serial}.{film.channel % 10**6}"
            post.message = (await self._channel.send(drawn, nonce, ping)).id
        film.take_back_pings(self._asleep(post, self._now))
        if repeat:  # the nonce may have brought back the first try, as it looked then
            film.live.outdated |= post is film.live
            await self._channel.edit(post.message, drawn)

    async def _show(self, post: Shown, send: Callable[[Drawn], Awaitable[None]]) -> None:
        """Send the best form that Discord will take: whole, in words, or just an apology."""
        film, forbidden = self._film, False
        off_loop = asyncio.to_thread if film.status == "over" else work
        for form in ("whole", "words", "apology")[0 if film.can_attach else 1 :]:
            try:
                drawn = await off_loop(self._draw, post, form)
            except Exception:
                log.exception("Film %d could not draw its %s message", film.id, post.kind)
                continue
            try:
                await send(drawn)
            except discord.HTTPException as error:
                forbidden = bool(drawn.attachments) and error.code == faults.MISSING_PERMISSIONS
                last_chance = form == "apology" and isinstance(post, Live)
                if last_chance or not (forbidden or faults.is_rejection(error)):
                    raise
                log.warning("Film %d had a message refused: %s", film.id, describe(error))
            else:
                film.can_attach = film.can_attach and not forbidden
                return

    def _draw(self, post: Shown, form: str) -> Drawn:
        film = self._film
        if form == "apology":
            screen = _apology(post)
        else:
            screen = screen_for(film, post, self._library, self._now, self._menu)
        drawn = draw(screen, Address(film.id, film.position), can_attach=form == "whole")
        drawn.marker = self._marker(post)
        return drawn


def _apology(post: Shown) -> Screen:
    """It holds nothing that a player or a pack wrote, so there is nothing in it to refuse."""
    people = "".join(f"<@{user}> " for user in post.ping)
    advice = " The game is saved, and `/play` makes any move." if isinstance(post, Live) else ""
    return Screen(f"{people}Sorry, this message could not be shown.{advice}")
