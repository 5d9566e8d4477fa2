"""Calling a game off before its end. `departed` holds the players who have left the server."""

from bot.film import notices, waiting
from bot.film.model import Film
from bot.film.posts import TurnRecord


def _short_of_most(film: Film, votes: set[int], departed: frozenset[int], now: float) -> int:
    """How many more it takes to make more than half of the people who are still playing."""
    playing = {seat.user for seat in film.seats if seat.user and not seat.is_long_away(now)}
    voters = (playing | votes) - departed
    return max(0, len(voters) // 2 + 1 - len(votes & voters))


def is_carried(film: Film, departed: frozenset[int], now: float) -> bool:
    return not _short_of_most(film, set(film.end_votes), departed, now)


def is_deserted(film: Film, departed: frozenset[int]) -> bool:
    return departed.issuperset(film.users)


def votes_missing(film: Film, user: int, departed: frozenset[int], now: float) -> int:
    """How many others have yet to agree, once this player has asked."""
    if now - film.touched >= waiting.IDLE_AFTER or film.moves <= 1:
        return 0
    return _short_of_most(film, {*film.end_votes, user}, departed, now)


def vote(film: Film, user: int, departed: frozenset[int], now: float) -> None:
    seat = film.own_seat(user)
    if not votes_missing(film, user, departed, now):
        call_off(film, now)
    elif user not in film.end_votes:
        if not film.end_votes:
            notices.announce(film, "end_vote", seat, ping=waiting.others(film, seat))
        film.end_votes.append(user)


def recount(film: Film, departed: frozenset[int], now: float) -> None:
    """With fewer people playing, the votes already cast may be enough."""
    if is_carried(film, departed, now):
        call_off(film, now)


def call_off(film: Film, now: float) -> None:
    film.status, film.waits, film.end_votes, film.touched = "over", {}, [], now
    film.outdate_controls()
    film.repost(TurnRecord(turn=film.turn, snapshot=film.game.save()))
