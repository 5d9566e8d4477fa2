"""The front door: start a game, list a seat's moves, play one, and see what a seat sees."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import chain
from typing import NamedTuple

from pydantic import TypeAdapter

from engine.content import Content
from engine.dealing import open_game
from engine.errors import IllegalMove
from engine.events import Event
from engine.legal import deciders, legal_moves
from engine.moves import Move
from engine.playing import begin_move
from engine.refusals import why_not
from engine.rules.laws import laws_of
from engine.state import Outcome, Setup, State
from engine.view import View, imagined_state, view_of


class Played(NamedTuple):
    game: "Game"
    events: tuple[Event, ...]


class Game:
    """One position. It never changes: playing a move gives another."""

    __slots__ = ("_moves", "state")

    def __init__(self, state: State) -> None:
        self.state = state  # secret: give a view to anything that shows or chooses
        self._moves: dict[int, tuple[Move, ...]] = {}

    @classmethod
    def start(cls, content: Content, setup: Setup, seed: int | str) -> Played:
        run = open_game(content, setup, str(seed))
        return Played(cls(run.state), tuple(run.events))

    @classmethod
    def imagine(cls, view: View, seed: int | str = 0) -> "Game":
        """A game that looks the same from this seat, with every secret dealt afresh."""
        return cls(imagined_state(view, str(seed)))

    @property
    def deciders(self) -> tuple[int, ...]:
        return deciders(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self._moves:
            self._moves[seat] = tuple(legal_moves(self.state, seat))
        return self._moves[seat]

    def play(self, seat: int, move: Move) -> Played:
        if move not in self.legal_moves(seat):
            raise IllegalMove(self._refusal(seat, move))
        return self.play_unchecked(seat, move)

    def play_unchecked(self, seat: int, move: Move) -> Played:
        """For searches, whose moves are already known to be legal."""
        run = begin_move(self.state, seat, move)
        run.settle()
        return Played(Game(run.state), tuple(run.events))

    def view(self, seat: int | None = None) -> View:
        state = self.state
        if seat is not None:
            moves = self.legal_moves(seat)
        elif state.outcome or (state.decision and state.decision.private):
            moves = ()
        else:
            moves = self.legal_moves(self.deciders[0])
        return view_of(state, seat, moves)

    def save(self) -> str:
        """The position as JSON. The content is saved separately, since many games share it."""
        return _adapter().dump_json(self.state).decode()

    @classmethod
    def load(cls, content: Content, saved: str) -> "Game":
        """Raises `ValueError`, `LookupError` or `TypeError` if the save is damaged."""
        state = _adapter().validate_python({**json.loads(saved), "content": content, "laws": None})
        _check_references(state)
        setup = state.setup
        state.laws = laws_of(content, setup.company, setup.level, state.problems, state.lasting)
        return cls(state)

    def _refusal(self, seat: int, move: Move) -> str:
        state = self.state
        if state.outcome:
            return "The game is over."
        if seat not in self.deciders:
            return "The game is waiting for someone else."
        return why_not(state, move)


def _check_references(state: State) -> None:
    """A save can have the right shape, and yet name a card or a seat that is not there."""
    content = state.content
    scenes = [take.scene for take in (*state.storyboard, *state.editing) if take]
    pieces = [tile.piece for tile in state.tiles]
    named: list[tuple[Mapping[str, object], Iterable[str | None]]] = [
        (content.roles, state.roles),
        (content.scenes, chain(scenes, state.scene_deck)),
        (content.pieces, chain(pieces, state.offer, *state.piece_stacks)),
        (content.problems, chain(state.problems, state.resolved, state.problem_deck)),
        (content.ideas, chain(state.todo, state.idea_deck, state.idea_discard, *state.hands)),
        (content.equipment, chain(state.equipment, state.spent_equipment, state.equipment_deck)),
        (content.cards, chain(state.script, state.shown, *state.script_stacks)),
    ]
    if not all(kind.keys() >= set(filter(None, cards)) for kind, cards in named):
        raise ValueError("the save names a card that the game does not have")
    seats = range(state.players)
    if len(state.hands) != len(seats) or not {state.active, *deciders(state)} <= set(seats):
        raise ValueError("the save names a seat that the game does not have")


@cache
def _adapter() -> TypeAdapter[State]:
    return TypeAdapter(State)
