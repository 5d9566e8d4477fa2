"""The game's bits and pieces, which look the same in every picture."""

import math

from PIL.Image import Image

from engine.content.cards import SetPiece
from engine.content.scenes import Pattern
from engine.rules import grid
from engine.terms import FACES, ICONS, SET_SPACES, Face, Genre, Mood, Resource
from engine.vocabulary.needs import Need
from render import theme
from render.paint.canvas import Canvas, Rect, faded, mix, row
from render.paint.lettering import emoji, label
from render.paint.memory import remembered


def _line(size: int) -> int:
    return max(2, size // 26)


@remembered
def die(face: Face, size: int) -> Image:
    canvas = Canvas((size, size))
    canvas.box(canvas.rect, theme.FACE_COLOURS[face], size // 5, theme.INK, _line(size))
    canvas.put(emoji(ICONS[face], round(size * 0.78)), canvas.rect.centre)
    return canvas.image


@remembered
def badge(icon: str, size: int, colour: str) -> Image:
    canvas = Canvas((size, size))
    canvas.box(canvas.rect, colour, size, theme.INK, _line(size))
    canvas.put(emoji(icon, round(size * 0.72)), canvas.rect.centre)
    return canvas.image


@remembered
def used_die(face: Face, size: int) -> Image:
    """Faded, and ticked off."""
    canvas = Canvas((size, size))
    canvas.box(canvas.rect, theme.WELL, size // 5)
    canvas.put(faded(die(face, size), 0.6), (0, 0), "lt")
    tick = ((0.2, 0.52), (0.31, 0.41), (0.44, 0.55), (0.72, 0.22), (0.84, 0.32), (0.45, 0.78))
    canvas.polygon([(x * size, y * size) for x, y in tick], theme.WHITE, theme.INK, _line(size))
    return canvas.image


@remembered
def ghost_die(face: Face | None, size: int) -> Image:
    """A die that has still to be rolled: hollow, with a broken edge and a question mark."""
    canvas = Canvas((size, size))
    line = max(3, size // 16)
    canvas.box(canvas.rect, theme.PANEL, size // 5, theme.WHITE, line)
    for gap in (round(size * 0.28), round(size * 0.6)):
        canvas.box(Rect(gap, 0, size // 8, size), theme.PANEL)
        canvas.box(Rect(0, gap, size, size // 8), theme.PANEL)
    if face:
        canvas.put(faded(die(face, round(size * 0.66)), 0.8), canvas.rect.centre)
        corner = canvas.rect.inset(size // 5)
        canvas.disc((corner.right, corner.y), size // 5, theme.WHITE, theme.INK, 2)
        canvas.put(label("?", size // 3, theme.INK), (corner.right, corner.y))
    else:
        canvas.put(label("?", round(size * 0.7), theme.WHITE), canvas.rect.centre)
    return canvas.image


def mood(which: Mood, size: int) -> Image:
    """Moods are round."""
    return badge(ICONS[which], size, theme.MOOD_COLOURS[which])


@remembered
def moods(which: tuple[Mood, ...], size: int) -> Image:
    return row([mood(each, size) for each in which], -size // 10)


@remembered
def token(genre: Genre | None, size: int, banned: bool = False) -> Image:
    """Genres are hexagons. None stands for any genre."""
    canvas = Canvas((size, size))
    middle = size / 2
    for reach, colour in (
        (middle, theme.INK),
        (middle - _line(size) - 1, theme.GENRE_COLOURS[genre] if genre else theme.WHITE),
    ):
        angles = (math.radians(60 * corner + 30) for corner in range(6))
        canvas.polygon(
            [(middle + 1.12 * reach * math.cos(a), middle + reach * math.sin(a)) for a in angles],
            colour,
        )
    mark = emoji(ICONS[genre], round(size * 0.68)) if genre else label("?", size - 12, theme.INK)
    canvas.put(mark, canvas.rect.centre)
    if banned:
        slash = ((0.06, 0.82), (0.82, 0.06), (0.94, 0.18), (0.18, 0.94))
        canvas.polygon([(x * size, y * size) for x, y in slash], theme.RED, theme.WHITE, 2)
    return canvas.image


def shift_text(resource: Resource, size: int) -> str:
    sign = "−" if size < 0 else "+"
    return f"{sign}${abs(size)}" if resource == "budget" else f"{sign}{abs(size)}{ICONS[resource]}"


def need_text(need: Need) -> str:
    if need.faces != FACES:
        return "/".join(ICONS[face] for face in need.faces)
    if need.matching:
        return {2: "pair", 3: "triple"}.get(need.dice, f"{need.dice} alike")
    return f"any {need.dice}" + (f" / 1 + ${need.cash}" if need.cash else "")


def pattern(dice: Pattern, box: int, largest: int) -> Image:
    """The dice of a Scene, as large as fits, with a dot in each gap."""
    xs, ys = [x for x, _, _ in dice], [y for _, y, _ in dice]
    columns, rows = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
    cell = min(largest, box // max(len(columns), len(rows)))
    canvas = Canvas((cell * len(columns), cell * len(rows)))
    faces = {(x, y): face for x, y, face in dice}
    for x in columns:
        for y in rows:
            centre = (x - columns[0] + 0.5) * cell, (y - rows[0] + 0.5) * cell
            if face := faces.get((x, y)):
                canvas.put(die(face, cell), centre)
            else:
                canvas.disc(centre, max(4, cell // 7), theme.MUTED)
    return canvas.image


@remembered
def space_mark(kind: str, size: int) -> Image:
    """What a special space has printed on it."""
    words = {"discount": ("−$1", 0.56), "quality": ("+⭐", 0.56), "wild": ("WILD", 0.44)}
    if kind in words:
        text, share = words[kind]
        return label(text, round(size * share), theme.WHITE, size - size // 8)
    if kind == "problem":
        return emoji(theme.WARNING, round(size * 0.66))
    canvas = Canvas((size, size))
    if kind == "no_vfx":
        canvas.put(label("NO", round(size * 0.36), theme.WHITE), (size / 2, size * 0.25))
        canvas.put(die("vfx", round(size * 0.48)), (size / 2, size * 0.66))
    elif kind in FACES:
        canvas.put(die(kind, round(size * 0.52)), (size / 2, size * 0.36))
        canvas.put(label("ONLY", round(size * 0.27), theme.WHITE), (size / 2, size * 0.77))
    return canvas.image


@remembered
def space(kind: str, size: int) -> Image:
    canvas = Canvas((size, size))
    canvas.box(canvas.rect, theme.BLUE, size // 6, theme.WHITE, max(2, size // 22))
    canvas.put(space_mark(kind, size), canvas.rect.centre)
    return canvas.image


@remembered
def piece(card: SetPiece, turns: int, cell: int, void: tuple[str, ...] = ()) -> Image:
    """Two squares by two. The `void` kinds of space are drawn plain."""
    canvas = Canvas((2 * cell, 2 * cell))
    canvas.box(canvas.rect.inset(1), card.colour, cell // 6, theme.INK, _line(cell))
    for name, square in grid.faces_up(card, "A1", turns):
        x, y = grid.position(name)
        if square in SET_SPACES:
            sprite = space("blue" if square in void else square, cell - cell // 8)
        else:
            sprite = emoji(square, round(cell * 0.6))
        canvas.put(sprite, ((x + 0.5) * cell, (y + 0.5) * cell))
    return canvas.image


def stage(which: tuple[Mood, ...], size: tuple[int, int]) -> Canvas:
    """A backdrop, a spotlight and a floor, split down the middle for two moods."""
    width, height = size
    colours = [theme.MOOD_COLOURS[each] for each in which]
    canvas = Canvas(size, colours[0])
    for index, colour in enumerate(colours):
        lit = Canvas(size, colour)
        lit.disc((width / 2, height * 0.6), round(width * 0.36), mix(colour, *theme.SPOTLIGHT))
        lit.box(Rect(0, round(height * 0.82), width, height), mix(colour, *theme.SHADE))
        left = index * width // 2
        canvas.put(lit.image.crop((left, 0, width, height)), (left, 0), "lt")
    return canvas


def blocking(count: int, size: tuple[int, int], headroom: float = 0) -> list[tuple[int, float]]:
    """The size of each figure in a Scene and where its middle is, across the picture."""
    width, height = size
    figure = round(min(height * (0.8 - headroom), width * 0.94 / (1 + 0.96 * (count - 1))))
    step = min(figure * 1.1, (width * 0.94 - figure) / max(1, count - 1))
    return [(figure, width / 2 + (index - (count - 1) / 2) * step) for index in range(count)]


def still(picture: tuple[str, ...], which: tuple[Mood, ...], size: tuple[int, int]) -> Image:
    """A Scene's picture."""
    canvas = stage(which, size)
    for symbol, (figure, x) in zip(picture, blocking(len(picture), size), strict=True):
        canvas.put(emoji(symbol, figure), (x, size[1] * 0.9), "mb")
    return canvas.rounded(10)
