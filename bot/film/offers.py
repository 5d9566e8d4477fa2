"""Offering a seat to someone, who has a day to take it."""

from bot.film import notices
from bot.film.model import Film, Refusal
from bot.film.player import DAY

_LAPSED = "That offer is no longer open."


def make(film: Film, index: int, invitee: int, by: int, now: float) -> None:
    if film.seat_of(invitee) is not None:
        raise Refusal("They already have a seat in this game.")
    seat = film.seats[index]
    seat.offered_to, seat.offered_in_absence = invitee, seat.user != by
    seat.offer_lapses = now + DAY
    notices.announce(film, "offer", index, ping=(invitee,))


def open_to(film: Film, user: int, now: float) -> list[int]:
    return [
        index
        for index, seat in enumerate(film.seats)
        if seat.offered_to == user and now < seat.offer_lapses
    ]


def decline(film: Film, index: int, user: int) -> None:
    seat = film.seats[index]
    if seat.offered_to != user:
        raise Refusal("That seat was offered to someone else." if seat.offered_to else _LAPSED)
    seat.drop_offer()
    notices.announce(film, "declined", index)


def can_withdraw(film: Film, index: int, user: int) -> bool:
    """An offer of an absent player's seat is the table's, so any of them can."""
    seat = film.seats[index]
    theirs = seat.user == user or (seat.offered_in_absence and user in film.users)
    return seat.offered_to is not None and theirs


def withdraw(film: Film, index: int, user: int) -> None:
    seat = film.seats[index]
    if not can_withdraw(film, index, user):
        raise Refusal("That offer is not yours to withdraw." if seat.offered_to else _LAPSED)
    seat.drop_offer()
