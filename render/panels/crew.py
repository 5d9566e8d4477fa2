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
from render.summary import waiting_spaces


@panel
def tray(role: str, turn: int, pool: tuple[Face, ...], size: tuple[int, int]) -> Canvas:
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(canvas.rect, theme.PANEL, 16)
    count = canvas.put(label(f"TURN {turn}", 32, theme.MUTED), (size[0] - 16, 27), "rm")
    canvas.put(label(role, 40, theme.GOLD, count.x - 30), (16, 27), "lm")
    side = size[1] - 62
    for index, place in enumerate(Rect(14, 52, size[0] - 28, side).columns(DICE, 8)):
        if index < len(pool):
            canvas.put(sprites.die(pool[index], side), place.centre)
        else:
            canvas.disc(place.centre, 8, theme.WELL)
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
    """A saved Idea, Equipment, an action with dice waiting on it, or a Blocked action."""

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
    if not items:
        items.append(Item("", "TO DO", theme.PIN, "Nothing yet", theme.PANEL))
    for kit in view.equipment:
        action = view.content.equipment[kit]
        caption = f"USE: {sprites.need_text(spaces.need_of(view, action)).upper()}"
        waiting = spaces.dice_on(view, kit)
        items.append(Item(kit, caption, action.icon, action.title, theme.STEEL, waiting))
    for spot in waiting_spaces(view):
        if spot not in (*on_todo.values(), *view.equipment):
            other, waiting = spaces.action_at(view, spot), spaces.dice_on(view, spot)
            items.append(Item(spot, "LOCKED IN", other.icon, other.title, theme.PAPER, waiting))
    for group in view.laws.blocked_actions:
        title = ACTION_GROUP_NAMES[group]
        items.append(Item("", "BLOCKED", theme.BLOCKED, title[0].upper() + title[1:], theme.BLUSH))
    return items


@panel
def shelf_item(item: Item, size: tuple[int, int]) -> Canvas:
    """The less room there is, the less it says: first the icon shrinks, then the title goes."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    canvas.box(canvas.rect, item.colour, 14)
    ink = theme.MUTED if item.colour == theme.PANEL else theme.INK
    dice = row([sprites.die(face, 52 if width > 280 else 42) for face in item.waiting], 0)
    if width < 150:
        canvas.put(label(item.caption, 26, ink, width - 8), (width / 2, 18))
        canvas.put(
            shrunk(row([emoji(item.icon, 46), dice], 2), width - 8), (width / 2, height - 30)
        )
    elif width < 300:
        right = canvas.put(dice, (width - 5, 4), "rt").x
        heading = item.icon + ("" if item.waiting and right < 150 else " " + item.caption)
        canvas.put(label(heading, 29, ink, right - 12), (10, 24), "lm")
        canvas.put(label(item.title, 36, ink, width - 16), (10, height - 24), "lm")
    else:
        right = canvas.put(dice, (width - 10, height / 2), "rm").x - 6
        canvas.put(emoji(item.icon, 58), (40, height / 2))
        canvas.put(label(item.caption, 27, ink, right - 78), (78, 22), "lm")
        title = paragraph(item.title, 38, ink, (right - 78, 54), align="left")
        canvas.put(title, (78, height - 30), "lm")
    return canvas
