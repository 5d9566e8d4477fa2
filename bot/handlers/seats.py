"""Joining, leaving, stepping in, pausing and ending."""

from bot.film import ending, lobby, offers, pausing, playing, seating, waiting
from bot.film.model import Refusal
from bot.film.player import DAY, HOUR
from bot.handlers.lobby import close as close_lobby
from bot.handlers.request import Answer, Request, handler
from bot.screens import seats as screens
from bot.screens.kit import Screen
from bot.screens.words import timestamp


@handler("join")
def join(request: Request) -> Answer:
    film = request.film
    if film.status == "lobby":
        lobby.join(film, request.person)
    else:
        seating.sit_down(
            film, request.person, int(request.arg) if request.arg else None, request.now
        )
    return request.done("You have a seat.")


@handler("leave")
def leave(request: Request) -> Answer:
    """A button is one slip away, so it asks first. Typing the command is no slip."""
    film, user = request.film, request.person.id
    if film.status == "lobby":
        lobby.leave(film, user, request.now)
    elif request.origin == "command" or request.arg == "sure":
        seating.leave(film, user, request.now)
    else:
        playing.require_playing(film)
        return screens.leave_screen(film, film.own_seat(user), request.now)
    return request.done("You have left. `/film join` takes a free seat again.")


@handler("seats", roll_call=True)
def seats(request: Request) -> Answer:
    playing.require_playing(request.film)
    return screens.seats_screen(request.film, request.person.id, request.departed, request.now)


def _absent_seat(request: Request, arg: str) -> int:
    film, user = request.film, request.person.id
    playing.require_playing(film)
    index = int(arg) if arg else film.own_seat(user)
    seating.require_absent(film, user, index, request.departed, request.now)
    return index


@handler("offer", roll_call=True)
def offer(request: Request) -> Answer:
    if request.fields.get("bot"):
        raise Refusal(
            "A bot cannot take a seat, but the computer crew can stand in: `/film seats`."
        )
    invitee = int(request.fields["user"])
    index = _absent_seat(request, request.arg)
    offers.make(request.film, index, invitee, request.person.id, request.now)
    return request.done("Offered. They can accept it for a day, or until your next move.")


@handler("decline")
def decline(request: Request) -> Answer:
    offers.decline(request.film, int(request.arg), request.person.id)
    return None


@handler("withdraw")
def withdraw(request: Request) -> Answer:
    offers.withdraw(request.film, int(request.arg), request.person.id)
    return None


@handler("stand_in", roll_call=True)
def stand_in(request: Request) -> Answer:
    film, user, (seat, *sure) = request.film, request.person.id, request.arg.split(".")
    index = _absent_seat(request, seat)
    if not sure and seating.would_move_at_once(film, index):
        return screens.stand_in_screen(film, index, user, request.now)
    seating.stand_in(film, index, user, request.now)
    return None


@handler("cover", roll_call=True)
def cover(request: Request) -> Answer:
    index = _absent_seat(request, request.arg)
    seating.cover(request.film, index, request.person.id, request.now)
    return None


@handler("pause")
def pause(request: Request) -> Answer:
    pausing.pause(request.film, request.person, request.now)
    return request.done("⏸️ Paused. `/film resume` carries on.")


@handler("resume")
def resume(request: Request) -> Answer:
    pausing.resume(request.film, request.person, request.now)
    return request.done("▶️ Resumed.")


@handler("snooze")
def snooze(request: Request) -> Answer:
    until = request.now + int(request.arg) * HOUR
    seat = pausing.snooze(request.film, request.person.id, until)
    deadline = waiting.pitch_deadline(request.film, seat)
    silent = request.film.waits[seat].since + DAY
    others = silent < until and waiting.others(request.film, seat)
    is_pinged = request.film.player_for(seat).pings in ("all", "turns")
    return Screen(
        f"💤 No reminders from this game before {timestamp(until, 'f')}.",
        "You are still pinged when it next needs you." if is_pinged else None,
        f"A card is still pitched for you {timestamp(deadline)}." if deadline < until else None,
        f"The others can step in for you from {timestamp(silent, 'f')}." if others else None,
    )


def _votes_missing(request: Request) -> int:
    return ending.votes_missing(request.film, request.person.id, request.departed, request.now)


@handler("ask_end", roll_call=True)
def ask_to_end(request: Request) -> Answer:
    playing.require_playing(request.film)
    request.film.own_seat(request.person.id)
    return screens.end_screen(_votes_missing(request), request.person.moderator)


@handler("end", roll_call=True)
def end(request: Request) -> Answer:
    film, person = request.film, request.person
    if film.status == "lobby":
        return close_lobby(request)
    playing.require_playing(film)
    if request.origin in ("live", "notice"):  # the lobby's button, pressed as the game began
        return ask_to_end(request)
    has_no_vote = request.origin == "command" and person.id not in film.users
    if has_no_vote and (person.moderator or ending.is_deserted(film, request.departed)):
        ending.call_off(film, request.now)
        return request.done("The game has been ended.")
    return _vote(request)


@handler("agree", roll_call=True)
def agree_to_end(request: Request) -> Answer:
    playing.require_playing(request.film)
    if not request.film.end_votes:
        raise Refusal("That request lapsed when the game moved on. `/film end` asks again.")
    return _vote(request)


def _vote(request: Request) -> Answer:
    film, person = request.film, request.person
    again = person.id in film.end_votes
    ending.vote(film, person.id, request.departed, request.now)
    if film.status == "over":
        return request.done("The game has been ended.")
    return screens.vote_screen(_votes_missing(request), again, person.moderator)


@handler("end_alone")
def end_alone(request: Request) -> Answer:
    playing.require_playing(request.film)
    if not request.person.moderator:
        raise Refusal("Ending a game alone takes Manage Messages.")
    if request.arg != "sure":
        return screens.end_alone_screen()
    ending.call_off(request.film, request.now)
    return None
