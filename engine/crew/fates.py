"""Whether a game outlives the turn, found by playing the turn's end in the engine."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from engine.effects.run import Run
from engine.events import EventKind
from engine.game import Game
from engine.moves import EndTurn, Move, Place, Strike
from engine.planner.work import MOVE, Work
from engine.playing import begin_move
from engine.rules import grid
from engine.state import Meeting, State, Step
from engine.vocabulary.base import Count
from engine.vocabulary.compound import Moment, walk
from engine.vocabulary.instant import HoldMeeting

Kinds = frozenset[EventKind]

_SAMPLES = 12  # of a turn's end that is up to chance
_BETWEEN_TURNS = ("clear_dice", "advance", "begin_turn", "roll", "wrap_film", "score")


class Fate(IntEnum):
    LOST = 0
    HOPE = 1  # lost in the imagined game, but luck has a say
    LIKELY = 2  # not lost in the imagined game, but luck has a say
    SAFE = 3  # the next turn begins
    WON = 4


def luck_in(revealed: Kinds, state: State) -> Kinds:
    """The kinds that could decide this turn. The Script and the cut count only at the end."""
    kinds = revealed & {"dice", "gamble", "idea", "equipment", "meeting", "editing", "script"}
    return kinds - {"editing", "script"} if None in state.editing else kinds


def with_luck(fate: Fate, luck: Kinds) -> Fate:
    """A meeting is never played out, so it can only add hope."""
    if luck - {"meeting"}:
        fate = min(fate, Fate.LIKELY)
    return max(fate, Fate.HOPE) if luck else fate


def is_meeting(task: object) -> bool:
    return isinstance(task, HoldMeeting)


def played(state: State, moves: Iterable[Move]) -> tuple[State, Kinds]:
    """The position after the moves, with meetings left out, and the kinds of luck on the way."""
    revealed: Kinds = frozenset()
    for move in moves:
        state, more = _settled(begin_move(state, Game(state).deciders[0], move))
        revealed |= more
    return state, revealed


def pitched(state: State, *ideas: str) -> tuple[State, Kinds]:
    """A meeting that waits for pitches, as it would go on with only these."""
    state = state.copy()
    state.meeting, state.pitches = Meeting((), (), ideas), ()
    state.agenda = state.agenda[[step.task for step in state.agenda].index("play_pitch") :]
    return _settled(Run(state, state.active))


def _settled(run: Run) -> tuple[State, Kinds]:
    def halts(step: Step) -> bool:
        return is_meeting(step.task)

    revealed: set[EventKind] = set()
    while run.settle(stop_before=halts):
        run.state.agenda = run.state.agenda[1:]
        revealed.add("meeting")
    return run.state, frozenset(revealed | {event.kind for event in run.events if event.reveals})


def is_turn_over(state: State, turn: int) -> bool:
    """Whether nothing is left of this turn but questions."""
    is_ending = any(step.task in _BETWEEN_TURNS for step in state.agenda)
    return bool(state.outcome) or state.turn != turn or is_ending


def fate_after(state: State, moves: tuple[Move, ...], work: Work) -> Fate:
    """Of moves that leave only questions before the next turn, each given its best answer."""
    fate, luck = _sample(state, moves, work)
    if not luck - {"meeting"}:
        return with_luck(fate, luck)
    fates = {fate}
    for sample in work.within(range(1, _SAMPLES)):
        other = state.copy()
        other.seed = f"{state.seed}/{sample}"
        fates.add(_sample(other, moves, work)[0])
        if len(fates) > 1:
            return Fate.LIKELY
    return fate


def _sample(state: State, moves: tuple[Move, ...], work: Work) -> tuple[Fate, Kinds]:
    work.spend(2 * MOVE * len(moves))
    state, revealed = played(state, moves)
    luck = luck_in(revealed, state)
    work.spend(len(state.decision.options) if state.decision else 0)
    if state.outcome:
        return Fate.WON if state.outcome.won else Fate.LOST, luck
    if not state.decision:
        return Fate.SAFE, luck
    for move in work.within((game := Game(state)).legal_moves(game.deciders[0])):
        fate, more = _sample(state, (move,), work)
        luck |= more
        if fate > Fate.LOST:
            return fate, luck
    return Fate.LOST, luck


def ways_to_end(state: State) -> Iterator[tuple[Move, ...]]:
    """End turn, by itself and after the free moves that change what a card is about to count."""
    yield (EndTurn(),)
    if minds_dice(state) and (parking := tuple(_parking(state))):
        yield (*parking, EndTurn())
    if minds_pieces(state) and "no_striking" not in state.laws.switches:
        strikes: list[Move] = [Strike(tile.piece, 0) for tile in grid.loose_tiles(state)]
        for count in range(len(strikes)):
            yield (*strikes[: count + 1], EndTurn())


def minds_dice(state: State) -> bool:
    return "unused_dice" in _counted(state)


def minds_pieces(state: State) -> bool:
    return "pieces" in _counted(state)


def _counted(state: State) -> set[str]:
    """What cards will count between this turn and the next, or at the game's end."""
    moments: tuple[Moment, ...] = ("turn_end", "game_end", "roll")
    triggers = [each for moment in moments for _, each in state.laws.triggers.get(moment, ())]
    words = (getattr(word, "per", word) for word in (*walk(triggers), *state.laws.goals))
    return {word.of for word in words if isinstance(word, Count)}


def _parking(state: State) -> Iterator[Move]:
    while places := [m for m in Game(state).legal_moves(state.active) if type(m) is Place]:
        yield places[-1]
        state = played(state, places[-1:])[0]
