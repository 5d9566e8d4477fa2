"""`/me`: a player's settings, for all of their games."""

import asyncio

from discord import app_commands
from discord.app_commands import Range

from bot.alarm import now
from bot.commands.completion import Choices, choices
from bot.delivery.reply import Reply
from bot.film.forgetting import forget
from bot.film.model import Film, Refusal
from bot.film.player import Pings
from bot.reference.zones import Found, find_zone
from bot.router import Interaction, answering, errand
from bot.screens.kit import MENU_SIZE, Screen
from bot.screens.me import forget_screen, me_screen, place_label, zones_screen
from bot.store.films import Unreadable
from bot.studio import Studio

_FILMS_READ = 100  # a player's page, and so their record, covers their latest games


async def _find(text: str) -> Found:
    return await asyncio.to_thread(find_zone, text, now(), MENU_SIZE)  # the first reads a file


async def _zones(interaction: Interaction, text: str) -> Choices:
    return choices((place_label(place, now()), place.zone) for place in (await _find(text)).places)


@app_commands.command(description="Your games and record, time zone, quiet hours and pings")
@app_commands.describe(
    timezone="A big city near you, your country, or such as CET or UTC+2",
    quiet_from="The hour from which you are not pinged, 0 to 23",
    quiet_until="The hour at which pings may start again, 0 to 23",
    pings="When to ping you",
    text_board="Add the board in words to your turns, for a screen reader",
)
@app_commands.autocomplete(timezone=_zones)
async def me(
    interaction: Interaction,
    timezone: Range[str, 1, 100] | None = None,
    quiet_from: Range[int, 0, 23] | None = None,
    quiet_until: Range[int, 0, 23] | None = None,
    pings: Pings | None = None,
    text_board: bool | None = None,
) -> None:
    async with answering(interaction) as reply:
        found = await _find(timezone) if timezone else Found([])
        given = {"timezone": found.zone, "pings": pings, "text_board": text_board}
        changes: dict[str, object] = {
            key: value for key, value in given.items() if value is not None
        }
        if (quiet_from is None) != (quiet_until is None):
            raise Refusal(
                "Give both `quiet_from` and `quiet_until`. The same hour twice means none."
            )
        if quiet_from is not None:
            changes["quiet"] = None if quiet_from == quiet_until else (quiet_from, quiet_until)
        question = None
        if timezone and not found.zone:
            places = found.places[: found.namesakes or None]
            question = zones_screen(timezone, places, now(), rest_saved=bool(changes))
        await _update(interaction.client.studio, reply, question, **changes)


async def _update(
    studio: Studio, reply: Reply, instead: Screen | None = None, /, **changes: object
) -> None:
    """Save the changes, show the player's page or another screen, and then tell their games."""
    user = reply.interaction.user.id
    player = await (studio.players.change(user, **changes) if changes else studio.players.get(user))
    latest = await studio.films.of_person(user, limit=_FILMS_READ)
    films = await studio.films.readable(key for key, _ in latest)
    await reply.show(instead or me_screen(user, player, films, now()))

    def apply(film: Film, _: float) -> None:
        """Saving works its timers out again. An awaited player's settings also shape its screen."""
        if film.status == "playing" and user in map(film.user_for, film.game.deciders):
            film.refresh()

    for film in films if changes else ():
        if film.status == "playing" and not film.private:
            await studio.change(film.id, film.channel, apply)


@errand("timezone")
async def _timezone(studio: Studio, reply: Reply, zone: str) -> None:
    if not (known := (await _find(zone)).zone):
        raise Refusal("That time zone is no longer known. Try `/me timezone` again.")
    await _update(studio, reply, timezone=known)


@errand("me")
async def _show(studio: Studio, reply: Reply, _: str) -> None:
    await _update(studio, reply)


@errand("pings")
async def _pings(studio: Studio, reply: Reply, arg: str) -> None:
    await _update(studio, reply, pings=arg)


@errand("text_board")
async def _text_board(studio: Studio, reply: Reply, arg: str) -> None:
    await _update(studio, reply, text_board=bool(arg))


@errand("no_quiet")
async def _no_quiet(studio: Studio, reply: Reply, _: str) -> None:
    await _update(studio, reply, quiet=None)


@errand("forget")
async def _forget(studio: Studio, reply: Reply, sure: str) -> None:
    if not sure:
        return await reply.show(forget_screen())
    user = reply.interaction.user.id
    for key, channel in await studio.films.with_trace_of(user):
        try:
            if channel == user:  # their tutorial
                await studio.films.delete(key)
            else:
                await studio.change(key, channel, lambda film, now: forget(film, user, now))
        except Unreadable:  # it cannot be edited, so it cannot be kept
            await studio.films.delete(key)
    await studio.players.delete(user)
    return await reply.show(Screen("Your data has been deleted."))
