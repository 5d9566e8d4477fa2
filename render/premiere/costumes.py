"""Genre tokens, worn as headgear by whoever or whatever is in the picture."""

import re
from collections.abc import Sequence

from PIL.Image import Image

from engine.terms import Genre
from render import theme
from render.paint.canvas import Canvas, Point
from render.paint.lettering import emoji

Shape = tuple[str, tuple[Point, ...]]

# By their blocks in Unicode: faces and portraits, then animals and full-length people.
_FACE = re.compile("[😀-🙄🤐-🤗🤠-🤯🥰-🥺🥸🧐-🧖🧙-🧟👦-👮👰-👿💀💂🕵🤴🦸🦹🥷🫅]")
_BODY = re.compile("[🐀-🐼🦀-🦮👯💃🕺🚶🏃🤵-🤺]")


def _points(path: str) -> tuple[Point, ...]:
    return tuple((int(x), int(y)) for x, y in (pair.split(",") for pair in path.split()))


def _flipped(path: str) -> tuple[Point, ...]:
    return tuple((-x, y) for x, y in reversed(_points(path)))


def _whole(half: str) -> tuple[Point, ...]:
    return _points(half) + _flipped(half)


_HORN = "11,5 22,-4 27,-15 26,-29 36,-16 38,-1 33,10 25,17"
_AERIAL = "9,5 22,-22 26,-20 14,7"
_BOBBLE = "26,-35 32,-32 35,-26 32,-20 26,-17 20,-20 17,-26 20,-32"

# In hundredths of the headgear's width, from the crown of the head.
_HEADGEAR: dict[Genre, tuple[Shape, ...]] = {
    "western": (  # a cowboy hat
        ("#a57939", _whole("0,-24 9,-31 17,-29 22,-16 25,6")),
        ("#6a462f", _whole("23,-7 25,6")),
        ("#c19a65", _whole("0,3 24,1 38,-4 48,-14 50,-5 43,7 26,14 0,17")),
    ),
    "crime": (  # a fedora
        ("#3f3f3f", _whole("0,-22 14,-27 23,-22 28,6")),
        ("#d22f27", _whole("26,-6 28,6")),
        ("#3f3f3f", _whole("0,4 28,3 46,7 42,13 22,17 0,18")),
    ),
    "fantasy": (  # a wizard's hat
        ("#6a3fb5", _points("-25,8 -13,-20 0,-37 13,-41 27,-30 13,-29 17,-12 25,8")),
        ("#6a3fb5", _whole("0,3 26,4 42,10 28,16 0,18")),
        ("#fcea2b", _whole("0,-22 3,-14 10,-11 3,-8 0,0")),
    ),
    "horror": (("#d22f27", _points(_HORN)), ("#d22f27", _flipped(_HORN))),
    "scifi": (
        *(("#d0cfce", side(_AERIAL)) for side in (_points, _flipped)),
        *(("#b1cc33", side(_BOBBLE)) for side in (_points, _flipped)),
        ("#d0cfce", _whole("0,-3 13,-1 23,5 28,14 0,11")),
    ),
}

HEADROOM = 0.2  # the share of a picture's height that is kept clear for hats


def billing(picture: Sequence[str]) -> list[int]:
    """The figures of a Scene in order of importance: faces, then bodies, then things."""
    ranks = [(not _FACE.match(each), not _BODY.match(each)) for each in picture]
    return sorted(range(len(picture)), key=ranks.__getitem__)


def _crown(figure: Image) -> Point:
    """The middle of the first row that is wide enough to hold a hat."""
    solid = figure.getchannel("A")
    for y in range(0, figure.height, 2):
        left, _, right, _ = solid.crop((0, y, figure.width, y + 1)).getbbox() or (0, 0, 0, 0)
        if right - left > figure.width * 0.28:
            return (left + right) / 2, y
    return figure.width / 2, 0


def costumed(symbol: str, genres: Sequence[Genre], size: int) -> Image:
    """The emoji, standing in the middle of the sprite's lower edge. Headgear stacks."""
    figure = emoji(symbol, size)
    if not genres:
        return figure
    canvas = Canvas((round(size * 1.9), figure.height + round(size * 0.7)))
    stood = canvas.put(figure, (canvas.rect.width / 2, canvas.rect.height), "mb")
    x, y = _crown(figure)
    unit = size / 112
    for layer, genre in reversed(list(enumerate(dict.fromkeys(genres)))):
        left, top = stood.x + x, stood.y + y - layer * 18 * unit
        for colour, points in _HEADGEAR[genre]:
            outline = [(left + across * unit, top + down * unit) for across, down in points]
            canvas.polygon(outline, colour, theme.FILM, max(2, round(size / 34)))
    return canvas.image


def cast_of(picture: Sequence[str], tokens: Sequence[Genre], size: int) -> list[Image]:
    """A Scene's figures, with its tokens handed out in order of billing."""
    order = billing(picture)
    return [
        costumed(symbol, tokens[order.index(index) :: len(picture)], size)
        for index, symbol in enumerate(picture)
    ]
