"""The foot of the board: the dice in hand, and a shelf for whatever else is on the table."""

from typing import NamedTuple

from engine.rules import spaces
from engine.state import Outcome
from engine.terms import ACTION_GROUP_NAMES, DICE, Face
from engine.view import View
from render import sprites, theme
from render.paint.canvas import Canvas, Rect, row, shrunk
from render.paint.lettering import emoji, label, paragraph
from render.palette import panel
from render.summary import goals, waiting_spaces

ROOMY = 4  # the shelf has room for this many things at their full size


@panel
def tray(icon: str, role: str, empty: bool, size: tuple[int, int]) -> Canvas:
    """The turn's number and the dice are laid on top."""
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(canvas.rect, theme.PANEL, 16)
    canvas.put(sprites.badge(icon, 44, theme.PAPER), (14, 27), "lm")
    canvas.put(label(role, 40, theme.GOLD, turn_place(size).x - 70), (66, 27), "lm")
    if empty:
        canvas.put(label("No dice left", 40, theme.DIM), (size[0] / 2, size[1] - 50))
    return canvas


def turn_place(size: tuple[int, int]) -> Rect:
    return Rect(size[0] - 136, 8, 120, 40)


def dice_places(size: tuple[int, int]) -> list[Rect]:
    return Rect(14, 52, size[0] - 28, size[1] - 60).columns(DICE, 8)


@panel
def turn_number(turn: int, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.PANEL)
    canvas.put(label(f"TURN {turn}", 32, theme.MUTED, size[0]), (size[0], size[1] / 2), "rm")
    return canvas


@panel
def unused_die(face: Face, size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.PANEL)
    canvas.put(sprites.die(face, min(size)), canvas.rect.centre)
    return canvas


@panel
def verdict(outcome: Outcome, size: tuple[int, int]) -> Canvas:
    """It takes the place of the dice when the game is over."""
    canvas = Canvas(size, theme.NIGHT)
    ground, ink = (theme.GOLD, theme.INK) if outcome.won else (theme.WINE, theme.PAPER)
    canvas.box(canvas.rect, ground, 16)
    heading = "THAT’S A WRAP" if outcome.wrapped else "PRODUCTION SHUT DOWN"
    canvas.put(label(heading, 36, ink), (size[0] / 2, 34))
    words = label(outcome.verdict.upper(), 70, ink, size[0] - 32, "ExtraBold")
    canvas.put(words, (size[0] / 2, size[1] - 54))
    return canvas


class Item(NamedTuple):
    """A saved Idea, Equipment, an action that is Blocked or has dice waiting, or a goal."""

    card: str
    caption: str
    icon: str
    title: str
    colour: str
    waiting: tuple[Face, ...] = ()


def shelf_items(view: View) -> list[Item]:
    items = []
    on_todo = {}
    for space, action in spaces.action_spaces(view).items():
        if action.group == "todo" and (idea := spaces.subject_of(view, action)):
            on_todo[idea] = space
    for idea in filter(None, view.todo):
        card = view.content.cards[idea]
        waiting = spaces.dice_on(view, on_todo.get(idea, ""))
        items.append(Item(idea, "TO DO", card.icon, card.title, theme.GOLD, waiting))
    for kit in view.equipment:
        action = view.content.equipment[kit]
        caption = sprites.need_text(spaces.need_of(view, action))
        waiting = spaces.dice_on(view, kit)
        items.append(Item(kit, caption, action.icon, action.title, theme.STEEL, waiting))
    for spot in waiting_spaces(view):
        if spot not in (*on_todo.values(), *view.equipment):
            other, waiting = spaces.action_at(view, spot), spaces.dice_on(view, spot)
            items.append(Item(spot, "LOCKED", other.icon, other.title, theme.PAPER, waiting))
    for group in view.laws.blocked_actions:
        title = ACTION_GROUP_NAMES[group]
        items.append(Item("", "BLOCKED", theme.BLOCKED, title[0].upper() + title[1:], theme.BLUSH))
    for goal in goals(view):
        colour = theme.GREEN if goal.met else theme.PINK
        items.append(Item("", f"{goal.have}/{goal.bound}", "🎯", goal.counted, colour))
    saved, vacant = sum(map(bool, view.todo)), Item("", "TO DO", theme.PIN, "Empty", theme.PANEL)
    items[saved:saved] = [vacant] * min(len(view.todo) - saved, ROOMY + 1 - len(items))
    return items


@panel
def shelf_item(item: Item, size: tuple[int, int]) -> Canvas:
    """Dice take the place of the caption. On a very full shelf there is no room for the title."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    canvas.box(canvas.rect, item.colour, 14)
    vacant = item.colour == theme.PANEL
    ink = theme.DIM if vacant else theme.INK
    column = width if width < 150 else 70 if width < 250 else 92
    caption = item.title if column == width and item.icon == theme.BLOCKED else item.caption
    below = label(caption, 27, ink, column - 6)
    if item.waiting:
        below = shrunk(row([sprites.die(face, 42) for face in item.waiting], 0), column - 4)
    side = 36 if item.waiting else 44
    canvas.put(emoji(item.icon, side), (column / 2 + 2, 5 + side / 2))
    canvas.put(below, (column / 2 + 2, height - 2 - below.height / 2))
    if column < width:
        title = paragraph(item.title, 38, ink, (width - column - 8, height), align="left")
        canvas.put(title, (column + 4, height / 2), "lm")
    return canvas
