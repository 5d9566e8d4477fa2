"""Keeping a game going when people come and go."""

from bot.film import ending, notices, offers, playing, waiting
from bot.film.model import Cover, Film, Refusal, Seat, UndoPoint
from bot.film.player import Person


def reseat(film: Film, index: int, seat: Seat) -> None:
    """Change who sits here. What the last occupant had asked for goes with them."""
    leaver = film.seats[index]
    if leaver.user:
        film.former[leaver.user] = leaver.name
    if film.cover and index in (film.cover.seat, film.cover.by):
        film.end_cover()
    seat.role = leaver.role
    film.seats[index] = seat
    film.waits.pop(index, None)
    film.waited.pop(index, None)
    _drop_advice(film, index)
    film.end_votes = [user for user in film.end_votes if user != leaver.user]
    if film.host not in film.users:
        film.host = next(iter(film.users), None)


def _drop_advice(film: Film, index: int) -> None:
    """A seat's note, suggestions and votes would pass for its next occupant's."""
    film.note, film.note_at_turn_start = (
        None if note and note.seat == index else note
        for note in (film.note, film.note_at_turn_start)
    )
    for point in film.undo_points.values():
        point.tips_seen.pop(index, None)
        point.lost_pitches.pop(index, None)
    holders: list[Film | UndoPoint] = [film, *film.undo_points.values()]
    for holder in holders:
        holder.suggestions.pop(index, None)
        for ballots in holder.minutes.votes.values():
            ballots.pop(index, None)


def carry_on(film: Film, by: int | None, now: float) -> None:
    """Play on, unless only computers are left, or most of those who remain have asked to stop."""
    ending.recount(film, frozenset(), now)
    if film.status == "over":
        return
    if all(seat.computer for seat in film.seats):
        film.paused = "empty"
    elif film.paused == "empty":
        film.paused = None
    if not film.paused:
        film.touched = now
    playing.carry_on(film, by, now)


def leave(film: Film, user: int, now: float) -> None:
    playing.require_playing(film)
    index = film.own_seat(user)
    notices.announce(film, "left", index)
    reseat(film, index, Seat(left_by=user))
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
        notices.announce(film, "back", own)
        film.seats[own].away_since = None
        film.waited.pop(own, None)
        if covered:
            film.end_cover()
    else:
        offered = offers.open_to(film, person.id, now)
        free = sorted(free_seats(film), key=lambda i: film.seats[i].left_by != person.id)
        available = [i for i in offered + free if index in (None, i)]
        if not available:
            raise Refusal(
                "There is no seat free for you. A player can offer you theirs, "
                "until their next move or for a day."
            )
        reseat(film, available[0], Seat(user=person.id, name=person.name))
        notices.announce(film, "joined", available[0])
    film.touched = now
    carry_on(film, person.id, now)


def absentees(film: Film, departed: frozenset[int], now: float) -> list[int]:
    """The seats that the others may step in for."""
    return [
        index
        for index, seat in enumerate(film.seats)
        if seat.user
        and (
            seat.user in departed
            or seat.is_long_away(now)
            or waiting.has_gone_silent(film, index, now)
        )
    ]


def require_absent(film: Film, user: int, index: int, departed: frozenset[int], now: float) -> None:
    """Anyone may do as they like with their own seat. Another's takes a day of silence."""
    playing.require_playing(film)
    if film.own_seat(user) != index and index not in absentees(film, departed, now):
        raise Refusal("You can step in once a player has left the server or been silent for a day.")


def would_move_at_once(film: Film, index: int) -> bool:
    """Whether the computer, given this seat, would play before anyone could take it back."""
    others = any(not seat.computer for i, seat in enumerate(film.seats) if i != index)
    return index in film.waits and others


def stand_in(film: Film, index: int, by: int, now: float) -> None:
    if film.seats[index].computer:
        raise Refusal("The computer is already playing that seat.")
    wait = film.waits.get(index)
    film.seats[index].away_since = wait.since if wait and film.seats[index].user != by else now
    if film.cover and index in (film.cover.seat, film.cover.by):
        film.end_cover()
    notices.announce(film, "stand_in", index)
    carry_on(film, by, now)


def cover(film: Film, index: int, by: int, now: float) -> None:
    playing.require_running(film)
    if index not in film.game.deciders or film.own_seat(by) == index:
        raise Refusal("The game is not waiting for that player.")
    if film.seats[film.own_seat(by)].away:
        raise Refusal("You are away yourself. `/film join` brings you back.")
    film.end_cover()
    film.cover = Cover(index, film.own_seat(by), film.waits[index].since)
    notices.announce(film, "cover", index, by=by)
    film.repost(for_meeting=film.live.for_meeting)
    carry_on(film, by, now)
