"""Writing one post to its channel, in the best form that Discord will take."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

import discord

from bot.delivery import faults, pings
from bot.delivery.address import Address
from bot.delivery.channel import Channel
from bot.delivery.components import Drawn, draw, plain_view
from bot.delivery.messages import Receipt, marker
from bot.delivery.reply import Reply
from bot.delivery.uploads import Uploads
from bot.film.model import Film
from bot.film.posts import Live, Post
from bot.logs import describe
from bot.screens import notifications
from bot.screens.channel import Shown, apology, screen_for, screen_name
from bot.worker import work
from engine.packs import Library

log = logging.getLogger(__name__)


@dataclass
class Writer:
    film: Film
    library: Library
    now: float
    channel: Channel
    uploads: Uploads
    reply: Reply | None  # the interaction that a write may answer
    menu: str = ""

    async def notify(self, post: Shown, users: Sequence[int]) -> int | None:
        """Send a line for an edit to replace: a phone shows nothing of a Components V2 message."""
        view = plain_view(notifications.BUTTON, self._address, self._marker(post))
        for titled in (True, False):
            text = notifications.notification(self.film, post, users, titled)
            try:
                return await self.channel.notify(text, view, self._nonce(post), users)
            except discord.HTTPException as error:
                if not faults.is_rejection(error) or (isinstance(post, Live) and not titled):
                    raise
                self._log_refusal(post, "notification", error)
        return None

    async def create(self, post: Shown) -> int | None:
        """Send a message that pings nobody. Returns its id, unless every form was refused."""

        async def send(drawn: Drawn) -> Receipt:
            if isinstance(post, Live) and self.reply and self.reply.can_post:
                receipt = await self.reply.post(drawn)
                if receipt and receipt.message:
                    return receipt
                # A command's answer has no nonce, so only the history can tell whether it went.
                if message := (await self.channel.marked()).get(self._marker(post)):
                    return Receipt(message, {})
            return await self.channel.send(drawn, self._nonce(post))

        return await self._write(post, send)

    async def edit(self, post: Shown) -> None:
        message = post.message
        assert message

        async def change(drawn: Drawn) -> Receipt:
            receipt = await self.reply.edit(drawn) if self.reply and self.is_pressed(post) else None
            return receipt or await self.channel.edit(message, drawn)

        async def send(drawn: Drawn) -> Receipt:
            kept = self.uploads.take(message, drawn.attachments)
            try:
                return await change(replace(drawn, kept=kept))
            except discord.HTTPException as error:
                if not (kept and faults.is_rejection(error)):
                    raise
            return await change(drawn)  # a moderator can remove an attachment

        await self._write(post, send)

    def is_pressed(self, post: Post) -> bool:
        pressed = self.reply.message if self.reply else None
        return pressed is not None and post.message == pressed.id

    async def _write(self, post: Shown, send: Callable[[Drawn], Awaitable[Receipt]]) -> int | None:
        """Try it whole, then in words, then as just an apology."""
        film, forbidden = self.film, False
        off_loop = asyncio.to_thread if film.status == "over" else work
        for form in ("whole", "words", "apology")[0 if film.can_attach else 1 :]:
            try:
                drawn = await off_loop(self._draw, post, form)
            except Exception:
                log.exception("Film %d could not draw its %s message", film.id, post.kind)
                continue
            try:
                receipt = await send(drawn)
            except discord.HTTPException as error:
                forbidden = bool(drawn.attachments) and error.code in faults.NO_UPLOADS
                last_chance = form == "apology" and isinstance(post, Live)
                if last_chance or not (forbidden or faults.is_rejection(error)):
                    raise
                self._log_refusal(post, form, error)
            else:
                film.can_attach = film.can_attach and not forbidden
                self.uploads.note(receipt, drawn.attachments)
                return receipt.message
        return None

    def _draw(self, post: Shown, form: str) -> Drawn:
        mentioned = pings.mentioned(self.film, post)
        if form == "apology":
            screen = apology(post, mentioned)
        else:
            film = self.film.model_copy(update={"can_attach": form == "whole"})
            screen = screen_for(film, post, self.library, self.now, self.menu)
        drawn = draw(screen, self._address, can_attach=form == "whole")
        return replace(drawn, marker=self._marker(post), mentioned=mentioned)

    def _log_refusal(self, post: Shown, form: str, error: Exception) -> None:
        refused = "Film %d had its %s screen (%s) refused: %s"
        log.warning(refused, self.film.id, screen_name(self.film, post), form, describe(error))

    @property
    def _address(self) -> Address:
        return Address(self.film.id, self.film.position)

    def _marker(self, post: Post) -> int:
        return marker(self.film.id, post.serial)

    def _nonce(self, post: Post) -> str:
        return f"{self.film.id}.{post.serial}.{self.film.channel % 10**6}"
