"""Keeping a game going when people come and go."""

from bot.film import playing, waiting
from bot.film.model import Cover, Film, Refusal, Seat
from bot.film.player import DAY, Person
from bot.film.posts import Notice


def reseat(film: Film, index: int, seat: Seat) -> None:
    """Change who sits here. What the last occupant had asked for goes with them."""
    leaver = film.seats[index]
    seat.role = leaver.role
    film.seats[index] = seat
    film.waits.pop(index, None)
    film.waited.pop(index, None)
    film.suggestions.pop(index, None)
    film.minutes.lines.pop(index, None)
    if film.note and film.note.seat == index:
        film.note = None
    film.end_votes = [user for user in film.end_votes if user != leaver.user]
    if film.cover and index in film.cover:
        film.cover = None
    if film.host not in film.users:
        film.host = next(iter(film.users), None)


def carry_on(film: Film, by: int | None, now: float) -> None:
    """Play on, unless only computers are left."""
    if all(seat.computer for seat in film.seats):
        film.paused = "empty"
    elif film.paused == "empty":
        film.paused = None
    film.touched = now
    playing.carry_on(film, by, now)


def leave(film: Film, user: int, now: float) -> None:
    playing.require_playing(film)
    index = film.own_seat(user)
    reseat(film, index, Seat(left_by=user))
    film.owe(Notice(topic="left", seat=index))
    carry_on(film, None, now)


def free_seats(film: Film) -> list[int]:
    return [index for index, seat in enumerate(film.seats) if seat.user is None]


def sit_down(film: Film, person: Person, index: int | None, now: float) -> None:
    """Come back to one's own seat, or take one that is free or on offer."""
    playing.require_playing(film)
    own = film.seat_of(person.id)
    if own is not None:
        covered = film.cover is not None and film.cover.seat == own
        if not (film.seats[own].away or covered):
            raise Refusal("You already have a seat.")
        film.owe(Notice(topic="back", seat=own))
        film.seats[own].away_since = None
        film.seats[own].turn_up()
        if covered:
            film.cover = None
    else:
        offered = [i for i, seat in enumerate(film.seats) if seat.offered_to == person.id]
        free = sorted(free_seats(film), key=lambda i: film.seats[i].left_by != person.id)
        available = [i for i in offered + free if index in (None, i)]
        if not available:
            raise Refusal("There is no seat free for you. A player can offer you theirs.")
        reseat(film, available[0], Seat(user=person.id, name=person.name))
        film.owe(Notice(topic="joined", seat=available[0]))
    carry_on(film, person.id, now)


def absentees(film: Film, departed: frozenset[int], now: float) -> list[int]:
    """The seats that the others may step in for."""
    return [
        index
        for index, seat in enumerate(film.seats)
        if seat.user
        and (
            seat.user in departed
            or is_long_away(seat, now)
            or waiting.has_gone_silent(film, index, now)
        )
    ]


def is_long_away(seat: Seat, now: float) -> bool:
    return seat.away_since is not None and now - seat.away_since >= DAY


def require_absent(film: Film, user: int, index: int, departed: frozenset[int], now: float) -> None:
    """Anyone may do as they like with their own seat. Another's takes a day of silence."""
    playing.require_playing(film)
    if film.own_seat(user) != index and index not in absentees(film, departed, now):
        raise Refusal("You can step in once a player has left the server or been silent for a day.")


def offer(film: Film, index: int, invitee: int, by: int) -> None:
    if film.seat_of(invitee) is not None:
        raise Refusal("They already have a seat in this game.")
    seat = film.seats[index]
    seat.offered_to, seat.offered_in_absence = invitee, seat.user != by
    film.owe(Notice(topic="offer", seat=index, ping=(invitee,)))


def stand_in(film: Film, index: int, by: int, now: float) -> None:
    if film.seats[index].computer:
        raise Refusal("The computer is already playing that seat.")
    wait = film.waits.get(index)
    film.seats[index].away_since = wait.since if wait and film.seats[index].user != by else now
    if film.cover and index in film.cover:
        film.cover = None
    film.owe(Notice(topic="stand_in", seat=index))
    carry_on(film, by, now)


def cover(film: Film, index: int, by: int, now: float) -> None:
    playing.require_running(film)
    if index not in film.game.deciders or film.own_seat(by) == index:
        raise Refusal("The game is not waiting for that player.")
    film.cover = Cover(index, film.own_seat(by))
    film.owe(Notice(topic="cover", seat=index))
    film.repost(for_meeting=film.live.for_meeting)
    carry_on(film, by, now)
