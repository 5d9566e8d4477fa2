"""Stopping a game's clock for a while, or one player's reminders."""

from bot.film import playing, seating
from bot.film.model import Film, Refusal, Wait
from bot.film.player import Person
from bot.film.posts import Notice


def _player_or_moderator(film: Film, person: Person) -> int | None:
    """A player's id. A moderator who is not playing is kept out of the game's data."""
    if not person.moderator:
        film.own_seat(person.id)
    return person.id if person.id in film.users else None


def pause(film: Film, person: Person, now: float) -> None:
    playing.require_running(film)
    film.owe(Notice(topic="paused", by=_player_or_moderator(film, person)))
    film.pause("asked", now)


def resume(film: Film, person: Person, now: float) -> None:
    playing.require_playing(film)
    if not film.paused:
        raise Refusal("The game is not paused.")
    if film.paused == "empty":
        return seating.sit_down(film, person, None, now)
    film.owe(Notice(topic="resumed", by=_player_or_moderator(film, person)))
    for seat, spent in film.waited.items():
        snoozing = film.playing_for(seat).snoozed_until > now
        film.waits[seat] = Wait(since=now - spent, told=snoozing, last_nudge=now)
    film.paused, film.waited = None, {}
    film.repost(for_meeting=film.game.state.meeting is not None)
    return seating.carry_on(film, person.id, now)


def snooze(film: Film, user: int, until: float) -> int:
    """Returns the seat that the game was waiting for."""
    seat = playing.seat_to_move(film, user)
    if seat is None or seat not in film.waits:
        raise Refusal("This game is not waiting for you.")
    film.seats[film.own_seat(user)].snoozed_until = until
    return seat
