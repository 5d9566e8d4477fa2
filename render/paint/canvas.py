"""A surface to put sprites and smooth shapes on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

SMOOTHING = 4  # shapes are drawn this many times too large, then reduced
Point = tuple[float, float]

_ANCHORS = {"l": 0.0, "t": 0.0, "m": 0.5, "r": 1.0, "b": 1.0}


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: int) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def within(self, outer: "Rect") -> "Rect":
        """This rectangle, which was measured from the corner of `outer`."""
        return Rect(outer.x + self.x, outer.y + self.y, self.width, self.height)

    def columns(self, count: int, gap: int) -> list["Rect"]:
        step = (self.width + gap) / count
        width = int(step) - gap
        return [Rect(self.x + round(n * step), self.y, width, self.height) for n in range(count)]

    def rows(self, count: int, gap: int) -> list["Rect"]:
        turned = Rect(self.y, self.x, self.height, self.width).columns(count, gap)
        return [Rect(y, x, height, width) for x, y, width, height in turned]


def mix(colour: str, other: str, share: float) -> str:
    """The first colour, with a share of the other."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


@lru_cache(maxsize=128)
def _corners(radius: int) -> tuple[Image.Image, ...]:
    """Masks for the quarters of a circle: top left, top right, bottom left, bottom right."""
    large = radius * SMOOTHING
    mask = Image.new("L", (large, large))
    ImageDraw.Draw(mask).circle((large, large), large, 255)
    first = mask.reduce(SMOOTHING)
    return tuple(first.rotate(degrees) for degrees in (0, 270, 90, 180))


class Canvas:
    """Transparent, unless it is given a colour."""

    def __init__(self, size: tuple[int, int], colour: str | None = None) -> None:
        self.image = Image.new("RGB", size, colour) if colour else Image.new("RGBA", size)
        self.rect = Rect(0, 0, *size)

    def box(self, rect: Rect, colour: str, radius: int = 0, edge: str = "", line: int = 3) -> None:
        if edge:
            self.box(rect, edge, radius)
            rect, radius = rect.inset(line), max(0, radius - line)
        x, y, width, height = rect
        radius = min(radius, width // 2, height // 2)
        pen, right, bottom = ImageDraw.Draw(self.image), x + width - radius, y + height - radius
        if right > x + radius:
            pen.rectangle((x + radius, y, right - 1, y + height - 1), colour)
        if radius and bottom > y + radius:
            for left in (x, right):
                pen.rectangle((left, y + radius, left + radius - 1, bottom - 1), colour)
        if radius:
            places = ((x, y), (right, y), (x, bottom), (right, bottom))
            for place, mask in zip(places, _corners(radius), strict=True):
                pen.bitmap(place, mask, colour)

    def disc(self, centre: Point, radius: int, colour: str, edge: str = "", line: int = 3) -> None:
        x, y = round(centre[0]) - radius, round(centre[1]) - radius
        self.box(Rect(x, y, 2 * radius, 2 * radius), colour, radius, edge, line)

    def polygon(self, points: Sequence[Point], colour: str, edge: str = "", line: int = 3) -> None:
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)) - line, int(min(ys)) - line
        size = (int(max(xs)) - left + line + 1, int(max(ys)) - top + line + 1)
        large = [((x - left) * SMOOTHING, (y - top) * SMOOTHING) for x, y in points]
        shape = Image.new("RGBA", (size[0] * SMOOTHING, size[1] * SMOOTHING))
        pen = ImageDraw.Draw(shape)
        pen.polygon(large, colour)
        if edge:
            pen.line(large + large[:2], edge, line * SMOOTHING, "curve")
        self.put(shape.reduce(SMOOTHING), (left, top), "lt")

    def put(self, sprite: Image.Image, at: Point, anchor: str = "mm") -> Rect:
        """The anchor is l, m or r, then t, m or b."""
        x = round(at[0] - sprite.width * _ANCHORS[anchor[0]])
        y = round(at[1] - sprite.height * _ANCHORS[anchor[1]])
        if sprite.mode != "RGBA":
            self.image.paste(sprite, (x, y))
        elif self.image.mode == "RGBA":
            self.image.alpha_composite(sprite, (x, y))
        else:
            self.image.paste(sprite, (x, y), sprite)
        return Rect(x, y, *sprite.size)

    def rounded(self, radius: int) -> Image.Image:
        """The picture so far, with its corners cut."""
        mask = Canvas(self.rect.size)
        mask.box(self.rect, "white", radius)
        self.image.putalpha(mask.image.getchannel("A"))
        return self.image


def shrunk(sprite: Image.Image, width: int) -> Image.Image:
    if sprite.width <= width:
        return sprite
    height = max(1, sprite.height * width // sprite.width)
    return sprite.resize((max(1, width), height), Image.Resampling.BICUBIC)


def row(sprites: Sequence[Image.Image], gap: int = 6) -> Image.Image:
    width = sum(sprite.width + gap for sprite in sprites) - gap
    canvas = Canvas((max(1, width), max((sprite.height for sprite in sprites), default=1)))
    x = 0
    for sprite in sprites:
        x = canvas.put(sprite, (x, canvas.rect.height / 2), "lm").right + gap
    return canvas.image


def column(sprites: Sequence[Image.Image], gap: int = 6) -> Image.Image:
    turn = Image.Transpose.TRANSPOSE
    return row([sprite.transpose(turn) for sprite in sprites], gap).transpose(turn)


def faded(sprite: Image.Image, opacity: float) -> Image.Image:
    ghost = sprite.copy()
    ghost.putalpha(sprite.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    return ghost
