"""The computer's moves. Whatever a pack does to its judgement, it cannot hold up a game."""

import logging

from bot.film.model import Film
from engine import Game, Move
from engine.crew import advise

log = logging.getLogger(__name__)

LONGEST_TURN = 200  # moves; past this, the computer is going round in circles


def moves_for(film: Film, seat: int) -> tuple[Move, ...]:
    """One or more moves, each sure to be legal in its turn."""
    game = film.game
    if sum(entry.turn == film.turn for entry in film.log) < LONGEST_TURN:
        try:
            if moves := _while_legal(game, seat, advise(game.view(seat)).moves):
                return moves
            log.warning("The computer crew chose a move that is not legal")
        except Exception:
            log.exception("The computer crew could not choose a move")
    return game.legal_moves(seat)[-1:]  # this ends the turn, if nothing is being decided


def _while_legal(game: Game, seat: int, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """Advice is worked out on an imagined game, from which the real one may part."""
    for count, move in enumerate(moves):
        if move not in game.legal_moves(seat):
            return moves[:count]
        game = game.play_unchecked(seat, move).game
    return moves
