"""The rules of Roll Camera!: pure, synchronous and deterministic.

>>> from engine.packs import load_library
>>> game, _ = Game.start(load_library().content(), Setup(roles=("director", None)), seed=1)
>>> game.deciders
(0,)
>>> game, events = game.play(0, parse_move("end"))
>>> game.view().turn
2
"""

from engine.errors import BadSetup, IllegalMove, RuleError, UnreadableMove
from engine.events import Event
from engine.game import Game, Played
from engine.moves import Move, notation
from engine.parsing import parse_move
from engine.state import Setup
from engine.view import View

__all__ = [
    "BadSetup", "Event", "Game", "IllegalMove", "Move", "Played", "RuleError", "Setup",
    "UnreadableMove", "View", "notation", "parse_move",
]  # fmt: skip
