"""One palette, chosen beforehand, which makes a PNG several times quicker and smaller."""

from collections.abc import Callable
from functools import cache, wraps
from itertools import product
from typing import ParamSpec

from PIL import Image, ImageColor

from render import theme
from render.paint import fonts
from render.paint.canvas import Canvas, mix
from render.paint.memory import Store, panels, recent

P = ParamSpec("P")

_LEVELS = (0x30, 0x68, 0xA0, 0xD8)  # a coarse cube, for Set Pieces of any colour
_APART = 26  # colours closer than this would cost bytes and add nothing


@cache
def _palette() -> Image.Image:
    own = [
        theme.NIGHT,
        *(value for value in vars(theme).values() if isinstance(value, str) and value[:1] == "#"),
        *theme.FACE_COLOURS.values(),
        *theme.MOOD_COLOURS.values(),
        *theme.GENRE_COLOURS.values(),
    ]
    painted = fonts.font("emoji").face.color_palettes[0].colors
    inks = [f"#{each.red:02x}{each.green:02x}{each.blue:02x}" for each in painted]
    stages = [
        mix(colour, other, share)
        for colour in theme.MOOD_COLOURS.values()
        for other, share in (theme.SPOTLIGHT, theme.SHADE)
    ]
    edges = [mix(colour, theme.INK, 0.5) for colour in own]
    colours: list[tuple[int, ...]] = [*dict.fromkeys(map(ImageColor.getrgb, own + inks + stages))]
    for extra in (*map(ImageColor.getrgb, edges), *product(_LEVELS, repeat=3)):
        distances = (max(abs(a - b) for a, b in zip(extra, c, strict=True)) for c in colours)
        if min(distances) > _APART:
            colours.append(extra)
    image = Image.new("P", (1, 1))
    image.putpalette([level for colour in colours[:256] for level in colour])
    return image


def indexed(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


def panel(draw: Callable[P, Canvas], store: Store = panels) -> Callable[P, Image.Image]:
    """Remember a drawing in the palette's colours, ready to paste on a `backdrop`."""

    @store
    @wraps(draw)
    def drawn(*args: P.args, **kwargs: P.kwargs) -> Image.Image:
        return indexed(draw(*args, **kwargs).image)

    return drawn


def passing_panel(draw: Callable[P, Canvas]) -> Callable[P, Image.Image]:
    """A panel that will not be wanted again after a move or two."""
    return panel(draw, recent)


def backdrop(size: tuple[int, int]) -> Image.Image:
    """The palette's first colour, which is the night."""
    image = Image.new("P", size)
    image.putpalette(_palette().getpalette() or ())
    return image
