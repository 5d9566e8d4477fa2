"""A player's own page: their settings, the games waiting for them and their record."""

from collections.abc import Sequence

from bot.film.model import Film
from bot.film.player import Pings, Player
from bot.reference.zones import Place, local_time, zone_name
from bot.screens.kit import BLUE, RED, Buttons, Choice, Menu, Screen
from bot.screens.words import lines, plain, small, timestamp
from engine.terms import counted

_PINGS: dict[Pings, str] = {
    "all": "Ping me for turns and reminders",
    "turns": "Ping me for turns only",
    "reminders": "Ping me for reminders only",
    "none": "Never ping me",
}


def _waiting(user: int, films: Sequence[Film]) -> str:
    told = [
        f"- <#{film.channel}> **{plain(film.game.state.film_title)}** {timestamp(wait.since)}"
        for film in films
        if not film.private
        for seat, wait in film.waits.items()
        if film.user_for(seat) == user
    ]
    return lines("**Waiting for you**", *told[:20]) if told else "No game is waiting for you."


def _record(user: int, films: Sequence[Film]) -> str:
    played = [
        film.game.state
        for film in films
        if film.started and not film.private and user in film.users
    ]
    finished = [(state, state.outcome) for state in played if state.outcome]
    if not finished:
        return "You have not finished a film yet."
    won = [state for state, outcome in finished if outcome.won]
    so_bad = sum(outcome.cause == "low" for _, outcome in finished)
    best = max(won, key=lambda state: state.quality, default=None)
    return lines(
        f"**Your record:** {counted(len(finished), 'film')}, {len(won)} won"
        + (f", {so_bad} of them So Bad It's Great." if so_bad else "."),
        small(f"Best: {plain(best.film_title)}, with Quality {best.quality}") if best else None,
    )


def _clock(zone: str, now: float) -> str:
    return f"{local_time(zone, now):%H:%M} now"


def place_label(place: Place, now: float) -> str:
    return " · ".join(filter(None, (place.name, place.where, _clock(place.zone, now))))


def zones_screen(text: str, places: Sequence[Place], now: float, rest_saved: bool) -> Screen:
    """For a text that names no zone for certain."""
    if not places:
        advice = "Try a big city near you, your country, or an offset such as UTC+2."
        question = f"I know no time zone called “{plain(text)}”. {advice}"
    elif len(places) == 1:
        question = f"Did you mean {plain(zone_name(places[0].zone))}?"
    else:
        question = f"“{plain(text)}” could be several time zones. Which shows your time?"
    options = [
        Choice(place_label(place, now), "timezone", place.zone, detail=zone_name(place.zone))
        for place in places
    ]
    rest = " Your other settings are saved." if rest_saved else ""
    return Screen(
        lines(question, small(f"Your time zone has not changed.{rest}")),
        Menu("Pick a time zone…", options),
        accent=BLUE,
    )


def me_screen(user: int, player: Player, films: Sequence[Film], now: float) -> Screen:
    quiet = "{:02}:00 to {:02}:00".format(*player.quiet) if player.quiet else "none"
    words = f"Board in words too: {'on' if player.text_board else 'off'}"
    return Screen(
        _waiting(user, films),
        _record(user, films),
        lines(
            f"**Time zone:** {plain(zone_name(player.timezone))}, {_clock(player.timezone, now)}",
            f"**Quiet hours:** {quiet}",
            small(
                "Set them with `/me timezone quiet_from quiet_until`. Pings wait for the morning."
            ),
        ),
        Menu(
            "Pings",
            [
                Choice(text, "pings", key, selected=key == player.pings)
                for key, text in _PINGS.items()
            ],
        ),
        Buttons(
            [
                Choice(words, "text_board", "" if player.text_board else "on"),
                *([Choice("No quiet hours", "no_quiet")] if player.quiet else []),
                Choice("Delete my data…", "forget"),
            ]
        ),
        accent=BLUE,
    )


def forget_screen() -> Screen:
    return Screen(
        "This deletes your settings, your record, and your name and words from every game. "
        "You leave any game in progress, and the computer takes your seat. "
        "Messages already in channels stay where they are.",
        Buttons(
            [Choice("Delete my data", "forget", "sure", style="danger"), Choice("Keep it", "me")]
        ),
        accent=RED,
    )
