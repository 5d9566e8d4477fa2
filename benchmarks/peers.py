"""python-chess with cairosvg, the best comparable pipeline."""

import random
from functools import partial
from statistics import median
from time import perf_counter

import cairosvg
import chess
import chess.svg

from benchmarks.timing import milliseconds


def _picture(board: chess.Board) -> bytes:
    return cairosvg.svg2png(chess.svg.board(board, size=1200).encode())


def picture_time(seed: int) -> float:
    """The median milliseconds for a 1200 px board, over the opening of a random game."""
    chance, board, samples = random.Random(seed), chess.Board(), []
    while len(samples) < 30 and not board.is_game_over():
        samples.append(milliseconds(partial(_picture, board)))
        board.push(chance.choice(list(board.legal_moves)))
    return median(samples)


def random_play(seed: int, seconds: float = 3) -> tuple[float, float]:
    """Moves a second, and the mean number of legal moves."""
    chance, moves, choices, start = random.Random(seed), 0, 0, perf_counter()
    while perf_counter() - start < seconds:
        board = chess.Board()
        while not board.is_game_over():
            legal = list(board.legal_moves)
            board.push(chance.choice(legal))
            moves, choices = moves + 1, choices + len(legal)
    return moves / (perf_counter() - start), choices / moves
