"""What a move changed, and the outline that draws the eye to it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from PIL import ImageDraw
from PIL.Image import Image

from engine.events import Event, net_shifts
from engine.terms import Resource
from render import theme
from render.paint.canvas import Rect


class Changes(NamedTuple):
    cards: frozenset[str]
    kinds: frozenset[str]
    shifts: Counter[Resource]
    words: frozenset[str]  # among them, the squares that were named


def changes_in(events: Iterable[Event]) -> Changes:
    public = [event for event in events if not event.private]
    return Changes(
        frozenset(card for event in public for card in (*event.cards, event.cause) if card),
        frozenset(event.kind for event in public),
        net_shifts(public),
        frozenset(word for e in public if e.kind in ("dice", "set") for word in e.text.split()),
    )


def outline(image: Image, rect: Rect, line: int = 6) -> None:
    """Bright, with a dark line inside, so that it shows against any colour."""
    pen = ImageDraw.Draw(image)
    for by, colour, width in ((-4, theme.NIGHT, line + 3), (-4, theme.FRESH, line)):
        x, y, across, down = rect.inset(by)
        pen.rounded_rectangle((x, y, x + across - 1, y + down - 1), 18, None, colour, width)
