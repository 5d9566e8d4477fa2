"""Advice rests on estimates. This checks it in the engine, so that it never throws a game away."""

from contextlib import suppress

from engine.crew import fates, reasons
from engine.crew.escapes import Line, Search, line_from
from engine.crew.fates import Fate
from engine.crew.judging import Judge
from engine.crew.turn import Advice
from engine.moves import Move, Pitch
from engine.planner.playing import Unplayable
from engine.planner.work import Work
from engine.state import State
from engine.view import View


def safeguarded(view: View, state: State, judge: Judge, advice: Advice) -> Advice:
    """The advice, unless the game would be lost after it and something else would do better."""
    enough = Fate.LIKELY if None in _after(state, advice.moves).origin.editing else Fate.WON
    advised = _fate(state, advice.moves, enough, judge.work)
    if advised >= enough:
        return advice
    if type(advice.moves[0]) is Pitch:
        return _better_pitch(view, state, judge, advised) or advice
    best, better = (advised, 0, 0.0), advice
    for escape in Search(state, judge.work).escapes([line_from(state)]):
        fate, line = escape.fate, escape.line
        if best[0] >= Fate.SAFE and line.length > -best[1]:
            break
        # Putting off a likely win is safe only for this turn, so it takes a sure win to beat one.
        is_better = fate > advised and (advised < Fate.LIKELY or fate is Fate.WON)
        if is_better and (rank := (fate, -line.length, judge.worth(line.route))) > best:
            with suppress(Unplayable):
                better, best = Advice(escape.moves(), reasons.for_escape(fate)), rank
    return better


def _after(state: State, moves: tuple[Move, ...]) -> Line:
    """Nothing is known of the other pitches, so a pitch is judged as if it were the only one."""
    if type(pitch := moves[0]) is Pitch:
        return line_from(*fates.pitched(state, pitch.idea))
    return line_from(*fates.played(state, moves))


def _fate(state: State, moves: tuple[Move, ...], enough: Fate, work: Work) -> Fate:
    """The best that can still come of the turn after these moves, or `enough`."""
    line, best = _after(state, moves), Fate.LOST
    with work.share(2):
        if fates.is_turn_over(line.origin, state.turn) and type(moves[0]) is not Pitch:
            return fates.fate_after(state, moves, work)
        for escape in Search(state, work).escapes([line]):
            if (best := max(best, escape.fate)) >= enough:
                break
    return best


def _better_pitch(view: View, state: State, judge: Judge, to_beat: Fate) -> Advice | None:
    better = None
    for move in judge.work.within(view.moves):
        if (fate := _fate(state, (move,), Fate.SAFE, judge.work)) > to_beat:
            to_beat, better = fate, Advice((move,), reasons.for_escape(fate))
    return better
