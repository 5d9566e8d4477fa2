"""Scenes on the Storyboard and in the Editing Room."""

from typing import NamedTuple

from PIL.Image import Image

from engine.content.scenes import Scene
from engine.rules.shooting import Shifts, scene_cost
from engine.state import Take
from engine.terms import FILM_LENGTH, Genre, Mood, name
from engine.view import View
from render import sprites, theme
from render.paint.canvas import Canvas, Rect, column, row, shrunk
from render.paint.lettering import emoji, label, paragraph
from render.palette import panel, passing_panel
from render.summary import Bonus, is_blocked, slot_terms

TAB = 104  # the width of a slot's price tag
BAND = 46  # the height of the foot of a frame of film
_STILL = 220


class Shown(NamedTuple):
    """A Scene as it lies on the table."""

    card: Scene
    moods: tuple[Mood, ...]
    tokens: tuple[Genre, ...]


def shown(view: View, take: Take | None) -> Shown | None:
    if take is None:
        return None
    card = view.content.scenes[take.scene]
    return Shown(card, view.moods_of(take), take.tokens)


def price_tag(view: View, slot: int, height: int) -> Image:
    cost = scene_cost(view, slot)
    changed = cost != view.content.board.storyboard[slot].cost
    return _price_tag(cost, changed, slot_terms(view, slot), is_blocked(view, slot), height)


@panel
def _price_tag(cost: int, changed: bool, shifts: Shifts, blocked: bool, height: int) -> Canvas:
    canvas = Canvas((TAB, height), theme.NIGHT)
    canvas.box(Rect(0, 0, TAB + 16, height), theme.WINE if blocked else theme.WELL, 16)
    if blocked:
        lines = [emoji(theme.BLOCKED, 68), label(f"${cost}", 44, theme.PAPER)]
    else:
        size = 46 - 6 * len(shifts)
        lines = [
            label(f"${cost}", 72, theme.GOLD if changed else theme.GREEN, TAB - 10, "ExtraBold"),
            *(label(sprites.shift_text(*shift), size, theme.PAPER, TAB - 8) for shift in shifts),
        ]
    canvas.put(column(lines, 4 if blocked else -10), canvas.rect.centre)
    return canvas


def _blank(filled: bool, size: tuple[int, int]) -> Canvas:
    """The part of a slot to the right of its price tag."""
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(Rect(-16, 0, size[0] + 16, size[1]), theme.PAPER if filled else theme.PANEL, 16)
    return canvas


@panel
def empty_slot(size: tuple[int, int]) -> Canvas:
    return _blank(False, size)


def extras_place(size: tuple[int, int]) -> Rect:
    """The part of a Storyboard card that is left clear for its tokens and bonus."""
    left = _STILL + 20
    return Rect(left, 70, size[0] - size[1] - 4 - left, size[1] - 74)


@panel
def storyboard_card(card: Scene, moods: tuple[Mood, ...], size: tuple[int, int]) -> Canvas:
    canvas = _blank(True, size)
    width, height = size
    edge = width - height - 6
    canvas.put(sprites.pattern(card.dice, height - 8, 66), (edge + height / 2, height / 2))
    left = canvas.put(sprites.moods(moods, 54), (10, 35), "lm").right + 8
    title = paragraph(card.title, 46, theme.INK, (edge - left - 4, 68), align="left")
    canvas.put(title, (left, 35), "lm")
    canvas.put(sprites.still(card.picture, moods, (_STILL, height - 78)), (10, height - 10), "lb")
    return canvas


@panel
def extras(tokens: tuple[Genre, ...], bonus: Bonus, size: tuple[int, int]) -> Canvas:
    """Side by side if they are few, and otherwise the tokens over the bonus."""
    canvas = Canvas(size, theme.PAPER)
    width, height = size
    gains = (sprites.shift_text(*shift) for shift in bonus.shifts)
    text = " ".join((*gains, *(f"🎁{word}" for word in bonus.words)))
    if tokens and text and len(tokens) + len(bonus.shifts) + 2 * len(bonus.words) > 2:
        canvas.put(row([sprites.token(each, 48) for each in tokens], 2), (2, 0), "lt")
        canvas.put(label(text, 37, theme.INK, width - 2), (2, height - 21), "lm")
    else:
        marks = [sprites.token(each, 58) for each in tokens]
        marks += [label(text, 46, theme.INK, width - 2 - 64 * len(tokens))] if text else []
        canvas.put(row(marks), (2, height / 2 - 4), "lm")
    return canvas


def frames(size: tuple[int, int]) -> list[Rect]:
    """Where the Editing Room's slots are on its strip of film."""
    return Rect(6, 15, size[0] - 12, size[1] - 30).columns(FILM_LENGTH, 6)


@panel
def film_strip(size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(canvas.rect, theme.FILM, 12)
    for y in (4, size[1] - 11):
        for hole in Rect(12, y, size[0] - 24, 7).columns(25, 13):
            canvas.box(hole, theme.WELL, 2)
    for number, frame in enumerate(frames(size), 1):
        canvas.box(frame, theme.PANEL, 10)
        canvas.put(label("SCENE", 26, theme.DIM), (frame.centre[0], frame.y + 26))
        canvas.put(label(str(number), 56, theme.DIM), (frame.centre[0], frame.bottom - 38))
    return canvas


@panel
def film_frame(picture: tuple[str, ...], moods: tuple[Mood, ...], size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.FILM)
    canvas.put(sprites.still(picture, moods, (size[0], size[1] + 5)), (0, 0), "lt")
    return canvas


@panel
def film_band(moods: tuple[Mood, ...], tokens: tuple[Genre, ...], width: int) -> Canvas:
    """Under a frame, what counts toward the Script."""
    canvas = Canvas((width, BAND), theme.FILM)
    canvas.box(Rect(0, -10, width, BAND + 10), theme.PAPER, 10)
    marks = [sprites.moods(moods, 42), *(sprites.token(each, 42) for each in tokens)]
    if len(moods) == len(marks) == 1:
        marks.append(label(name(moods[0]), 26, theme.INK, width - 46))
    canvas.put(shrunk(row(marks, 2), width - 2), canvas.rect.centre)
    return canvas


@passing_panel
def pattern_card(card: Scene, size: tuple[int, int]) -> Canvas:
    """A Scene with nothing but its pattern to look at, for the close-up of the Set."""
    canvas = _blank(True, size)
    width, height = size
    if height > width:
        canvas.put(paragraph(card.title, 60, theme.INK, (width - 24, 140)), (width / 2, 80))
        box = min(width, height - 160) - 24
        canvas.put(sprites.pattern(card.dice, box, 150), (width / 2, (height + 150) / 2))
    else:
        box = height - 16
        title = paragraph(card.title, 46, theme.INK, (width - box - 36, box), align="left")
        canvas.put(title, (14, height / 2), "lm")
        canvas.put(sprites.pattern(card.dice, box, 80), (width - 10 - box / 2, height / 2))
    return canvas


def beside_tag(slot: Rect) -> Rect:
    return slot._replace(x=slot.x + TAB, width=slot.width - TAB)
