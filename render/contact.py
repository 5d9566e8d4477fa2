"""Many cards on one sheet, for the docs and for checking a pack's art."""

import math
from collections.abc import Iterable

from PIL.Image import Resampling

from engine.content.cards import Card
from render import palette
from render.cards import card_face, laid_out
from render.png import quick_png


def contact_sheet_png(cards: Iterable[Card], width: int = 3_000, across: int = 0) -> bytes:
    """A `Content` gives every card. Left to itself, the sheet is a little wider than it is tall."""
    faces = [card_face(card) for card in cards]
    if not faces:
        raise ValueError("there are no cards to draw")
    sheet = laid_out(faces, min(len(faces), across or math.ceil(1.5 * math.sqrt(len(faces)))))
    if sheet.width > width:
        size = width, round(sheet.height * width / sheet.width)
        sheet = palette.indexed(sheet.convert("RGB").resize(size, Resampling.BOX))
    return quick_png(sheet)
