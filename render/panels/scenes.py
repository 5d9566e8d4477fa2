"""Scenes on the Storyboard and in the Editing Room."""

from collections.abc import Callable
from typing import NamedTuple

from PIL.Image import Image

from engine.content.cards import Scene
from engine.rules.shooting import scene_cost
from engine.state import Take
from engine.terms import FILM_LENGTH, Genre, Mood, name
from engine.view import View
from render import sprites, theme
from render.paint.canvas import Canvas, Rect, column, row, shrunk
from render.paint.lettering import emoji, label, paragraph
from render.palette import panel
from render.summary import Bonus, Shifts, bonus_of, is_blocked, slot_shifts

TAB = 104  # the width of a slot's price tag


class Shown(NamedTuple):
    """A Scene as it lies on the table."""

    card: Scene
    moods: tuple[Mood, ...]
    tokens: tuple[Genre, ...]
    bonus: Bonus


Card = Callable[[Shown | None, tuple[int, int]], Image]


def shown(view: View, take: Take | None) -> Shown | None:
    if take is None:
        return None
    card = view.content.scenes[take.scene]
    return Shown(card, view.moods_of(take), take.tokens, bonus_of(view, card))


def price_tag(view: View, slot: int, height: int) -> Image:
    cost = scene_cost(view, slot)
    changed = cost != view.content.board.storyboard[slot].cost
    return _price_tag(cost, changed, slot_shifts(view, slot), is_blocked(view, slot), height)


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


@panel
def storyboard_card(scene: Shown | None, size: tuple[int, int]) -> Canvas:
    """The part of a slot to the right of its price tag."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    canvas.box(Rect(-16, 0, width + 16, height), theme.PAPER if scene else theme.PANEL, 16)
    if scene is None:
        return canvas
    card, edge = scene.card, width - height - 6
    canvas.put(sprites.pattern(card.dice, height - 8, 66), (edge + height / 2, height / 2))
    left = canvas.put(sprites.moods(scene.moods, 54), (10, 35), "lm").right + 8
    title = paragraph(card.title, 46, theme.INK, (edge - left - 4, 68), align="left")
    canvas.put(title, (left, 35), "lm")
    still = sprites.still(card.picture, scene.moods, (220, height - 78))
    picture = canvas.put(still, (10, height - 10), "lb")
    extras = [sprites.token(genre, 58) for genre in scene.tokens]
    if "any" in card.genres and not scene.tokens:
        extras.append(sprites.token(None, 58))
    room, x, y = edge - picture.right - 10, picture.right + 12, picture.centre[1]
    shifts, words = scene.bonus
    bonus = " ".join(
        (*(sprites.shift_text(*shift) for shift in shifts), *(f"🎁{w}" for w in words))
    )
    if bonus and len(extras) + len(shifts) + 2 * len(words) > 2 and extras:
        canvas.put(row([shrunk(extra, 50) for extra in extras], 2), (x, picture.y - 4), "lt")
        canvas.put(label(bonus, 38, theme.INK, room), (x, picture.bottom - 17), "lm")
    else:
        extras += [label(bonus, 46, theme.INK, room - 64 * len(extras))] if bonus else []
        canvas.put(row(extras), (x, y), "lm")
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
def film_frame(scene: Shown, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.FILM)
    width, height = size
    canvas.box(canvas.rect, theme.MOOD_COLOURS[scene.moods[0]], 10)
    still = sprites.still(scene.card.picture, scene.moods, (width, height - 42))
    canvas.put(still, (0, 0), "lt")
    canvas.box(Rect(0, height - 46, width, 46), theme.PAPER, 10)
    canvas.box(Rect(0, height - 46, width, 12), theme.PAPER)
    marks = [sprites.moods(scene.moods, 42), *(sprites.token(each, 42) for each in scene.tokens)]
    if len(scene.moods) == len(marks) == 1:
        marks.append(label(name(scene.moods[0]), 26, theme.INK, width - 46))
    canvas.put(shrunk(row(marks, 2), width - 2), (width / 2, height - 23))
    return canvas


@panel
def pattern_card(scene: Shown | None, size: tuple[int, int]) -> Canvas:
    """A Scene with nothing but its pattern to look at, for the close-up of the Set."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    canvas.box(Rect(-16, 0, width + 16, height), theme.PAPER if scene else theme.PANEL, 16)
    if scene and height > width:
        canvas.put(paragraph(scene.card.title, 60, theme.INK, (width - 24, 140)), (width / 2, 80))
        box = min(width, height - 160) - 24
        canvas.put(sprites.pattern(scene.card.dice, box, 150), (width / 2, (height + 150) / 2))
    elif scene:
        box = height - 16
        title = paragraph(scene.card.title, 46, theme.INK, (width - box - 36, box), align="left")
        canvas.put(title, (14, height / 2), "lm")
        canvas.put(sprites.pattern(scene.card.dice, box, 80), (width - 10 - box / 2, height / 2))
    return canvas
