"""Answering one interaction, in time, however long the work behind it takes."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from types import TracebackType
from typing import Self

import discord

from bot.delivery.address import NO_GAME, Address
from bot.delivery.channel import NO_PINGS
from bot.delivery.components import Drawn, draw
from bot.delivery.faults import FAULTS, is_rejection
from bot.logs import describe
from bot.screens.kit import Screen
from bot.worker import work

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds, of the three that Discord allows
_TIMEOUT = 5


class Reply:
    """Used as a context, it acknowledges the interaction if nothing else has done so in time.

    A reply that Discord will not take is logged and dropped: it is never the only copy of a move.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._response = interaction.response
        self._speaking = asyncio.Lock()
        self.answered = False
        self.committed = False  # the request's change is stored, whatever goes wrong from here
        self._thinking = False  # a placeholder is waiting to be replaced
        self._rejected = False
        self._acknowledging: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE, self._acknowledge_soon)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        self._watchdog.cancel()
        if kind is None and not self.answered:
            await (self.say("Done.") if self.message is None else self.acknowledge())
        if self._acknowledging:
            await self._acknowledging

    @property
    def message(self) -> discord.Message | None:
        """The message whose control was used."""
        return self.interaction.message

    @property
    def on_private_message(self) -> bool:
        return self.message is not None and self.message.flags.ephemeral

    @property
    def on_menu(self) -> bool:
        return "values" in (self.interaction.data or {})

    @property
    def can_attach(self) -> bool:
        return self.interaction.app_permissions.attach_files

    @property
    def can_post(self) -> bool:
        """A command that has had no answer yet can be answered in public."""
        return self.message is None and not self._response.is_done()

    def _acknowledge_soon(self) -> None:
        self._acknowledging = asyncio.create_task(self.acknowledge())

    @asynccontextmanager
    async def _turn_to_speak(self) -> AsyncIterator[None]:
        async with self._speaking:
            self._rejected = False
            try:
                async with asyncio.timeout(_TIMEOUT):
                    yield
            except FAULTS as error:
                self._rejected = is_rejection(error)
                log.warning("An interaction could not be answered: %s", describe(error))

    async def acknowledge(self) -> None:
        async with self._turn_to_speak():
            if not self._response.is_done():
                await self._response.defer(ephemeral=True, thinking=self.message is None)
                self._thinking = self.message is None

    async def say(self, text: str) -> None:
        await self.send(draw(Screen(text), NO_GAME))

    async def show(self, screen: Screen, address: Address = NO_GAME) -> None:
        """Replace the ephemeral message that was pressed, or send a new one."""
        # A screen that belongs to no game may be slow to draw: the history has posters.
        off_loop = work if address.film else asyncio.to_thread
        drawn = await off_loop(draw, screen, address, self.can_attach)
        await (self.edit(drawn) if self.on_private_message else self.send(drawn))
        if self._rejected:
            await self.say("Sorry, Discord would not show the answer to that.")

    async def send(self, drawn: Drawn) -> None:
        """A new ephemeral message."""
        self.answered = True
        view, files = drawn.view(), drawn.files()
        async with self._turn_to_speak():
            if not self._response.is_done():
                await self._response.send_message(view=view, files=files, ephemeral=True)
            elif self._thinking:
                await self.interaction.edit_original_response(view=view, attachments=files)
                self._thinking = False
            else:
                await self.interaction.followup.send(view=view, files=files, ephemeral=True)

    async def edit(self, drawn: Drawn) -> bool:
        """Change the message that was pressed. Returns whether that worked."""
        self.answered = True
        view, files = drawn.view(), drawn.files()
        async with self._turn_to_speak():
            if self._response.is_done():
                await self.interaction.edit_original_response(
                    view=view, attachments=files, allowed_mentions=NO_PINGS
                )
            else:
                await self._response.edit_message(
                    view=view, attachments=files, allowed_mentions=NO_PINGS
                )
            return True
        return False

    async def post(self, drawn: Drawn) -> int | None:
        """Answer a command with a public message, if it can still be, and return its id."""
        async with self._turn_to_speak():
            if self.can_post:
                sent = await self._response.send_message(view=drawn.view(), files=drawn.files())
                self.answered = True
                return sent.message_id
        return None

    async def ask(self, dialog: discord.ui.Modal) -> None:
        async with self._turn_to_speak():
            if not self._response.is_done():
                self.answered = True
                await self._response.send_modal(dialog)
                return
        await self.say("That took too long to open. Please press it again.")

    async def dismiss(self) -> None:
        """Remove the ephemeral message that was pressed."""
        self.answered = True
        await self.acknowledge()
        async with self._turn_to_speak():
            await self.interaction.delete_original_response()
