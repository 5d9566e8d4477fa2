"""The Set, and the pieces that could go on it."""

from typing import NamedTuple

from PIL.Image import Image

from engine.content.cards import SetPiece
from engine.rules import grid
from engine.state import Die
from engine.terms import Face
from engine.view import View
from render import sprites, theme
from render.paint.canvas import Canvas, Rect, faded
from render.paint.lettering import emoji, label, paragraph
from render.paint.memory import remembered
from render.palette import panel, passing_panel
from render.summary import void_spaces

_PAYING = ("discount", "quality", "problem", "wild")  # spaces that still matter under a die


class Floor(NamedTuple):
    """Where the squares are in a picture of the Set."""

    squares: int
    side: int  # of the whole panel, in pixels

    @property
    def margin(self) -> int:
        return self.side // 13

    @property
    def cell(self) -> int:
        return (self.side - self.margin - 8) // self.squares

    def rect(self, square: str, across: int = 1) -> Rect:
        x, y = grid.position(square)
        cell = self.cell
        return Rect(self.margin + x * cell, self.margin + y * cell, cell * across, cell * across)


class Dressing(NamedTuple):
    """All that is on the Set."""

    pieces: tuple[tuple[SetPiece, str, int], ...]
    blue: tuple[str, ...]
    void: tuple[str, ...]
    blocked: tuple[str, ...]
    dice: tuple[tuple[Die, str], ...]  # each with the kind of space under it


def dressing_of(view: View) -> Dressing:
    under = dict(grid.spaces(view))
    return Dressing(
        tuple((view.content.pieces[tile.piece], tile.corner, tile.turns) for tile in view.tiles),
        view.floor,
        void_spaces(view),
        view.laws.blocked_areas,
        tuple((die, under.get(die.spot, "")) for die in view.dice if grid.on_set(die.spot)),
    )


@remembered
def _bare(floor: Floor) -> Image:
    canvas = Canvas((floor.side, floor.side), theme.NIGHT)
    canvas.box(canvas.rect, theme.PANEL, 16)
    size, edge = round(floor.margin * 0.9), floor.margin / 2 + 1
    for square in grid.squares(floor.squares):
        rect = floor.rect(square)
        canvas.box(rect.inset(3), theme.WELL, floor.cell // 9)
        x, y = rect.centre
        if square[1] == "1":
            canvas.put(label(square[0], size, theme.PAPER), (x, edge))
        if square[0] == "A":
            canvas.put(label(square[1], size, theme.PAPER), (edge, y))
    return canvas.image


@remembered
def _barrier(cell: int) -> Image:
    shade = Canvas((cell, cell))
    shade.box(shade.rect.inset(2), theme.NIGHT, cell // 9)
    canvas = Canvas((cell, cell))
    canvas.put(faded(shade.image, 0.55), (0, 0), "lt")
    canvas.put(emoji(theme.BLOCKED, cell // 2), canvas.rect.centre)
    return canvas.image


@passing_panel
def dressed(
    floor: Floor, dressing: Dressing, missing: tuple[tuple[str, Face | None], ...] = ()
) -> Canvas:
    canvas = Canvas((floor.side, floor.side), theme.NIGHT)
    canvas.put(_bare(floor), (0, 0), "lt")
    cell = floor.cell
    inner = cell - cell // 8
    for square in dressing.blue:
        canvas.put(sprites.space("blue", inner), floor.rect(square).centre)
    for card, corner, turns in dressing.pieces:
        canvas.put(sprites.piece(card, turns, cell, dressing.void), floor.rect(corner, 2).centre)
    for square in grid.squares(floor.squares):
        if grid.is_blocked(square, dressing.blocked):
            canvas.put(_barrier(cell), floor.rect(square).centre)
    for die, _ in dressing.dice:
        draw = sprites.used_die if die.status == "used" else sprites.die
        canvas.put(draw(die.face, inner + 4), floor.rect(die.spot).centre)
    for die, kind in dressing.dice:
        rect, mark = floor.rect(die.spot).inset(-4), round(cell * 0.4)
        if die.status == "locked":
            canvas.put(sprites.badge(theme.LOCK, mark, theme.GOLD), (rect.right, rect.y), "rt")
        if kind in _PAYING and kind not in dressing.void:
            canvas.put(sprites.space(kind, mark), (rect.right, rect.bottom), "rb")
    for square, face in missing:
        canvas.put(sprites.ghost_die(face, inner + 4), floor.rect(square).centre)
    return canvas


@panel
def spare_piece(
    card: SetPiece | None, caption: str, void: tuple[str, ...], size: tuple[int, int]
) -> Canvas:
    """A piece that is on offer or lifted, between a caption and its title."""
    canvas = Canvas(size, theme.NIGHT)
    width, height = size
    if card is None:
        canvas.box(canvas.rect, theme.NIGHT, 16, theme.WELL)
        return canvas
    canvas.box(canvas.rect, theme.PANEL, 16)
    canvas.put(label(caption, 29, theme.GOLD, width - 12), (width / 2, 22))
    cell = min(width - 12, height - 100) // 2
    below = canvas.put(sprites.piece(card, 0, cell, void), (width / 2, 42), "mt").bottom
    title = paragraph(card.title, 31 + width // 64, theme.PAPER, (width - 10, height - below))
    canvas.put(title, (width / 2, (below + height) / 2 - 1))
    return canvas
