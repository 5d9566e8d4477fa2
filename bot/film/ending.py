"""Calling a game off before its end."""

from bot.film import lobby, seating, waiting
from bot.film.model import Film, Refusal
from bot.film.player import DAY, Person
from bot.film.posts import Notice, TurnRecord


def _voters(film: Film, now: float) -> int:
    return sum(bool(seat.user) and not seating.is_long_away(seat, now) for seat in film.seats)


def votes_needed(film: Film, now: float) -> int:
    """More than half of the people who are still playing."""
    return _voters(film, now) // 2 + 1


def ask_to_end(film: Film, person: Person, now: float) -> None:
    if film.status == "over":
        raise Refusal("This game is already over.")
    if film.status == "lobby":
        _close_lobby(film, person, now)
    elif person.moderator or not _voters(film, now) or _vote(film, person, now):
        film.status, film.waits, film.touched = "over", {}, now
        film.position += 1
        film.repost(TurnRecord(turn=film.turn, snapshot=film.game.save()))


def _close_lobby(film: Film, person: Person, now: float) -> None:
    if not (person.moderator or now - film.touched > DAY):
        lobby.require_host(film, person, now)
    film.status = "over"
    film.refresh()


def _vote(film: Film, person: Person, now: float) -> bool:
    """Returns whether that is enough to end the game."""
    seat = film.own_seat(person.id)
    if person.id in film.end_votes:
        raise Refusal("You have asked already. The game ends when most of the table agrees.")
    film.end_votes.append(person.id)
    at_stake = film.moves > 1 and film.paused != "idle"  # not an unwanted rematch, say
    if not at_stake or len(film.end_votes) >= votes_needed(film, now):
        return True
    if len(film.end_votes) == 1:
        film.owe(Notice(topic="end_vote", seat=seat, ping=waiting.others(film, seat)))
    return False
