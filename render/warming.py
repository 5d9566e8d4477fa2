"""Drawing ahead, so that a card's first appearance is about as quick as its second."""

from collections.abc import Collection
from itertools import cycle

from engine import Game, Setup
from engine.content import Content
from engine.state import Take, Tile
from engine.terms import FACES
from render.board import board_parts
from render.closeup import set_png
from render.paint import fonts

_MOST_BOARDS = 100  # the sprites of a larger pack would only push each other out


def warm_up(content: Content) -> None:
    """Lay each card on a board. It takes a second or so: call it in the background."""
    fonts.load_fallbacks()
    view = Game.start(content, Setup(roles=(None,)), seed=0)[0].view().copy()
    set_png(view)
    view.pool = FACES
    kinds: tuple[Collection[str], ...] = (
        content.scenes, content.problems, content.pieces, content.roles, content.tops,
        content.bottoms,
    )  # fmt: skip
    boards = range(min(_MOST_BOARDS, max(map(len, kinds))))
    for count, cards in zip(boards, zip(*map(cycle, kinds), strict=False), strict=False):
        scene, problem, piece, role, top, bottom = cards
        take = Take(scene, tuple(each for each in content.scenes[scene].genres if each != "any"))
        view.storyboard, view.editing = (take, None, None), (take, *view.editing[1:])
        view.problems, view.roles = (problem,) * len(view.problems), (role,)
        view.offer, view.script = (piece, None), (top, *view.script[1:-1], bottom)
        view.tiles = (Tile(piece, "A1", count // len(content.pieces) % 4),)
        view.budget = view.schedule = view.turn = count % 20 + 1
        view.quality = count % (content.board.quality_max + 1)
        board_parts(view)
