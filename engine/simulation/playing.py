"""Playing one game from its set-up to its ending."""

from typing import NamedTuple

from engine.content import Content
from engine.crew import Aim
from engine.events import Event
from engine.game import Game
from engine.moves import Move
from engine.simulation.policies import PolicyName, policy_of
from engine.state import Setup

# A pack can hand back more Schedule than its turns use. Such a game is left unfinished.
MAX_TURNS = 200
_MAX_MOVES = 5000  # and so is one whose actions pay for one another without end


class Record(NamedTuple):
    game: Game  # as it ended
    moves: tuple[tuple[int, Move], ...]  # each with its seat
    events: tuple[Event, ...]
    start: Game


def play_game(
    content: Content,
    setup: Setup,
    seed: int | str,
    policy: PolicyName = "random",
    aim: Aim = "auto",
) -> Record:
    """The same arguments give the same game. Every move is checked against the rules."""
    choose = policy_of(policy, aim, f"{seed}/policy")
    start, opening = Game.start(content, setup, seed)
    game, events, moves = start, list(opening), list[tuple[int, Move]]()
    while not game.outcome and game.state.turn <= MAX_TURNS and len(moves) < _MAX_MOVES:
        seat = game.deciders[0]
        for move in choose(game, seat):
            game, happened = game.play(seat, move)
            moves.append((seat, move))
            events += happened
    return Record(game, tuple(moves), tuple(events), start)
