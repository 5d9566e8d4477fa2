"""The top of the board: the title, the Script, the dials and the Quality track."""

from typing import Literal, NamedTuple

from PIL.Image import Image

from engine.content.scripts import ScoreForm, ScriptHalf
from engine.terms import ICONS, Resource, name
from render import sprites, theme
from render.paint.canvas import Canvas, Rect, row, shrunk
from render.paint.lettering import emoji, label
from render.palette import panel, passing_panel
from render.summary import GenreGoal

LOW = 3  # a dial at or under this is a warning

# The numbers are the Script half's moods.
_FORMS: dict[ScoreForm, tuple[str | int, ...]] = {
    "each": ("each", 0),
    "each_or": ("each", 0, "or", 1),
    "every_two": ("per two", 0),
    "each_and": ("per", 0, "&", 1),
    "last_two": (0, "in 4 or 5"),
    "in_a_row": (0, 0, "in a row"),
    "between": (0, "in 2–4"),
    "adjacent": (0, "next to", 1),
}
_DIAL_COLOURS = {"budget": theme.GREEN, "schedule": theme.GOLD, "quality": theme.PINK}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


@passing_panel
def title(parts: tuple[str, ...], size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.NIGHT)
    colours = (theme.PAPER, *[theme.PINK] * (len(parts) - 2), theme.GOLD)
    words = [
        label(part.upper(), 62, colour, style="ExtraBold")
        for part, colour in zip(parts, colours, strict=True)
    ]
    canvas.put(shrunk(row(words, 14), size[0] - 4), (2, size[1] / 2), "lm")
    return canvas


def script_rule(half: ScriptHalf, size: int, colour: str, weight: int = 1) -> Image:
    parts = [
        sprites.mood(half.moods[part], round(size * 1.3))
        if isinstance(part, int)
        else label(part, size, colour)
        for part in (signed(half.points * weight), *_FORMS[half.form])
    ]
    return row(parts, size // 6)


@panel
def script_half(half: ScriptHalf, weight: int, score: int, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(canvas.rect, theme.PANEL, 14)
    total = Rect(size[0] - 66, 5, 61, size[1] - 10)
    colour = theme.GREEN if score > 0 else theme.BLUSH if score else theme.WELL
    canvas.box(total, colour, 10)
    canvas.put(label(signed(score), 40, theme.INK if score else theme.PAPER, 56), total.centre)
    rule = script_rule(half, 37, theme.PAPER, weight)
    if size[0] > 340:
        rule = row([emoji(theme.SCRIPT, 36), rule], 10)
    canvas.put(shrunk(rule, total.x - 18), (12, size[1] / 2), "lm")
    return canvas


@panel
def genre_goals(goals: tuple[GenreGoal, ...], size: tuple[int, int]) -> Canvas:
    """Each required genre as a count, and each banned one struck through."""
    canvas = Canvas(size, theme.NIGHT)
    met = all(goal.met for goal in goals)
    canvas.box(canvas.rect, theme.PANEL, 14, theme.GREEN if met else theme.PINK)
    parts = []
    for goal in goals:
        text = f"{goal.have}/{goal.need}" if goal.need else f"{goal.have}!" if goal.have else "no"
        count = label(text, 37, theme.GREEN if goal.met else theme.PAPER)
        parts.append(row([sprites.token(goal.genre, 48, banned=not goal.need), count], 4))
    canvas.put(shrunk(row(parts, 12), size[0] - 16), canvas.rect.centre)
    return canvas


@panel
def dial(resource: Resource, value: int, change: int, size: tuple[int, int]) -> Canvas:
    """A change takes the place of the dial's name."""
    canvas = Canvas(size, theme.NIGHT)
    low = resource != "quality" and value <= LOW
    canvas.box(canvas.rect, theme.WINE if low else theme.PANEL, 16)
    heading = label(name(resource).upper(), 27, theme.PAPER if low else theme.MUTED)
    if change:
        heading = label(signed(change), 42, theme.FRESH, style="ExtraBold")
    canvas.put(row([emoji(ICONS[resource], 34), heading]), (size[0] / 2, 24))
    number = f"${value}" if resource == "budget" else str(value)
    colour = theme.WHITE if low else _DIAL_COLOURS[resource]
    canvas.put(label(number, 84, colour, style="ExtraBold"), (size[0] / 2, size[1] - 39))
    return canvas


class Step(NamedTuple):
    """A place on the Quality track."""

    number: int
    wins: bool
    sign: str  # shown in place of the number
    marker: Literal["quality", "scored", ""]  # scored: where the Script would take the Quality


@panel
def track_step(step: Step, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    bar, ground = Rect(0, 5, width, height - 10), theme.GREEN if step.wins else theme.PANEL
    if step.marker == "quality":
        canvas.box(canvas.rect, theme.PINK, 12, theme.WHITE, 4)
        icon, ink, tall = ICONS["quality"], theme.INK, 38
    elif step.marker == "scored":
        canvas.box(bar, ground, 9, theme.PINK, 4)
        icon, ink, tall = theme.SCRIPT, theme.INK if step.wins else theme.PINK, 32
    else:
        canvas.box(bar, ground, 9)
        icon, ink, tall = "", theme.INK if step.wins else theme.MUTED, 32
    text = f"{icon if width > 70 else ''}{step.number}" if icon else step.sign or str(step.number)
    canvas.put(label(text, tall, ink, width - (10 if icon else 4)), canvas.rect.centre)
    return canvas
