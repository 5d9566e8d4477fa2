"""The Set at close quarters, for trying out a piece or some dice before spending anything."""

from collections.abc import Iterable

from engine.terms import SLOTS, Face
from engine.view import View
from render.board import Part, assembled, set_parts, spare_parts
from render.paint.canvas import Rect
from render.panels import scenes, stage

SIZE = (1440, 880)

SET = Rect(14, 14, 852, 852)
PATTERNS = Rect(880, 14, 546, 570)
SPARES = Rect(880, 596, 546, 270)


def set_png(
    view: View,
    focus: Iterable[str] = (),
    missing: Iterable[tuple[str, Face | None]] = (),
    slot: int | None = None,
) -> bytes:
    """`focus` has pieces and squares to outline, and `missing` the dice still to be rolled.

    Given a slot, its pattern is shown in place of the whole Storyboard.
    """
    marked = frozenset(focus)
    floor = stage.Floor(view.content.board.set_size, SET.width)
    image = stage.dressed(floor, stage.dressing_of(view), tuple(missing))
    parts = list(set_parts(view, SET, image, marked))
    slots = range(len(SLOTS)) if slot is None else (slot,)
    for each, rect in zip(slots, PATTERNS.rows(len(slots), 9), strict=True):
        scene, face = scenes.shown(view, view.storyboard[each]), scenes.beside_tag(rect)
        card = scenes.pattern_card(scene.card, face.size) if scene else scenes.empty_slot(face.size)
        parts += Part(rect, scenes.price_tag(view, each, rect.height)), Part(face, card)
    lifted = view.arranging.lifted if view.arranging else ()
    parts += spare_parts(view, SPARES.columns(min(4, len(view.offer) + len(lifted)), 9), marked)
    return assembled(SIZE, parts)
