"""The road that every change to a game takes: lock, load, change, commit, and only then show."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.alarm import Alarm, now
from bot.delivery import lookups, permissions
from bot.delivery.address import Address
from bot.delivery.channel import Channel
from bot.delivery.components import modal
from bot.delivery.courier import Courier
from bot.delivery.reply import Reply
from bot.delivery.uploads import Uploads
from bot.delivery.writer import Writer
from bot.film import clock, playing, upkeep
from bot.film.model import Film, Refusal
from bot.film.player import DAY, HOUR, MINUTE, Person
from bot.handlers import HANDLERS
from bot.handlers.request import Answer, NewFilm, Origin, Request, ShowMenu
from bot.screens.kit import Form, Screen
from bot.screens.turn import out_of_date
from bot.screens.words import one_line
from bot.store.database import Database
from bot.store.films import Films, Stored, Unreadable
from bot.store.players import Players
from bot.turnstile import Turnstile
from bot.worker import work
from engine.packs import Library

log = logging.getLogger(__name__)


def person_of(interaction: discord.Interaction) -> Person:
    user = interaction.user
    name = one_line(user.display_name)[:32] or "Player"
    return Person(user.id, name, interaction.permissions.manage_messages)


class Studio:
    def __init__(self, client: discord.Client, database: Database, library: Library) -> None:
        self._client = client
        self.database = database
        self.library = library
        self.films = Films(database)
        self.players = Players(database)
        self._uploads = Uploads()
        self.turnstile = Turnstile()
        self.alarm = Alarm(self.films, self._wake)

    async def handle(self, reply: Reply, address: Address, fields: dict[str, str]) -> None:
        """Carry out a verb. With no film in the address, it is for the one in this channel."""
        interaction, handler = reply.interaction, HANDLERS[address.verb]
        async with self.turnstile.hold(interaction.channel_id or 0):
            stored = await self._find(interaction, address.film, handler.whole_log)
            key, user = stored.film.id, interaction.user.id
            is_being_replaced = upkeep.is_being_replaced(stored.film, user)
            try:
                await self._carry_out(reply, stored, address, fields)
            finally:  # even a request that is refused shows that its player is back
                if is_being_replaced and (fresh := await self.films.by_id(key)):
                    await self._apply(fresh, partial(upkeep.after_request, user))

    async def _carry_out(
        self, reply: Reply, stored: Stored, address: Address, fields: dict[str, str]
    ) -> None:
        film, person, handler = stored.film, person_of(reply.interaction), HANDLERS[address.verb]
        courier = self._courier(film, reply)
        await courier.recognise()
        if handler.positional and address.film and address.position != film.position:
            return await self._answer_stale(reply, stored)
        request = Request(
            film, person, self.library, now(), _origin(reply, film), address.arg, fields
        )
        if handler.roll_call:
            request.departed = await self._departed(film, film.users)
        answer = await work(handler.function, request)
        if isinstance(answer, NewFilm):
            return await self._open(reply, answer.film)
        if (seat := film.seat_of(person.id)) is not None:
            film.seats[seat].name = person.name
        return await self._commit_and_show(reply, stored, answer, courier)

    def _courier(self, film: Film, reply: Reply | None = None) -> Courier:
        channel = Channel(self._client, film.guild, film.channel)
        return Courier(Writer(film, self.library, now(), channel, self._uploads, reply))

    async def _answer_stale(self, reply: Reply, stored: Stored) -> None:
        """If the old control is on the live message, that message may have fallen behind."""
        film = stored.film
        try:
            playing.require_running(film)
            screen = await work(out_of_date, film)
            await reply.show(screen, Address(film.id, film.position))
        except Refusal as refusal:
            await reply.say(str(refusal))
        if _origin(reply, film) == "live":
            film.refresh()
        await self._deliver(stored, self._courier(film))

    async def _find(self, interaction: discord.Interaction, key: int, whole_log: bool) -> Stored:
        channel = interaction.channel_id or 0
        if key:
            stored = await self.films.by_id(key, whole_log)
        else:
            stored = await self.films.latest_in(channel, whole_log)
        if stored is None or stored.film.channel != channel:
            raise Refusal("There is no game in this channel. `/film new` starts one.")
        return stored

    async def open(self, reply: Reply, film: Film) -> None:
        async with self.turnstile.hold(film.channel):
            await self._open(reply, film)

    async def _open(self, reply: Reply, film: Film) -> None:
        if obstacle := await permissions.obstacle(reply.interaction):
            raise Refusal(obstacle)
        if await self.films.is_running_in(film.channel):
            raise Refusal(
                "This channel already has a game. `/film join` takes a seat in it, `/film board` "
                "shows it and `/film end` ends it. A thread can hold another."
            )
        await self._commit_and_show(reply, Stored(film), None, self._courier(film, reply))

    async def _commit_and_show(
        self, reply: Reply, stored: Stored, answer: Answer, courier: Courier
    ) -> None:
        film = stored.film
        film.can_attach = reply.can_attach
        await self.films.save(stored, now())
        reply.committed = film.owes_messages  # every change that matters is owed to the channel
        address = Address(film.id, film.position)
        # A menu goes on showing a pick, and will not take it again, until its message is edited.
        if isinstance(answer, ShowMenu) or (reply.on_menu and _origin(reply, film) == "live"):
            film.refresh()
        if isinstance(answer, Form):  # opening a form uses the interaction up
            courier = self._courier(film)
        # The pressed message is dealt with first, since that is what answers the interaction.
        first = reply.on_private_message or reply.message is None
        try:
            if isinstance(answer, Form):
                await reply.ask(modal(answer, address))
            elif first and isinstance(answer, Screen):
                await reply.show(answer, address)
            elif reply.on_private_message:
                await reply.dismiss()
        finally:  # the channel is owed its messages even if this player's screen fails
            menu = answer.path if isinstance(answer, ShowMenu) else ""
            reached = await self._deliver(stored, courier, menu)
        if not first and isinstance(answer, Screen):
            await reply.show(answer, address)
        if not reached:
            why = await permissions.obstacle(reply.interaction) or "Discord refused the message."
            await reply.say(f"The game is saved, but I cannot show it. {why}")

    async def _deliver(self, stored: Stored, courier: Courier, menu: str = "") -> bool:
        """Returns False if Discord refused. Until it is noted as sent, a message stays owed."""
        reached = True
        wake_at: float | None = now() + MINUTE
        try:
            if stored.film.owes_messages:
                reached = await courier.deliver(menu)
                await self.films.save(stored, now())
            wake_at = stored.wake_at
        except sqlite3.Error:
            log.exception("Film %d could not note what it had sent", stored.film.id)
        finally:
            self.alarm.set(wake_at)
        return reached

    async def change(self, key: int, channel: int, change: Callable[[Film, float], None]) -> None:
        """Change a film from outside its channel, as a player's own settings do."""
        async with self.turnstile.hold(channel):
            if stored := await self.films.by_id(key):
                await self._apply(stored, change)

    async def _apply(self, stored: Stored, change: Callable[[Film, float], None]) -> None:
        await work(change, stored.film, now())
        await self.films.save(stored, now())
        await self._deliver(stored, self._courier(stored.film))

    async def _tick(self, stored: Stored) -> None:
        film = stored.film
        departed = await self._departed(film, clock.about_to_remind(film, now()))
        await self._apply(stored, partial(clock.tick, departed=departed))

    async def _wake(self, key: int, channel: int) -> None:
        try:
            async with self.turnstile.hold(channel):
                if stored := await self.films.by_id(key):
                    await self._tick(stored)
        except Unreadable:
            await self._postpone(key, DAY)  # a new release, or the host, may mend it
        except Exception as error:
            log.exception("Film %d could not be woken", key)
            await self._postpone(key, MINUTE if isinstance(error, sqlite3.Error) else HOUR)

    async def _postpone(self, key: int, seconds: float) -> None:
        moment = now() + seconds
        with suppress(sqlite3.Error):
            await self.films.set_wake(key, moment)
        self.alarm.set(moment)

    async def _departed(self, film: Film, users: Sequence[int]) -> frozenset[int]:
        asked = (lookups.has_left(self._client, film.guild, user) for user in users)
        answers = await asyncio.gather(*asked)
        return frozenset(user for user, left in zip(users, answers, strict=True) if left)


def _origin(reply: Reply, film: Film) -> Origin:
    if reply.message is None:
        return "command"
    if reply.message.id == film.live.message:
        return "live"
    return "private" if reply.on_private_message else "notice"
