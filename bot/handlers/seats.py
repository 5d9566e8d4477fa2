"""Joining, leaving, stepping in, pausing and ending."""

from bot.film import ending, lobby, pausing, playing, seating, waiting
from bot.film.model import Refusal
from bot.film.player import HOUR
from bot.handlers.request import Answer, Request, handler
from bot.screens.kit import Screen
from bot.screens.seats import end_screen, seats_screen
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
    if request.film.status == "lobby":
        lobby.leave(request.film, request.person.id)
    else:
        seating.leave(request.film, request.person.id, request.now)
    return request.done("You have left. `/film join` takes a free seat again.")


@handler("seats", roll_call=True)
def seats(request: Request) -> Answer:
    playing.require_playing(request.film)
    return seats_screen(request.film, request.person.id, request.departed, request.now)


def _absent_seat(request: Request) -> int:
    film, user = request.film, request.person.id
    index = int(request.arg) if request.arg else film.own_seat(user)
    seating.require_absent(film, user, index, request.departed, request.now)
    return index


@handler("offer", roll_call=True)
def offer(request: Request) -> Answer:
    if request.fields.get("bot"):
        raise Refusal(
            "A bot cannot take a seat, but the computer crew can stand in: `/film seats`."
        )
    invitee = int(request.fields["user"])
    seating.offer(request.film, _absent_seat(request), invitee, request.person.id)
    return request.done("Offered. The seat changes hands when they accept.")


@handler("stand_in", roll_call=True)
def stand_in(request: Request) -> Answer:
    seating.stand_in(request.film, _absent_seat(request), request.person.id, request.now)
    return None


@handler("cover", roll_call=True)
def cover(request: Request) -> Answer:
    seating.cover(request.film, _absent_seat(request), request.person.id, request.now)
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
    return Screen(
        f"💤 No reminders from this game before {timestamp(until, 'f')}.",
        f"A card is still pitched for you {timestamp(deadline)}." if deadline < until else None,
    )


@handler("ask_end")
def ask_to_end(request: Request) -> Answer:
    playing.require_playing(request.film)
    return end_screen()


@handler("end")
def end(request: Request) -> Answer:
    film = request.film
    ending.ask_to_end(film, request.person, request.now)
    if film.status == "over":
        return request.done("The game has been ended.")
    missing = ending.votes_needed(film, request.now) - len(film.end_votes)
    return Screen(
        f"🛑 Noted. It ends when {missing} more of you agree, with `/film end` or the button."
    )


@handler("agree")
def agree_to_end(request: Request) -> Answer:
    if not request.film.end_votes:
        raise Refusal("That request lapsed when the game moved on. `/film end` asks again.")
    return end(request)
