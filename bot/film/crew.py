"""The computer's moves. Whatever a pack does to its judgement, it cannot hold up a game."""

import logging

from bot.film.model import Film
from engine import Game, Move
from engine.crew import advise
from engine.planner.work import THOUGHT, Work

log = logging.getLogger(__name__)

LONGEST_TURN = 200  # moves; past this, the computer is going round in circles
PRESS_WORK = 3 * THOUGHT  # for all the decisions that one press sets off


def allowance() -> Work:
    """To be shared by every decision until a person is awaited again."""
    return Work(PRESS_WORK)


def moves_for(film: Film, seat: int, work: Work | None = None) -> tuple[Move, ...]:
    """One or more moves, each sure to be legal in its turn."""
    game, work = film.game, work or allowance()
    if sum(entry.turn == film.turn for entry in film.log) < LONGEST_TURN:
        try:
            with work.share(4):
                advice = advise(game.view(seat), work=work)
            if moves := _while_legal(game, seat, advice.moves):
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
