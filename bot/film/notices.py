"""Telling the table about its seats, and taking the buttons off what no longer applies."""

from bot.film.model import Film
from bot.film.posts import Notice, Reminder, Topic


def announce(
    film: Film, topic: Topic, seat: int, ping: tuple[int, ...] = (), by: int | None = None
) -> None:
    film.owe(Notice(topic=topic, seat=seat, user=film.seats[seat].user, by=by, ping=ping))


def close_lapsed(film: Film, now: float) -> None:
    """One that is in the channel already is owed again, and so is edited."""
    film.held = [notice for notice in film.held if _applies(film, notice, now)]
    unsent = [post for post in film.outbox if isinstance(post, Notice | Reminder)]
    for post in (*unsent, *film.open_notices):
        if post.has_buttons and not _applies(film, post, now):
            post.closed, post.ping = True, ()
    for post in film.open_notices:
        if post.closed:
            film.owe(post)
    film.open_notices = [post for post in film.open_notices if not post.closed]


def _applies(film: Film, post: Notice | Reminder, now: float) -> bool:
    if film.status != "playing":
        return False
    if isinstance(post, Reminder):
        return any(_is_latest_reminder(film, post, seat, now) for seat in post.seats)
    seat, wait = film.seats[post.seat], film.waits.get(post.seat)
    return {
        "left": seat.user is None,
        "offer": seat.offered_to in post.ping,
        "stand_in": seat.away,
        "end_vote": bool(film.end_votes),
        "departed": wait is not None and wait.departed,
        "idle": film.paused == "idle",
        "paused": film.paused == "asked",
    }[post.topic]


def _is_latest_reminder(film: Film, reminder: Reminder, seat: int, now: float) -> bool:
    wait = film.waits.get(seat)
    if wait is None or film.playing_for(seat).snoozed_until > now:
        return False
    return reminder.due_at in (None, wait.last_nudge)
