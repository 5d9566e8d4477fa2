"""What a seat can tell about its moves before making them. It sees a view, so it cannot peek."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.effects.playable import shortfalls
from engine.errors import IllegalMove
from engine.events import Event, before_next_turn
from engine.game import Game
from engine.moves import Choose, Move, Pitch, Shoot
from engine.playing import begin_move
from engine.rules.scoring import Ending, endings, genre_gap
from engine.view import View

_SAMPLES = 24  # imagined games, when luck has a say
_MAX_POSITIONS = 120  # followed in each, through the questions that a move leads to
_LUCK = ("gamble", "idea")
_LUCK_AT_THE_END = (*_LUCK, "editing", "script")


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
        game, events, final, is_open = self._game, tuple[Event, ...](), False, True
        for move in moves:
            if not is_open:
                raise IllegalMove("What comes next depends on how that turns out.")
            if check:
                game.play(self._seat, move)
            run = begin_move(game.state, self._seat, move)
            stopped = run.settle(stop_at_reveal=True)
            game, events = Game(run.state), (*events, *run.events)
            decision = run.state.decision
            unseen = bool(decision and decision.private and self._view.seat is None)
            final = final or stopped or is_final(game, self._seat, move, run.events)
            is_open = not (stopped or unseen) and game.deciders == (self._seat,)
        return Preview(game, events, final)

    def ends_undo(self, moves: Iterable[Move]) -> bool:
        return self.preview(moves, check=False).final

    def warning(self, move: Move) -> str | None:
        """Why a legal move deserves a second thought, if it does."""
        view = self._view
        is_last_scene = isinstance(move, Shoot) and view.editing.count(None) == 1
        if isinstance(move, Shoot) and is_last_scene:
            gap = genre_gap(view, view.storyboard[move.slot])
            if gap.size:
                return f"This is the last Scene, and with it the film {gap.text()}. That loses."
        losses, certain = self._losses(move)
        if not losses:
            return self._last_scene_warning(move) if is_last_scene else self._waste_warning(move)
        if isinstance(move, Choose) and all(self._losses(other)[1] for other in view.moves):
            return None  # the game is lost whatever the answer
        outcome = losses[0].outcome
        assert outcome
        if outcome.wrapped:
            result = f"{outcome.verdict}, Quality {losses[0].state.quality}"
            return f"This {'ends' if certain else 'may end'} the game in a loss: {result}."
        odds = "will" if certain else "may"
        return f"This {odds} shut down production: {outcome.verdict.lower()}."

    def _waste_warning(self, move: Move) -> str | None:
        """An Idea that gives something up for a gain which will not come."""
        view = self._view
        for event in self._game.play_unchecked(self._seat, move).events:
            for idea in event.cards if event.kind == "idea" else ():
                effects = view.content.ideas[idea].effects
                is_known = not event.reveals or move == Choose(idea)
                if is_known and effects[0].is_cost and (reasons := shortfalls(view, effects)):
                    return f"{reasons[0]} {view.title_of(idea)} still takes its cost."
        return None

    def _last_scene_warning(self, shot: Move) -> str | None:
        if not (ending := flop(self._game.play_unchecked(self._seat, shot).game)):
            return None
        return (
            "This is the last Scene, and the film is heading for a loss: "
            f"{ending.outcome.verdict}, Quality {ending.quality}. "
            "Only the rest of this turn could change that."
        )

    def _losses(self, move: Move) -> tuple[list[Game], bool]:
        """The imagined games in which the move loses, and whether that is all of them."""
        trials = [self._follow(self._game, move)]
        lost, events = trials[0]
        luck = _LUCK if self._view.editing.count(None) > 1 else _LUCK_AT_THE_END
        if any(
            event.reveals and (event.kind in luck or (lost and event.kind != "end"))
            for event in events
        ):
            others = (Game.imagine(self._view, seed) for seed in range(1, _SAMPLES))
            trials += [self._follow(game, move) for game in others]
        certain = all(lost for lost, _ in trials)
        # The harm that some new Problem might do is not the move's doing.
        return [
            lost
            for lost, events in trials
            if lost and (certain or not any(e.kind == "problem" and e.reveals for e in events))
        ], certain

    def _follow(self, start: Game, move: Move) -> tuple[Game | None, list[Event]]:
        """A loss in this turn that no answer escapes, if there is one, and what was seen."""
        todo, lost, seen = [(start, self._seat, move)], None, list[Event]()
        for _ in range(_MAX_POSITIONS):
            if not todo:
                break
            before, seat, move = todo.pop()
            game, events = before.play_unchecked(seat, move)
            seen += before_next_turn(events)
            decision = game.state.decision
            if game.state.turn != self._view.turn or (game.outcome and game.outcome.won):
                return None, seen
            if game.outcome:
                lost = lost or game
            elif decision and not game.state.meeting:
                seat = decision.seats[0]
                todo += [(game, seat, answer) for answer in reversed(game.legal_moves(seat))]
            else:
                return None, seen
        return lost, seen


def settled(game: Game) -> Game:
    """The game once each question on the way has had its first answer."""
    while game.state.decision and not game.outcome:
        seat = game.deciders[0]
        game = game.play_unchecked(seat, game.legal_moves(seat)[0]).game
    return game


def flop(after: Game) -> Ending | None:
    """How a film that has just had its last Scene shot would lose, were it scored as it stands."""
    state = settled(after).state
    if state.outcome or None in state.editing:
        return None
    best = endings(state)[0]
    return None if best.outcome.won else best


def is_final(after: Game, seat: int, move: Move, events: Iterable[Event]) -> bool:
    """Whether a move is past taking back: it showed something, or it involves another player."""
    return (
        isinstance(move, Pitch)
        or seat != after.state.active
        or after.deciders != (seat,)
        or any(event.reveals or event.kind == "meeting" for event in events)
    )
