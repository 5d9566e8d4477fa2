"""What a film does when nobody presses anything. Its one stored timer is `wake_time`."""

from bot.film import playing, waiting
from bot.film.model import Film
from bot.film.posts import Notice, Reminder


def wake_time(film: Film, now: float) -> float | None:
    """The next moment at which `tick` or a delivery has something to do."""
    if film.owes_messages:  # nothing new is piled on messages that are not getting through
        return None if film.retry_at is None else max(now, film.retry_at)
    if film.private or not film.waits:
        return None
    return min(
        film.touched + waiting.IDLE_AFTER,
        *(waiting.next_nudge(film, seat, now) for seat in film.waits),
        *(waiting.pitch_deadline(film, seat) for seat in film.waits),
    )


def tick(film: Film, now: float) -> None:
    if film.owes_messages or not film.waits:
        return
    if now >= film.touched + waiting.IDLE_AFTER:
        film.paused, film.waits = "idle", {}
        film.owe(Notice(topic="idle"))
        film.refresh()
        return
    while late := [seat for seat in film.waits if waiting.pitch_deadline(film, seat) <= now]:
        film.minutes.silent += (late[0],)
        playing.play(film, late[0], playing.crew_moves(film.game, late[0]), by=None, now=now)
    if due := tuple(seat for seat in film.waits if waiting.next_nudge(film, seat, now) <= now):
        for seat in due:
            waiting.nudged(film, seat, now)
        film.owe(Reminder(seats=due, ping=waiting.users_for(film, due)))
