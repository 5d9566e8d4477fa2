"""Ways to play a seat in a simulated game."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

from engine.crew import Aim, advise
from engine.game import Game
from engine.moves import Move
from engine.simulation.novice import novice_moves

PolicyName = Literal["random", "novice", "crew"]
Policy = Callable[[Game, int], Sequence[Move]]


def policy_of(name: PolicyName, aim: Aim, seed: str) -> Policy:
    if name == "crew":
        return lambda game, seat: advise(game.view(seat), aim).moves
    if name == "novice":
        return lambda game, seat: novice_moves(game.view(seat), aim)
    # Python promises the same `random()` for a seed in every version, but not the same `choice()`.
    draw = Random(seed).random

    def any_move(game: Game, seat: int) -> Sequence[Move]:
        moves = game.legal_moves(seat)
        return (moves[int(draw() * len(moves))],)

    return any_move
