"""Looking at a game without changing it. Anyone in the channel may."""

from bot.film import playing
from bot.film.model import Refusal
from bot.handlers import moves
from bot.handlers.request import Answer, Request, handler
from bot.screens import details, pictures, story
from bot.screens.hint import hint_screen
from bot.screens.kit import Screen
from bot.screens.words import card_line, lines
from engine.crew import advise


@handler("close")
def close(request: Request) -> Answer:
    return None


@handler("board")
def board(request: Request) -> Answer:
    """Bring the controls to the bottom of the channel."""
    film = request.film
    if film.status == "over" and request.origin != "command":
        raise Refusal(playing.OVER)
    film.repost(for_meeting=film.live.for_meeting)
    return None


@handler("words")
def board_in_words(request: Request) -> Answer:
    view = request.film.game.view()
    problems = (card_line(view.content.problems[card]) for card in view.problems if card)
    return Screen(pictures.board_in_words(view), lines(*problems))


@handler("details")
def explain(request: Request) -> Answer:
    return details.details_screen(request.film, request.film.game.view(), request.arg)


@handler("why")
def why(request: Request) -> Answer:
    return details.why_screen(request.film.game.view())


@handler("log", whole_log=True)
def log(request: Request) -> Answer:
    return story.log_screen(request.film, int(request.arg))


@handler("hint")
def hint(request: Request) -> Answer:
    film, seat = request.film, moves.seat_to_move(request)
    if film.seats[seat].user != request.person.id:
        raise Refusal("A hint would draw on their hand, so you are on your own this turn.")
    view = film.game.view(seat)
    return hint_screen(film, view, advise(view))
