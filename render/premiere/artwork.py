"""The pictures that the poster and the screening share."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw, ImageOps

from render import sprites, theme
from render.paint.canvas import Canvas, Point, Rect, mix
from render.paint.lettering import emoji, label, paragraph
from render.panels.scenes import Shown
from render.premiere import costumes
from render.premiere.film import Film

_FINE = 2  # a backdrop is drawn this many times too large
_EMPTY_SET = ("🎬", "🪑", "🕸️")
_THROWN = {"high": "⭐✨🌹", "low": "🍅🌹🍿", "mediocre": "💤", "genre": "❓", "company": "🔒"}


def _rays(pen: ImageDraw.ImageDraw, x: float, y: float, reach: float) -> None:
    for start in range(0, 360, 20):
        angles = map(math.radians, (start - 5, start + 5))
        pen.polygon(
            [(x, y), *((x + reach * math.sin(a), y + reach * math.cos(a)) for a in angles)], 255
        )


def _rings(pen: ImageDraw.ImageDraw, x: float, y: float, reach: float) -> None:
    for ring in range(16, 0, -1):
        pen.circle((x, y), reach * ring / 22, 255 * (ring % 2))


def _searchlights(pen: ImageDraw.ImageDraw, x: float, y: float, reach: float) -> None:
    for foot, lean in ((0.1, 0.25), (0.6, -0.45), (1.4, 0.45), (1.9, -0.25)):
        ends = ((foot * x + reach * (lean + spread), 2 * y - reach) for spread in (-0.11, 0.11))
        pen.polygon([(foot * x, 2 * y), *ends], 255)


def _dots(pen: ImageDraw.ImageDraw, x: float, y: float, reach: float) -> None:
    step = reach / 26
    for across in range(-13, 14):
        for down in range(-13, 14):
            centre = x + (across + down % 2 / 2) * step, y + down * step * 0.87
            pen.circle(
                centre, step * max(0.05, 0.56 - math.dist(centre, (x, y)) / reach * 0.8), 255
            )


_BACKDROPS: tuple[Callable[[ImageDraw.ImageDraw, float, float, float], None], ...] = (
    _rays,
    _rings,
    _searchlights,
    _dots,
)


def key_art(film: Film, size: tuple[int, int], lead: int) -> Canvas:
    """The stars in a line along the lower edge, against a backdrop in the film's own colours.

    `lead` is the size of the one in the middle.
    """
    width, height = size
    first, *others = (theme.MOOD_COLOURS[mood] for mood in film.moods)
    if not film.outcome.wrapped:
        first, others = theme.WELL, [theme.MUTED]
    canvas = Canvas(size, mix(first, *theme.SHADE))
    mask = Image.new("L", (width * _FINE, height * _FINE))
    centre = width / 2, height - lead * 0.62
    draw = film.pick("backdrop", _BACKDROPS)
    draw(ImageDraw.Draw(mask), centre[0] * _FINE, centre[1] * _FINE, width * _FINE * 1.2)
    canvas.image.paste(first, mask=mask.reduce(_FINE))
    halo = mix(others[0] if others else first, *theme.SPOTLIGHT)
    canvas.disc(centre, round(lead * 0.8), halo, theme.INK, 6)
    _throw_things(canvas, film, lead)
    _line_up(canvas, film, lead)
    return canvas


def _throw_things(canvas: Canvas, film: Film, lead: int) -> None:
    """What the audience made of it, in the air on either side."""
    width, height = canvas.rect.size
    things = _THROWN.get(film.outcome.cause) or ("💸" if film.outcome.cause == "budget" else "⏰")
    chance = Random(film.pick("scatter", range(100)))
    for index, (across, up) in enumerate(((0.06, 0.86), (0.17, 1.12), (0.05, 1.3)) * 2):
        thing = emoji(things[index % len(things)], round(lead * chance.uniform(0.15, 0.2)))
        x = width * (across if index < 3 else 1 - across)
        canvas.put(tilted(thing, chance.uniform(-30, 30)), (x, height - lead * up))


def _line_up(canvas: Canvas, film: Film, lead: int) -> None:
    """The lead of each Scene, with the best dressed in the middle."""
    leads = {
        scene.card.picture[costumes.billing(scene.card.picture)[0]]: scene.tokens
        for scene in reversed(film.scenes)
    } or dict.fromkeys(_EMPTY_SET, ())
    symbols = list(leads)
    order = sorted(costumes.billing(symbols), key=lambda index: not leads[symbols[index]])
    marks = ((0, 1), (-0.25, 0.6), (0.25, 0.6), (-0.405, 0.42), (0.405, 0.42))
    width, height = canvas.rect.size
    for index, (across, scale) in reversed(list(zip(order, marks, strict=False))):
        figure = costumes.costumed(symbols[index], leads[symbols[index]], round(lead * scale))
        canvas.put(figure, (width * (0.5 + across), height - lead * 0.04), "mb")


def tilted(sprite: Image.Image, degrees: float) -> Image.Image:
    """A clear border lets the edges be smoothed as well."""
    return ImageOps.expand(sprite, 2).rotate(degrees, Image.Resampling.BILINEAR, expand=True)


def title(film: Film, size: int, box: tuple[int, int]) -> Image.Image:
    """In capitals, with a shadow deep enough to stand on."""
    words, depth = film.view.film_title.upper(), size // 16
    colour = theme.GOLD if film.outcome.won else theme.PAPER
    face = paragraph(words, size, colour, box, "ExtraBold")
    canvas = Canvas((face.width + depth, face.height + depth))
    shadow = paragraph(words, size, theme.WINE, box, "ExtraBold")
    for step in range(depth, 0, -2):
        canvas.put(shadow, (step, step), "lt")
    canvas.put(face, (0, 0), "lt")
    return canvas.image


def staged(scene: Shown, size: tuple[int, int]) -> tuple[Canvas, list[tuple[Image.Image, Point]]]:
    """A Scene's empty stage, and its figures in costume, each with the spot where it stands."""
    picture = scene.card.picture
    marks = sprites.blocking(len(picture), size, costumes.HEADROOM if scene.tokens else 0)
    figures = costumes.cast_of(picture, scene.tokens, marks[0][0])
    stage = sprites.stage(scene.moods, size)
    return stage, [(each, (x, size[1] * 0.9)) for each, (_, x) in zip(figures, marks, strict=True)]


