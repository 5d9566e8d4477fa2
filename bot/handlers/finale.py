"""After the game: narration and the rematch."""

from bot.film import lobby
from bot.film.model import MAX_LINE, Line, Refusal
from bot.handlers.request import Answer, NewFilm, Request, handler
from bot.screens.finale import narration_form
from bot.screens.words import one_line, who


def _free_slot(request: Request) -> int:
    film, slot = request.film, int(request.arg)
    seat, line = film.own_seat(request.person.id), film.narration.get(slot)
    if line and line.seat != seat:
        raise Refusal(f"{who(film, line.seat)} has narrated that Scene. Pick another.")
    return slot


@handler("narrate_form")
def narrate_form(request: Request) -> Answer:
    return narration_form(request.film, _free_slot(request))


@handler("narrate")
def narrate(request: Request) -> Answer:
    film, slot = request.film, _free_slot(request)
    film.narration.pop(slot, None)
    if text := one_line(request.fields["text"])[:MAX_LINE]:
        film.narration[slot] = Line(film.own_seat(request.person.id), text)
    film.refresh()
    return None


@handler("rematch")
def rematch(request: Request) -> Answer:
    return NewFilm(lobby.rematch(request.film, request.person, request.library, request.now))
