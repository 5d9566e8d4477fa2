"""Deleting a person from a game."""

from bot.film import credits, lobby, seating, upkeep
from bot.film.model import FORGOTTEN, Credit, Film, Seat
from bot.film.posts import MeetingRecord, Notice


def forget(film: Film, user: int, now: float) -> None:
    """Remove a person, and all that they wrote, leaving the game whole for the others."""
    if (index := film.seat_of(user)) is not None:
        film.narration = {slot: line for slot, line in film.narration.items() if line.seat != index}
        if film.status == "lobby":
            lobby.leave(film, user, now)
        elif film.status == "playing":
            seating.leave(film, user, now)
        else:
            seating.reseat(film, index, Seat(name="A former player"))
    _forget_pitch_lines(film, user)
    _forget_id(film, user)
    upkeep.drop_lapsed(film, now)


def _forget_pitch_lines(film: Film, user: int) -> None:
    records = (post.minutes for post in film.outbox if isinstance(post, MeetingRecord))
    earlier = (point.minutes for point in film.undo_points.values())
    for minutes in (film.minutes, *records, *earlier):
        minutes.lines = {
            seat: line
            for seat, line in minutes.lines.items()
            if credits.of_pitch(film, minutes, seat).owner != user
        }


def _forget_id(film: Film, user: int) -> None:
    def other(person: int | None) -> int | None:
        return FORGOTTEN if person == user else person

    film.former.pop(user, None)
    film.credits = [
        (since, Credit(seat, other(owner), other(player)))
        for since, (seat, owner, player) in film.credits
    ]
    for seat in film.seats:
        seat.left_by = None if seat.left_by == user else seat.left_by
        if seat.offered_to == user:
            seat.drop_offer()
    for post in film.posts:
        post.ping = tuple(person for person in post.ping if person != user)
        if isinstance(post, Notice):
            post.user, post.by = other(post.user), other(post.by)
