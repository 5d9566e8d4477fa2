"""The Problem deck and the queue."""

from engine.terms import ICONS, Face, Hint
from engine.vocabulary.needs import Need
from render import sprites, theme
from render.paint.canvas import Canvas, Rect
from render.paint.lettering import emoji, label, paragraph
from render.palette import panel

_SOCKET = 46


@panel
def deck(hint: Hint | None, resolved: int, for_bonus: int, size: tuple[int, int]) -> Canvas:
    """The back of the next card, over a pip for each Problem resolved toward the bonus."""
    canvas = Canvas(size, theme.NIGHT)
    canvas.box(canvas.rect, theme.PANEL, 16)
    canvas.put(label("NEXT", 32, theme.MUTED), (14, 36), "lm")
    if hint:
        canvas.put(sprites.badge(ICONS[hint], 60, theme.BLUSH), (size[0] - 12, 36), "rm")
    y = size[1] - 22
    for index, pip in enumerate(Rect(10, y, size[0] - 50, 0).columns(for_bonus, 2)):
        radius = min(10, pip.width // 2)
        if index < resolved:
            canvas.disc(pip.centre, radius, theme.GREEN)
        else:
            canvas.disc(pip.centre, radius, theme.PANEL, theme.MUTED, 2)
    canvas.put(emoji("🎁", 28), (size[0] - 23, y))
    return canvas


@panel
def slot(
    problem: tuple[str, str] | None,
    need: Need,
    waiting: tuple[Face, ...],
    size: tuple[int, int],
) -> Canvas:
    """A Problem's icon and title, beside a socket for each die that it takes to resolve."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    if problem:
        canvas.box(canvas.rect, theme.BLUSH, 16)
    else:
        canvas.box(canvas.rect, theme.NIGHT, 16, theme.WELL)
    ground, ink = (theme.BLUSH, theme.WINE) if problem else (theme.NIGHT, theme.MUTED)
    count = max(need.dice, len(waiting))
    across = max(2, count) * _SOCKET
    middle = width - 10 - across / 2
    for index in range(count):
        left = round(middle + (index - count / 2) * _SOCKET)
        socket = Rect(left, 10, _SOCKET, _SOCKET)
        if index < len(waiting):
            canvas.put(sprites.die(waiting[index], _SOCKET), socket.centre)
        else:
            canvas.box(socket.inset(3), ground, 8, ink if problem else theme.WELL)
            if need.matching:
                canvas.put(label("=", 36, ink), (socket.centre[0], socket.centre[1] - 2))
    canvas.put(label(sprites.need_text(need), 35, ink, across), (middle, height - 27))
    if problem:
        icon, title = problem
        canvas.put(emoji(icon, 64), (44, height / 2))
        room = width - 86 - across - 16, height
        canvas.put(paragraph(title, 42, theme.INK, room, align="left"), (86, height / 2), "lm")
    else:
        canvas.put(label("No Problem", 36, theme.DIM), (22, height / 2), "lm")
    return canvas
