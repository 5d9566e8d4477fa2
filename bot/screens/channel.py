"""Which screen each of a film's public messages shows."""

from collections.abc import Sequence
from typing import assert_never

from bot.film import posts
from bot.film.lobby import content_of
from bot.film.model import Film
from bot.screens import finale, lobby, meeting, notices, turn
from bot.screens.kit import Screen
from engine.packs import Library

Shown = (
    posts.Live
    | posts.LobbyRecord
    | posts.TurnRecord
    | posts.MeetingRecord
    | posts.Reminder
    | posts.Notice
)


def live_screen(film: Film, library: Library, menu: str = "") -> Screen:
    if film.status == "lobby":
        return lobby.lobby_screen(film, content_of(film, library))
    if film.status == "playing":
        return turn.turn_screen(film, menu)
    return finale.finale_screen(film) if film.started else lobby.lobby_record(film)


def screen_for(film: Film, post: Shown, library: Library, now: float, menu: str = "") -> Screen:
    match post:
        case posts.Live():
            return live_screen(film, library, menu)
        case posts.LobbyRecord():
            return lobby.lobby_record(film)
        case posts.TurnRecord():
            return turn.turn_record(film, post)
        case posts.MeetingRecord():
            return meeting.meeting_record(film, post.minutes)
        case posts.Reminder():
            return notices.reminder_screen(film, post, now)
        case posts.Notice():
            return notices.notice_screen(film, post, now)
    assert_never(post)


def screen_name(film: Film, post: Shown) -> str:
    """For the host's log."""
    if isinstance(post, posts.Live):
        return {"lobby": "lobby", "playing": "turn", "over": "finale"}[film.status]
    if isinstance(post, posts.Notice):
        return f"{post.topic} notice"
    return post.kind if isinstance(post, posts.Reminder) else f"{post.kind} record"


def apology(post: Shown, users: Sequence[int]) -> Screen:
    """It holds nothing that a player or a pack wrote, so there is nothing in it to refuse."""
    people = "".join(f"<@{user}> " for user in users)
    live = isinstance(post, posts.Live)
    advice = " The game is saved, and `/play` makes any move." if live else ""
    return Screen(f"{people}Sorry, this message could not be shown.{advice}")
