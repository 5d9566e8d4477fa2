"""A player's Ideas, pitches and votes."""

from bot.film import drafts, playing
from bot.film.model import Refusal
from bot.handlers import moves
from bot.handlers.request import Answer, Request, handler
from bot.screens import hand as screens


@handler("hand")
def hand(request: Request) -> Answer:
    film = request.film
    return screens.hand_screen(film, film.game.view(film.own_seat(request.person.id)))


@handler("standing")
def standing_pitch(request: Request) -> Answer:
    film = request.film
    playing.require_running(film)
    seat = film.own_seat(request.person.id)
    if request.arg and request.arg not in film.game.view(seat).hand:
        raise Refusal("That Idea has left your hand. Press Hand to see what you hold now.")
    film.seats[seat].standing_pitch = request.arg or None
    if seat in film.game.deciders:  # they may be being asked this very moment
        playing.carry_on(film, request.person.id, request.now)
    return hand(request)


@handler("hand_up")
def hand_up(request: Request) -> Answer:
    film = request.film
    playing.require_running(film)
    film.seats[film.own_seat(request.person.id)].hand_up = request.arg == "up"
    film.refresh()
    return hand(request)


@handler("pitch_form", positional=True)
def pitch_form(request: Request) -> Answer:
    moves.seat_to_move(request)
    return screens.pitch_form(moves.view_for(request))


@handler("pitch", positional=True)
def pitch_with_line(request: Request) -> Answer:
    moves.seat_to_move(request)
    return moves.attempt(request, drafts.decode(moves.view_for(request), request.fields["idea"]))


@handler("vote")
def vote(request: Request) -> Answer:
    film, (use, idea) = request.film, request.arg.split(".")
    seat, meeting = film.own_seat(request.person.id), film.game.state.meeting
    if not (meeting and idea in meeting.ideas):
        raise Refusal("That has been decided already.")
    film.minutes.votes.setdefault("play" if use == "play" else "save", {})[seat] = idea
    film.refresh()
    return None
