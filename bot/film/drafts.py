"""Moves, and short runs of them, written small enough to ride in a control."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable
from zlib import crc32

from bot.film.model import Refusal
from engine import Move, View, notation
from engine.foresight import Foresight

_WIDTH = 5


def encode(moves: Iterable[Move]) -> str:
    return "".join(
        urlsafe_b64encode(crc32(notation(move).encode()).to_bytes(4))[:_WIDTH].decode()
        for move in moves
    )


def decode(view: View, draft: str) -> tuple[Move, ...]:
    """The legal moves that a draft stands for, each looked up where the last one leads."""
    moves: tuple[Move, ...] = ()
    legal = view.moves
    foresight = Foresight(view) if len(draft) > _WIDTH else None
    for start in range(0, len(draft), _WIDTH):
        if foresight and moves:
            legal = foresight.preview(moves, check=False).view.moves
        code = draft[start : start + _WIDTH]
        move = next((move for move in legal if encode([move]) == code), None)
        if move is None:
            raise Refusal("That move is not possible any more.")
        moves += (move,)
    return moves
