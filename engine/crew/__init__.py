"""The computer crew. It sees only a seat's view, and judges cards by what they do."""

from engine.crew.decisions import decide
from engine.crew.judging import Aim, Judge
from engine.crew.outlook import LOW
from engine.crew.safeguard import safeguarded
from engine.crew.turn import Advice, take_turn
from engine.planner.routes import imagined
from engine.planner.work import Work
from engine.view import View

__all__ = ["Advice", "Aim", "advise", "is_going_low"]


def advise(view: View, aim: Aim = "auto", work: Work | None = None) -> Advice:
    """What the view's seat should do next, and why. The game must be waiting for that seat.

    `aim` is the way to win: "high" Quality, "low" for "So Bad It's Great!", or the likelier.
    Thinking is taken out of `work`, and ends with the best move so far once that is spent.
    """
    if view.seat not in view.deciders:
        raise ValueError("The game is not waiting for this seat.")
    if view.decision and len(view.moves) == 1:
        return Advice(view.moves, "It is the only choice.")
    state = imagined(view, seed=view.turn)
    judge = Judge(state, aim, work)
    with judge.work.share(2):
        advice = (decide if view.decision else take_turn)(view, state, judge)
    return safeguarded(view, state, judge, advice)


def is_going_low(view: View) -> bool:
    """Whether the crew takes "So Bad It's Great!" to be the better road from here."""
    return not view.outcome and Judge(imagined(view), "auto").signs[0] == LOW
