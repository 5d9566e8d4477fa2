"""Stopping a game's clock for a while, or one player's reminders."""

from bot.film import playing, seating
from bot.film.model import Film, Refusal, Wait
from bot.film.player import Person


def pause(film: Film, person: Person, now: float) -> None:
    playing.require_running(film)
    if not person.moderator:
        film.own_seat(person.id)
    film.pause("asked", now)


def resume(film: Film, person: Person, now: float) -> None:
    playing.require_playing(film)
    if not film.paused:
        raise Refusal("The game is not paused.")
    if film.paused == "empty":
        return seating.sit_down(film, person, None, now)
    if not person.moderator:
        film.own_seat(person.id)
    film.waits = {
        seat: Wait(since=now - spent, last_nudge=now) for seat, spent in film.waited.items()
    }
    film.paused, film.waited = None, {}
    film.repost(for_meeting=film.game.state.meeting is not None)
    return seating.carry_on(film, person.id, now)


def snooze(film: Film, user: int, until: float) -> int:
    """Returns the seat that the game was waiting for."""
    seat = playing.seat_to_move(film, user)
    if seat is None or seat not in film.waits:
        raise Refusal("This game is not waiting for you.")
    film.waits[seat].snoozed_until = until
    return seat
