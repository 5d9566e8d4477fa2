"""The film itself, as an animation: a title card, each Scene with its line, and the credits."""

from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from typing import NamedTuple

from PIL.Image import Image

from engine.view import View
from render import palette, theme
from render.paint.canvas import Canvas, Rect
from render.paint.fonts import legible
from render.paint.lettering import label, paragraph
from render.panels.scenes import Shown
from render.premiere import artwork
from render.premiere.critics import review
from render.premiere.film import Film, film_of

SIZE = (880, 660)
MIDDLE = SIZE[0] / 2

STAGE = Rect(44, 76, 792, 390)
NARRATION = Rect(50, 474, 780, 176)

_BEAT = 450  # milliseconds between one pose and the next
_LETTERS_A_BEAT = 12
_SWAY = 4  # degrees


class Frame(NamedTuple):
    image: Image
    milliseconds: int


def screening_gif(view: View, cast: Sequence[str], narration: Mapping[int, str]) -> bytes:
    """For a finished game. `narration` replaces a Scene's own line, by Editing Room slot."""
    film = film_of(view)
    frames = [_title_card(film)]
    for slot, scene in enumerate(film.slots):
        if scene:
            line = legible(narration.get(slot, "")) or scene.card.flavour
            frames += _scene(scene, view.content.board.cues[slot], line)
    if not film.outcome.wrapped:
        frames.append(_breakdown(film))
    frames += (_credits(film, cast), _reception(film))
    first, *rest = (frame.image for frame in frames)
    file = BytesIO()
    durations = [frame.milliseconds for frame in frames]
    first.save(
        file, "gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _screen() -> Canvas:
    canvas = Canvas(SIZE, theme.FILM)
    for x in (11, SIZE[0] - 33):
        for hole in Rect(x, 14, 22, SIZE[1] - 28).rows(14, 20):
            canvas.box(hole, theme.WELL, 5)
    return canvas


def _held(canvas: Canvas, milliseconds: int) -> Frame:
    return Frame(palette.indexed(canvas.image), milliseconds)


def _title_card(film: Film) -> Frame:
    canvas = _screen()
    presents = f"{film.studio} {'presents' if film.outcome.wrapped else 'regrets'}".upper()
    canvas.put(label(presents, 36, theme.MUTED, STAGE.width), (MIDDLE, STAGE.y / 2))
    canvas.put(artwork.key_art(film, STAGE.size, 250).rounded(14), STAGE.centre)
    canvas.put(artwork.title(film, 120, NARRATION.size), NARRATION.centre)
    return _held(canvas, 2_600)


def _scene(scene: Shown, cue: str, line: str) -> Iterator[Frame]:
    """The cue, then the figures one at a time, who sway for as long as the line takes to read."""
    canvas = _screen()
    stage, figures = artwork.staged(scene, STAGE.size)
    slate = label(scene.card.title.upper(), 30, theme.PAPER, STAGE.width - 40)
    stage.box(Rect(-12, -12, slate.width + 44, 58), theme.FILM, 12)
    stage.put(slate, (16, 21), "lm")
    empty = stage.rounded(14)
    canvas.put(label(cue, 48, theme.GOLD, STAGE.width), (MIDDLE, STAGE.y / 2))

    def posed(count: int, sway: int) -> Image:
        canvas.put(empty, STAGE.centre)
        for index, (figure, (x, y)) in enumerate(figures[:count]):
            leaning = artwork.tilted(figure, sway * (-1) ** index)
            canvas.put(leaning, (STAGE.x + x, STAGE.y + y - figure.height / 2))
        return palette.indexed(canvas.image)

    yield Frame(posed(0, 0), 700)
    yield from (Frame(posed(count, _SWAY), 250) for count in range(1, len(figures)))
    canvas.put(paragraph(line, 46, theme.PAPER, NARRATION.size, "Medium"), NARRATION.centre)
    poses = posed(len(figures), _SWAY), posed(len(figures), -_SWAY)
    beats = min(12, 4 + len(line) // _LETTERS_A_BEAT)
    yield from (Frame(poses[beat % 2], _BEAT) for beat in range(beats))


def _breakdown(film: Film) -> Frame:
    canvas = _screen()
    canvas.put(label("And then…", 48, theme.GOLD), (MIDDLE, STAGE.y / 2))
    canvas.put(artwork.missing_scene(STAGE.size).rounded(14), STAGE.centre)
    line = paragraph(f"{film.send_off}.", 46, theme.PAPER, NARRATION.size, "Medium")
    canvas.put(line, NARRATION.centre)
    return _held(canvas, 2_600)


def _credits(film: Film, cast: Sequence[str]) -> Frame:
    canvas = _screen()
    heading = "THE END" if film.outcome.wrapped else "THE END, APPARENTLY"
    canvas.put(label(heading, 110, theme.GOLD, STAGE.width, "ExtraBold"), (MIDDLE, 130))
    roll = Rect(STAGE.x, 220, STAGE.width, 380)
    artwork.credit_roll(canvas, film.credits(cast), roll, 2 if len(cast) > 3 else 1)
    return _held(canvas, 3_500)


def _reception(film: Film) -> Frame:
    canvas = _screen()
    quote, publication = review(film)
    canvas.put(artwork.verdict(film, 64, STAGE.width), (MIDDLE, 120))
    words = paragraph(f"“{quote}”", 56, theme.PAPER, (NARRATION.width, 250), "MediumItalic")
    below = canvas.put(words, (MIDDLE, 330)).bottom
    canvas.put(label(publication.upper(), 34, theme.GOLD), (MIDDLE, below + 32))
    canvas.put(label(film.send_off.upper(), 32, theme.MUTED, STAGE.width), (MIDDLE, 596))
    return _held(canvas, 5_000)
