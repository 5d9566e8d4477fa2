"""What follows every change to a film, whether a person or a timer made it."""

from bot.film import notices
from bot.film.model import Film


def _note_presence(film: Film, user: int, now: float) -> None:
    """Whatever a player does here shows that they have not wandered off."""
    if (index := film.seat_of(user)) is None:
        return
    if film.seats[index].offered_in_absence:
        film.seats[index].drop_offer()
    if film.status == "lobby":
        film.touched = now
        film.host_seen = now if user == film.host else film.host_seen


def is_being_replaced(film: Film, user: int) -> bool:
    return any(seat.user == user and seat.offered_in_absence for seat in film.seats)


def after_request(user: int, film: Film, now: float) -> None:
    _note_presence(film, user, now)
    drop_lapsed(film, now)


def drop_lapsed(film: Film, now: float) -> None:
    for seat in film.seats:
        if film.status != "playing" or seat.offered_to in film.users or seat.offer_lapses <= now:
            seat.drop_offer()
    notices.close_lapsed(film, now)
