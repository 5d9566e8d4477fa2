"""`/tutorial`. Its controls name a lesson and no film, so they can reach no other game or verb."""

import asyncio
from contextlib import suppress

from discord import app_commands

from bot.alarm import now
from bot.delivery.reply import Reply
from bot.router import Interaction, command, errand
from bot.screens.kit import Screen
from bot.store.films import Stored, Unreadable
from bot.studio import Studio, person_of
from bot.tutorial import course
from bot.tutorial.screens import OffScript, lesson_screen


@app_commands.command(description="Learn to play in five minutes, in private")
async def tutorial(interaction: Interaction) -> None:
    await command(interaction, "tutorial")


@errand("tutorial")
async def _open(studio: Studio, reply: Reply, again: str) -> None:
    async with studio.turnstile.hold(reply.interaction.user.id):
        screen = None if again else await _carry_on(studio, reply)
        await reply.show(screen or await _begin(studio, reply))


@errand("lesson")
async def _press(studio: Studio, reply: Reply, number: str) -> None:
    async with studio.turnstile.hold(reply.interaction.user.id):
        screen = await _carry_on(studio, reply, int(number))
        await reply.show(screen or await _begin(studio, reply))


async def _carry_on(studio: Studio, reply: Reply, pressed: int | None = None) -> Screen | None:
    """The present lesson, if there is one. A press meant for any other changes nothing."""
    person = person_of(reply.interaction)
    with suppress(Unreadable, OffScript):  # saved by another version of the bot
        stored = await studio.films.latest_in(person.id)
        if stored is None or (pressed is None and stored.film.status == "over"):
            return None
        film = stored.film
        if course.is_outdated(film):
            return await _begin(studio, reply, film.lesson or 0)
        film.can_attach = reply.can_attach
        if pressed == film.lesson:
            await asyncio.to_thread(course.advance, film, person, studio.library, now())
            await studio.films.save(stored, now())
        resumed = pressed is None and bool(film.lesson)
        return await asyncio.to_thread(lesson_screen, film, resumed)
    return None


async def _begin(studio: Studio, reply: Reply, lesson: int = 0) -> Screen:
    person = person_of(reply.interaction)
    for key, channel in await studio.films.of_person(person.id):
        if channel == person.id:
            await studio.films.delete(key)
    film = await asyncio.to_thread(course.enrol, person, studio.library, now(), lesson)
    film.can_attach = reply.can_attach
    await studio.films.save(Stored(film), now())
    return await asyncio.to_thread(lesson_screen, film)
