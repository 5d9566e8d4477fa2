"""Who was playing each seat at each move, so that the story stays true when seats change hands."""

from collections import Counter
from itertools import pairwise

from bot.film.model import Credit, Film
from bot.film.posts import Minutes


def at_move(film: Film, seat: int, number: int) -> Credit:
    known = (
        each for since, each in reversed(film.credits) if each.seat == seat and since <= number
    )
    return next(known, None) or at_present(film, seat)


def at_present(film: Film, seat: int) -> Credit:
    player = None if film.seats[seat].computer else film.user_for(seat)
    return Credit(seat, film.seats[seat].user, player)


def longest_in(film: Film, seat: int) -> int | None:
    """Who held this seat for the most moves. None is the computer."""
    starts = [(since, each.owner) for since, each in film.credits if each.seat == seat]
    held = Counter[int | None]()
    for (since, owner), (until, _) in pairwise([*starts, (film.moves, None)]):
        held[owner] += until - since
    return max(held, key=held.__getitem__, default=film.seats[seat].user)


def of_pitch(film: Film, minutes: Minutes, seat: int) -> Credit:
    return at_move(film, seat, minutes.pitched_at.get(seat, 0))


def record(film: Film, mover: int | None = None, by: int | None = None) -> None:
    """Note what has changed, ahead of the next move. `by` makes it, or else the computer does."""
    latest = {credit.seat: credit for _, credit in film.credits}
    for seat in range(len(film.seats)):
        credit = at_present(film, seat)
        if seat == mover:
            credit = credit._replace(player=by)
        if credit != latest.get(seat):
            film.credits.append((film.moves, credit))
