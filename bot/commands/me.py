"""`/me`: a player's settings, for all of their games."""

from functools import cache
from zoneinfo import available_timezones

from discord import app_commands
from discord.app_commands import Range

from bot.commands.completion import Choices, choices, nearest
from bot.delivery.reply import Reply
from bot.film.forgetting import forget
from bot.film.model import Film, Refusal
from bot.film.player import Pings
from bot.router import Interaction, answering, errand
from bot.screens.kit import Screen
from bot.screens.me import forget_screen, me_screen
from bot.screens.words import plain
from bot.store.films import Unreadable
from bot.studio import Studio

_FILMS_READ = 100  # a player's page, and so their record, covers their latest games


@cache
def zones() -> dict[str, str]:
    """Each zone, with the name that people would type for it."""
    known = sorted(zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/")
    return {zone: zone.replace("_", " ") for zone in ("UTC", *known)}


async def _zones(interaction: Interaction, text: str) -> Choices:
    return choices(nearest(text, zones()))


def _zone_named(text: str) -> str:
    wanted = text.strip().replace("_", " ").casefold()
    for zone, name in zones().items():
        if wanted in (name.casefold(), name.rpartition("/")[2].casefold()):
            return zone
    guess = "".join(f" Did you mean {name}?" for name, _ in nearest(text, zones(), limit=1))
    raise Refusal(
        f"I know no time zone called “{plain(text)}”.{guess} Try typing a big city near you."
    )


@app_commands.command(description="Your games and record, time zone, quiet hours and pings")
@app_commands.describe(
    timezone="Start typing a big city near you",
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
        given = {
            "timezone": timezone and _zone_named(timezone),
            "pings": pings,
            "text_board": text_board,
        }
        changes: dict[str, object] = {
            key: value for key, value in given.items() if value is not None
        }
        if (quiet_from is None) != (quiet_until is None):
            raise Refusal(
                "Give both `quiet_from` and `quiet_until`. The same hour twice means none."
            )
        if quiet_from is not None:
            changes["quiet"] = None if quiet_from == quiet_until else (quiet_from, quiet_until)
        await _update(interaction.client.studio, reply, **changes)


async def _update(studio: Studio, reply: Reply, **changes: object) -> None:
    user = reply.interaction.user.id
    player = await (studio.players.change(user, **changes) if changes else studio.players.get(user))
    latest = await studio.films.of_person(user, limit=_FILMS_READ)
    films = await studio.films.readable(key for key, _ in latest)
    await reply.show(me_screen(user, player, films))

    def apply(film: Film, _: float) -> None:
        """Saving works its timers out again. An awaited player's settings also shape its screen."""
        if film.status == "playing" and user in map(film.user_for, film.game.deciders):
            film.refresh()

    for film in films if changes else ():
        if film.status == "playing" and not film.private:
            await studio.change(film.id, film.channel, apply)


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
    for key, channel in await studio.films.of_person(user):
        try:
            if channel == user:  # their tutorial
                await studio.films.delete(key)
            else:
                await studio.change(key, channel, lambda film, now: forget(film, user, now))
        except Unreadable:  # it cannot be edited, so it cannot be kept
            await studio.films.delete(key)
    await studio.players.delete(user)
    return await reply.show(Screen("Your data has been deleted."))