def missing_scene(size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.PANEL)
    words = paragraph("SCENE MISSING", size[1] // 4, theme.MUTED, canvas.rect.inset(16).size)
    canvas.put(words, canvas.rect.centre)
    return canvas


def verdict(film: Film, size: int, width: int) -> Image.Image:
    """A gold plaque for a winner, and a red stamp for the rest."""
    outcome = film.outcome
    icon = {"high": "🏆", "low": "🍅"}.get(outcome.cause, "")
    words = outcome.verdict if outcome.wrapped else f"Shut down: {outcome.verdict}"
    ground, ink = (theme.GOLD, theme.INK) if outcome.won else (theme.WINE, theme.PAPER)
    text = label(f"{icon} {words.upper()} {icon}", size, ink, width - size, "ExtraBold")
    canvas = Canvas((text.width + size, round(size * 1.6)))
    canvas.box(canvas.rect, ground, size // 4)
    canvas.box(canvas.rect.inset(size // 10), ground, size // 6, ink)
    canvas.put(text, canvas.rect.centre)
    return canvas.image


def credit_roll(canvas: Canvas, credits: list[tuple[str, str]], rect: Rect, across: int) -> None:
    """Roles and names, in rows that are centred in the rectangle."""
    lines = [credits[start : start + across] for start in range(0, len(credits), across)]
    step = min(110, rect.height // len(lines))
    width = rect.width // len(lines[0])
    for down, line in enumerate(lines):
        y = rect.centre[1] + (down - (len(lines) - 1) / 2) * step
        for place, (role, name) in enumerate(line):
            x = rect.centre[0] + (place - (len(line) - 1) / 2) * width
            canvas.put(label(role.upper(), 25, theme.MUTED, width - 20), (x, y - 25))
            canvas.put(label(name, 46, theme.PAPER, width - 20), (x, y + 15))
