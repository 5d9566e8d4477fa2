"""Answering one interaction, in time, however long the work or the upload behind it takes."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from types import TracebackType
from typing import Self
from weakref import WeakKeyDictionary

import discord

from bot.delivery import faults
from bot.delivery.address import NO_GAME, Address
from bot.delivery.components import Drawn, draw
from bot.delivery.messages import Receipt
from bot.delivery.timeouts import UPLINK, upload_time
from bot.logs import describe
from bot.screens.kit import Screen
from bot.worker import work

log = logging.getLogger(__name__)

PATIENCE = 1.5  # seconds, of the three that Discord allows
_TIMEOUT = 5
_SLOW_SPELL = 60  # seconds

# A cancelled upload is sent twice, which makes a busy uplink busier. So after one, none is risked.
_slow_until: WeakKeyDictionary[discord.Client, float] = WeakKeyDictionary()

_REFUSED = "Sorry, Discord would not show the answer to that."
_UPLOADS_LIMITED = "Discord has limited uploads in this server, so I cannot send that file."

_Callback = Callable[[], Awaitable[discord.InteractionCallbackResponse | None]]


class Reply:
    """Used as a context, it acknowledges the interaction if nothing else has done so in time.

    A reply that does not get through is logged and dropped: it is never the only copy of a move.
    Only `edit` and `post` raise, when Discord rejects the message itself.
    """

    def __init__(self, interaction: discord.Interaction, verb: str = "") -> None:
        self.interaction = interaction
        self._name = verb or getattr(interaction.command, "qualified_name", "error")
        self._response = interaction.response
        self._deadline = asyncio.get_running_loop().time() + PATIENCE
        self._speaking = asyncio.Lock()
        self.answered = False
        self.committed = False  # the request's change is stored, whatever goes wrong from here
        self._acknowledged = False
        self._thinking = False  # a placeholder is waiting to be replaced
        self._acknowledging: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._watchdog = asyncio.get_running_loop().call_at(self._deadline, self._acknowledge_soon)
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
        return self.message is None and not self._acknowledged

    async def acknowledge(self) -> None:
        await self._rejection_of(self._acknowledge())

    async def say(self, text: str) -> None:
        await self._rejection_of(self._send(draw(Screen(text), NO_GAME)))

    async def show(self, screen: Screen, address: Address = NO_GAME) -> None:
        """Replace the ephemeral message that was pressed, or send a new one."""
        # A screen that belongs to no game may be slow to draw: the history has posters.
        off_loop = work if address.film else asyncio.to_thread
        write = self.edit if self.on_private_message else self._send
        drawn = await off_loop(draw, screen, address, self.can_attach)
        rejection = await self._rejection_of(write(drawn))
        if rejection and drawn.attachments:
            in_words = await off_loop(draw, screen, address, False)
            rejection = await self._rejection_of(write(in_words))
        await self._apologise(rejection)

    async def send(self, drawn: Drawn) -> None:
        """A new ephemeral message."""
        await self._apologise(await self._rejection_of(self._send(drawn)))

    async def edit(self, drawn: Drawn) -> Receipt | None:
        """Change the message that was pressed. Returns None if that did not get through."""
        self.answered = True
        async with self._turn_to_speak(drawn.size):
            first = await self._respond(
                lambda: self._response.edit_message(**drawn.as_edit()), drawn.size
            )
            return first or Receipt.of(
                await self.interaction.edit_original_response(**drawn.as_edit())
            )
        return None

    async def post(self, drawn: Drawn) -> Receipt | None:
        """Answer a command with a public message, if it can still be."""
        async with self._turn_to_speak(drawn.size):
            receipt = await self._respond(
                lambda: self._response.send_message(**drawn.as_new()), drawn.size
            )
            self.answered |= receipt is not None
            return receipt
        return None

    async def ask(self, dialog: discord.ui.Modal) -> None:
        await self._apologise(await self._rejection_of(self._ask(dialog)))

    async def dismiss(self) -> None:
        """Remove the ephemeral message that was pressed."""
        self.answered = True
        await self.acknowledge()
        await self._rejection_of(self._delete())

    def _acknowledge_soon(self) -> None:
        self._acknowledging = asyncio.create_task(self.acknowledge())

    async def _acknowledge(self) -> None:
        async with self._turn_to_speak():
            if not self._acknowledged:
                await self._defer()

    async def _send(self, drawn: Drawn) -> None:
        self.answered = True
        async with self._turn_to_speak(drawn.size):
            if await self._respond(
                lambda: self._response.send_message(**drawn.as_new(), ephemeral=True), drawn.size
            ):
                return
            if self._thinking:
                await self.interaction.edit_original_response(**drawn.as_edit())
                self._thinking = False
            else:
                await self.interaction.followup.send(**drawn.as_new(), ephemeral=True)

    async def _ask(self, dialog: discord.ui.Modal) -> None:
        async with self._turn_to_speak():
            if await self._respond(lambda: self._response.send_modal(dialog)):
                self.answered = True
                return
        await self.say("That took too long to open. Please press it again.")

    async def _delete(self) -> None:
        async with self._turn_to_speak():
            await self.interaction.delete_original_response()

    async def _respond(self, callback: _Callback, size: int = 0) -> Receipt | None:
        """Make the first response, or return None once the interaction is acknowledged otherwise.

        An upload that cannot end by the deadline gives way to a deferral.
        """
        if self._acknowledged:
            return None
        client, clock = self.interaction.client, asyncio.get_running_loop().time
        largest = 0 if clock() < _slow_until.get(client, 0) else UPLINK * PATIENCE
        try:
            if size <= largest:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(self._deadline if size else None):
                        response = await callback()
                    self._acknowledged = True
                    return _receipt(response)
                _slow_until[client] = clock() + _SLOW_SPELL
            await self._defer()
        except discord.HTTPException as error:
            if error.code != faults.ALREADY_ACKNOWLEDGED:
                raise
            self._acknowledged = True  # the response did arrive, and only its answer is missing
            return Receipt(None, {})
        return None

    async def _defer(self) -> None:
        await self._response.defer(ephemeral=True, thinking=self.message is None)
        self._acknowledged, self._thinking = True, self.message is None

    @asynccontextmanager
    async def _turn_to_speak(self, size: int = 0) -> AsyncIterator[None]:
        async with self._speaking:
            try:
                async with asyncio.timeout(_TIMEOUT + upload_time(size)):
                    yield
            except faults.FAULTS as error:
                if faults.is_rejection(error):
                    raise
                log.warning("An interaction could not be answered: %s", describe(error))

    async def _rejection_of(self, request: Awaitable[object]) -> discord.HTTPException | None:
        try:
            await request
        except discord.HTTPException as error:
            log.warning("The private %s screen was refused: %s", self._name, describe(error))
            return error
        return None

    async def _apologise(self, rejection: discord.HTTPException | None) -> None:
        if rejection:
            limited = rejection.code == faults.UPLOADS_LIMITED
            await self.say(_UPLOADS_LIMITED if limited else _REFUSED)


def _receipt(response: discord.InteractionCallbackResponse | None) -> Receipt:
    if response and isinstance(response.resource, discord.Message):
        return Receipt.of(response.resource)
    return Receipt(response.message_id if response else None, {})
