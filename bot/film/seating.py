"""Keeping a game going when people come and go, and ending one early."""

from bot.film import lobby, playing, waiting
from bot.film.model import Cover, Film, Refusal, Seat, Wait
from bot.film.player import DAY, Person
from bot.film.posts import Notice, TurnRecord


def _reseat(film: Film, index: int, seat: Seat) -> None:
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


def _carry_on(film: Film, by: int | None, now: float) -> None:
    if all(seat.computer for seat in film.seats):
        film.paused = "empty"
    elif film.paused == "empty":
        film.paused = None
    film.touched = now
    playing.carry_on(film, by, now)


def require_playing(film: Film) -> None:
    if film.status == "over":
        raise Refusal("This game is over. `/film new` starts another.")
    if film.status == "lobby":
        raise Refusal("The game has not started yet.")


def leave(film: Film, user: int, now: float) -> None:
    require_playing(film)
    index = film.own_seat(user)
    _reseat(film, index, Seat(left_by=user))
    film.owe(Notice(topic="left", seat=index))
    _carry_on(film, None, now)


def free_seats(film: Film) -> list[int]:
    return [index for index, seat in enumerate(film.seats) if seat.user is None]


def sit_down(film: Film, person: Person, index: int | None, now: float) -> None:
    """Come back to one's own seat, or take one that is free or on offer."""
    require_playing(film)
    own = film.seat_of(person.id)
    if own is not None:
        covered = film.cover is not None and film.cover.seat == own
        if not (film.seats[own].away or covered):
            raise Refusal("You already have a seat.")
        film.seats[own].away_since, film.cover = None, None if covered else film.cover
    else:
        offered = [i for i, seat in enumerate(film.seats) if seat.offered_to == person.id]
        free = sorted(free_seats(film), key=lambda i: film.seats[i].left_by != person.id)
        available = [i for i in offered + free if index in (None, i)]
        if not available:
            raise Refusal("There is no seat free for you. A player can offer you theirs.")
        _reseat(film, available[0], Seat(user=person.id, name=person.name))
        film.owe(Notice(topic="joined", seat=available[0]))
    _carry_on(film, person.id, now)


def absentees(film: Film, departed: frozenset[int], now: float) -> list[int]:
    """The seats that the others may step in for."""
    return [
        index
        for index, seat in enumerate(film.seats)
        if seat.user
        and (
            seat.user in departed
            or _long_away(seat, now)
            or waiting.has_gone_silent(film, index, now)
        )
    ]


def _long_away(seat: Seat, now: float) -> bool:
    return seat.away_since is not None and now - seat.away_since >= DAY


def require_absent(film: Film, user: int, index: int, departed: frozenset[int], now: float) -> None:
    """Anyone may do as they like with their own seat. Another's takes a day of silence."""
    require_playing(film)
    if film.own_seat(user) != index and index not in absentees(film, departed, now):
        raise Refusal("You can step in once a player has left the server or been silent for a day.")


def offer(film: Film, index: int, invitee: int) -> None:
    if film.seat_of(invitee) is not None:
        raise Refusal("They already have a seat in this game.")
    film.seats[index].offered_to = invitee
    film.owe(Notice(topic="offer", seat=index, ping=(invitee,)))


def stand_in(film: Film, index: int, by: int, now: float) -> None:
    if film.seats[index].computer:
        raise Refusal("The computer is already playing that seat.")
    wait = film.waits.get(index)
    film.seats[index].away_since = wait.since if wait and film.seats[index].user != by else now
    if film.cover and index in film.cover:
        film.cover = None
    film.owe(Notice(topic="stand_in", seat=index))
    _carry_on(film, by, now)


def cover(film: Film, index: int, by: int, now: float) -> None:
    playing.require_running(film)
    if index not in film.game.deciders or film.own_seat(by) == index:
        raise Refusal("The game is not waiting for that player.")
    film.cover = Cover(index, film.own_seat(by))
    film.owe(Notice(topic="cover", seat=index))
    film.repost(for_meeting=film.live.for_meeting)
    _carry_on(film, by, now)


def pause(film: Film, person: Person, now: float) -> None:
    playing.require_running(film)
    if not person.moderator:
        film.own_seat(person.id)
    film.pause("asked", now)


def resume(film: Film, person: Person, now: float) -> None:
    require_playing(film)
    if not film.paused:
        raise Refusal("The game is not paused.")
    if film.paused == "empty":
        return sit_down(film, person, None, now)
    if not person.moderator:
        film.own_seat(person.id)
    film.waits = {
        seat: Wait(since=now - spent, last_nudge=now) for seat, spent in film.waited.items()
    }
    film.paused, film.waited = None, {}
    film.repost(for_meeting=film.game.state.meeting is not None)
    return _carry_on(film, person.id, now)


def snooze(film: Film, user: int, until: float) -> int:
    """Returns the seat that the game was waiting for."""
    seat = playing.seat_to_move(film, user)
    if seat not in film.waits or seat is None:
        raise Refusal("This game is not waiting for you.")
    film.waits[seat].snoozed_until = until
    return seat


def awaits_an_answer(film: Film, notice: Notice) -> bool:
    if notice.topic == "offer":
        return film.seats[notice.seat].offered_to in notice.ping
    if notice.topic == "end_vote":
        return bool(film.end_votes)
    return notice.seat in film.waits and film.waits[notice.seat].departed


def votes_needed(film: Film, now: float) -> int:
    """More than half of the people who are still playing."""
    return sum(bool(seat.user) and not _long_away(seat, now) for seat in film.seats) // 2 + 1


def ask_to_end(film: Film, person: Person, now: float) -> None:
    if film.status == "over":
        raise Refusal("This game is already over.")
    if film.status == "lobby":
        if not (person.moderator or now - film.touched > DAY):
            lobby.require_host(film, person, now)
        film.status = "over"
        film.refresh()
        return
    playing_on = [seat for seat in film.seats if seat.user and not _long_away(seat, now)]
    if playing_on and not person.moderator:
        seat = film.own_seat(person.id)
        if person.id in film.end_votes:
            raise Refusal("You have asked already. The game ends when most of the table agrees.")
        film.end_votes.append(person.id)
        at_stake = film.moves > 1 and film.paused != "idle"  # not an unwanted rematch, say
        if at_stake and len(film.end_votes) < votes_needed(film, now):
            if len(film.end_votes) == 1:
                film.owe(Notice(topic="end_vote", seat=seat, ping=waiting.others(film, seat)))
            return
    film.status, film.waits, film.touched = "over", {}, now
    film.position += 1
    film.repost(TurnRecord(turn=film.turn, snapshot=film.game.save()))


def forget(film: Film, user: int, now: float) -> None:
    """Remove a person, and all that they wrote, leaving the game whole for the others."""
    if (index := film.seat_of(user)) is not None:
        film.narration = {slot: line for slot, line in film.narration.items() if line.seat != index}
        if film.status == "lobby":
            lobby.leave(film, user)
        elif film.status == "playing":
            leave(film, user, now)
        else:
            _reseat(film, index, Seat(name="A former player"))
    for seat in film.seats:
        seat.offered_to = None if seat.offered_to == user else seat.offered_to
        seat.left_by = None if seat.left_by == user else seat.left_by
    for post in (film.live, *film.outbox, *film.held):
        post.ping = tuple(other for other in post.ping if other != user)
