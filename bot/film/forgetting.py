"""Deleting a person from a game."""

from bot.film import lobby, seating
from bot.film.model import Film, Seat


def forget(film: Film, user: int, now: float) -> None:
    """Remove a person, and all that they wrote, leaving the game whole for the others."""
    if (index := film.seat_of(user)) is not None:
        film.narration = {slot: line for slot, line in film.narration.items() if line.seat != index}
        if film.status == "lobby":
            lobby.leave(film, user)
        elif film.status == "playing":
            seating.leave(film, user, now)
        else:
            seating.reseat(film, index, Seat(name="A former player"))
    for seat in film.seats:
        seat.offered_to = None if seat.offered_to == user else seat.offered_to
        seat.left_by = None if seat.left_by == user else seat.left_by
    for post in (film.live, *film.outbox, *film.held):
        post.ping = tuple(other for other in post.ping if other != user)
