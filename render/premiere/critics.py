"""A review that fits what happened."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.rules import scoring
from engine.terms import FILM_LENGTH, name
from engine.view import View
from render.premiere.film import Film, film_of
from render.premiere.quotes import PUBLICATIONS, QUOTES


class Review(NamedTuple):
    quote: str
    publication: str


def critic_line(view: View) -> str:
    quote, publication = review(film_of(view))
    return f"“{quote}” – {publication}"


def review(film: Film) -> Review:
    """What was unusual about the film is twice as likely to be remarked on as how it ended."""
    general, *particular = angles(film)
    angle = film.pick("angle", (general, *particular, *particular))
    quote = film.pick("quote", QUOTES[angle]).format_map(_details(film))
    return Review(quote, film.pick("publication", PUBLICATIONS))


def angles(film: Film) -> Iterator[str]:
    """The keys of the quotes that are true of this film, the most general first."""
    view, outcome, shot = film.view, film.outcome, len(film.scenes)
    cause, script = outcome.cause, sum(outcome.points)
    yield cause if shot else "nothing shot"
    facts = {
        "masterpiece": cause == "high" and view.quality == view.content.board.quality_max,
        "scraped through": cause == "high" and view.quality == view.quality_to_win,
        "saved by the script": cause == "high" and outcome.quality_before < view.quality_to_win,
        "last dollar": outcome.won and view.budget <= 2,
        "last day": outcome.won and view.schedule <= 1,
        "troubled": outcome.won and all(view.problems),
        f"mostly {film.moods[0]}": cause == "high"
        and sum(film.moods[0] in scene.moods for scene in film.scenes) >= 3,
        "every mood": outcome.wrapped and len(film.moods) == FILM_LENGTH,
        "one short": cause == "mediocre" and view.quality == view.quality_to_win - 1,
        "not bad enough": cause == "mediocre" and view.quality <= 2,
        "sunk by the script": cause == "mediocre" and script < 0 and view.quality > 2,
        "missing genre": cause == "genre" and scoring.genre_gap(view).missing,
        "banned genre": cause == "genre" and scoring.genre_gap(view).banned,
        "one scene": shot == 1,
        "no ending": shot == FILM_LENGTH - 1,
        "beset": not outcome.wrapped and shot and any(view.problems),
    }
    yield from (angle for angle, true in facts.items() if true)


def _details(film: Film) -> dict[str, str]:
    view, gap = film.view, scoring.genre_gap(film.view)
    titles = [f"‘{scene.card.title}’" for scene in film.scenes] or [""]
    return {
        "first": titles[0],
        "last": titles[-1],
        "scene": film.pick("scene", titles),
        "problem": next((f"‘{view.title_of(card)}’" for card in view.problems if card), ""),
        "missing": name(next(iter(gap.missing), "")),
        "banned": name(next(iter(gap.banned), "")),
    }
