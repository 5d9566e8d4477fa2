"""Starting the tutorial, and moving it on by one lesson."""

from bot.film import playing
from bot.film.model import Film, Seat
from bot.film.player import Person
from bot.handlers import HANDLERS
from bot.handlers.request import Request
from bot.tutorial import rigging
from bot.tutorial.lessons import LESSONS
from bot.tutorial.screens import cue
from engine.packs import Library


def enrol(person: Person, library: Library, now: float, lesson: int = 0) -> Film:
    """The film is filed under the person's id, which no channel shares."""
    seats = [Seat(user=person.id, name=person.name)]
    film = Film(guild=0, channel=person.id, host=person.id, seats=seats, touched=now, lesson=0)
    playing.begin(film, rigging.opening(), person.id, now)
    _open(film, 0)
    for _ in range(min(lesson, len(LESSONS) - 1)):
        advance(film, person, library, now)
    return film


def advance(film: Film, person: Person, library: Library, now: float) -> None:
    """Do what the lesson's control does in a real game."""
    lesson, _, _, control = cue(film)
    if lesson.press:
        HANDLERS[control.verb].function(Request(film, person, library, now, "live", control.arg))
    _open(film, LESSONS.index(lesson) + 1)


def is_outdated(film: Film) -> bool:
    """Whether it was begun with another release's cards, which the lessons no longer describe."""
    kept, now = film.game.state.content, rigging.content()
    return (kept.board, kept.cards) != (now.board, now.cards)


def _open(film: Film, number: int) -> None:
    film.lesson = number
    if number < len(LESSONS) and (roll := LESSONS[number].roll):
        film.started = rigging.having_rolled(film.game, roll)
