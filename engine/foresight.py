"""What a seat can tell about its moves before making them. It sees a view, so it cannot peek."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.errors import IllegalMove
from engine.events import Event
from engine.game import Game
from engine.moves import EndTurn, Move, Pitch, Shoot
from engine.playing import begin_move
from engine.rules.scoring import endings, genre_gap
from engine.state import Outcome
from engine.view import View

_SAMPLES = 8


class Preview(NamedTuple):
    game: Game  # imagined
    events: tuple[Event, ...]
    final: bool  # it ends in a roll, a draw, a reveal or another player's decision

    @property
    def view(self) -> View:
        return self.game.view()


class Foresight:
    def __init__(self, view: View) -> None:
        self._view = view
        self._seat = view.deciders[0] if view.seat is None else view.seat
        self._game = Game.imagine(view)

    def preview(self, moves: Iterable[Move], check: bool = True) -> Preview:
        """Play the moves up to the moment that something hidden would come to light."""
        game, events, final = self._game, tuple[Event, ...](), False
        for move in moves:
            if final:
                raise IllegalMove("What comes next depends on how that turns out.")
            if check:
                game.play(self._seat, move)
            run = begin_move(game.state, self._seat, move)
            stopped = run.settle(stop_at_reveal=True)
            game, events = Game(run.state), (*events, *run.events)
            final = stopped or is_final(game, self._seat, move, run.events)
        return Preview(game, events, final)

    def warning(self, move: Move) -> str | None:
        """Why a legal move deserves a second thought, if it does."""
        view = self._view
        if isinstance(move, Shoot) and view.editing.count(None) == 1:
            gap = genre_gap(view, view.storyboard[move.slot])
            if gap.size:
                return f"This is the last Scene, and with it the film {gap.text()}. That loses."
        if isinstance(move, EndTurn) and None not in view.editing:
            best = endings(self.preview([move], check=False).game.state)[0]
            if not best.outcome.won:
                return (
                    f"This ends the game in a loss: {best.outcome.verdict}, Quality {best.quality}."
                )
        if min(view.budget, view.schedule) > 6 and not view.laws.triggers:
            return None
        losses = [loss for seed in range(_SAMPLES) if (loss := self._shutdown(move, seed))]
        if not losses:
            return None
        odds = "will" if len(losses) == _SAMPLES else "may"
        return f"This {odds} shut down production: {losses[0].verdict.lower()}."

    def _shutdown(self, move: Move, seed: int) -> Outcome | None:
        """How the move loses in one imagined game. A new Problem's harm is not its doing."""
        game, events = Game.imagine(self._view, seed).play_unchecked(self._seat, move)
        if game.outcome and not game.outcome.wrapped and game.state.turn == self._view.turn:
            return None if any(event.kind == "problem" for event in events) else game.outcome
        return None


def is_final(after: Game, seat: int, move: Move, events: Iterable[Event]) -> bool:
    """Whether a move is past taking back: it showed something, or it involves another player."""
    return (
        isinstance(move, Pitch)
        or seat != after.state.active
        or after.deciders != (seat,)
        or any(event.reveals or event.kind == "meeting" for event in events)
    )
