"""A view of a game, as a picture or in words. Every function is safe to call from any thread."""

from render.board import board_png
from render.cards import cards_png
from render.closeup import set_png
from render.premiere.critics import critic_line
from render.premiere.poster import poster_png
from render.premiere.screening import screening_gif
from render.warming import warm_up
from render.words import alt_text, text_board

__all__ = [
    "alt_text", "board_png", "cards_png", "critic_line", "poster_png", "screening_gif",
    "set_png", "text_board", "warm_up",
]  # fmt: skip
