"""The one-sheet."""

from collections.abc import Sequence

from engine.terms import FILM_LENGTH
from engine.view import View
from render import theme
from render.paint.canvas import Canvas, Rect
from render.paint.lettering import label, paragraph
from render.png import png
from render.premiere import artwork
from render.premiere.critics import review
from render.premiere.film import Film, film_of

SIZE = (1080, 1620)

REVIEW = Rect(0, 0, 1080, 176)
KEY_ART = Rect(0, 176, 1080, 600)
TITLE = Rect(30, 822, 1020, 270)
STRIP = Rect(0, 1100, 1080, 252)
CREDITS = Rect(20, 1362, 1040, 190)


def poster_png(view: View, cast: Sequence[str]) -> bytes:
    """For a finished game. `cast` has a name for each seat."""
    film = film_of(view)
    canvas = Canvas(SIZE, theme.NIGHT)
    middle = SIZE[0] / 2
    quote, publication = review(film)
    words = paragraph(f"“{quote}”", 46, theme.PAPER, (REVIEW.width - 80, 116), "MediumItalic")
    canvas.put(words, (middle, 70))
    canvas.put(label(publication.upper(), 28, theme.GOLD), (middle, REVIEW.bottom - 30))
    canvas.put(artwork.key_art(film, KEY_ART.size, 380).image, KEY_ART.centre)
    stamp = artwork.tilted(artwork.verdict(film, 56, 900), 2 if film.outcome.won else -3)
    canvas.put(stamp, (middle, KEY_ART.bottom + 8))
    canvas.put(artwork.title(film, 170, TITLE.size), TITLE.centre)
    _film_strip(canvas, film)
    artwork.credit_roll(canvas, film.credits(cast), CREDITS, 2 if len(cast) == 4 else 3)
    footer = f"{film.studio}  ·  {film.send_off}".upper()
    canvas.put(label(footer, 30, theme.GOLD, SIZE[0] - 60), (middle, SIZE[1] - 38))
    return png(canvas.image)


def _film_strip(canvas: Canvas, film: Film) -> None:
    canvas.box(STRIP, theme.FILM)
    for y in (STRIP.y + 8, STRIP.bottom - 20):
        for hole in Rect(10, y, STRIP.width - 20, 12).columns(28, 18):
            canvas.box(hole, theme.WELL, 3)
    frames = Rect(10, STRIP.y + 28, STRIP.width - 20, 136).columns(FILM_LENGTH, 8)
    for scene, frame in zip(film.slots, frames, strict=True):
        if scene is None:
            canvas.put(artwork.missing_scene(frame.size).rounded(8), frame.centre)
            continue
        stage, figures = artwork.staged(scene, frame.size)
        for figure, spot in figures:
            stage.put(figure, spot, "mb")
        canvas.put(stage.rounded(8), frame.centre)
        caption = paragraph(scene.card.title, 28, theme.PAPER, (frame.width, 68))
        canvas.put(caption, (frame.centre[0], frame.bottom + 33))
