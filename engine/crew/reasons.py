"""The one line of why that goes with the crew's advice."""

from collections.abc import Sequence

from engine.crew.errands import Errand, kinds_of
from engine.crew.fates import Fate
from engine.crew.projects import Project
from engine.planner.pools import Regain, Turn
from engine.planner.recalls import Recall
from engine.planner.routes import Route
from engine.rules.scoring import endings, genre_gap, yet_to_act
from engine.rules.spaces import action_at, subject_of
from engine.state import State
from engine.terms import amount, listed

NOTHING_MORE = "Nothing more is worth doing this turn."

# These turn up cards that the crew has only imagined, so it names a hope and not a result.
_HOPES = {
    "meeting": "A meeting may turn up an Idea that helps.",
    "rewrite": "Another Script card may suit this film better.",
    "discard_scene": "A new Scene may suit the film better than those on show.",
    "find_scene": "A Scene from the deck may suit the film better than those on show.",
    "reroll_dice": "A new roll may bring dice that the next Scene can use.",
    "redraw": "One of your Ideas does little for this film.",
}


def what_it_brings(before: State, end: Route, others: Sequence[Route] = ()) -> str:
    """The plainest gains of a route, as a sentence, less those that all the others bring too."""
    found = _gains(before, end)
    if others:
        found = [gain for gain in found if not all(gain in _gains(before, each) for each in others)]
    if not found:
        return "The crew rates it above the other choices."
    after = end.state
    is_imagined = after.draws != before.draws or {*after.script} - {*before.script, *before.shown}
    return f"{'With luck, it' if is_imagined else 'It'} {listed(found)}."


def _gains(before: State, end: Route) -> list[str]:
    after = end.state
    was, becomes = endings(before)[0].quality, endings(after)[0].quality
    gains = {
        "brings the film nearer its genre": genre_gap(after).size < genre_gap(before).size,
        "clears a Problem": after.problems.count(None) > before.problems.count(None),
        f"brings in {amount('budget', after.budget - before.budget)}": after.budget > before.budget,
        "buys time": after.schedule > before.schedule,
        "improves the Set": any(end.tools),
        "improves your dice": any(isinstance(leg, Turn | Regain | Recall) for leg in end.legs),
        "bends a rule your way": len(after.lasting) > len(before.lasting),
        f"takes Quality, with the Script, from {was} to {becomes}": becomes != was,
    }
    return [gain for gain, happens in gains.items() if happens]


def for_errand(state: State, errand: Errand, project: Project, could_shoot: bool) -> str:
    why, aim = _for_its_own_sake(state, errand), project.aim
    if aim.shoots:
        return f"{why} That still leaves the dice to shoot {state.title_of(aim.scene)}."
    return f"{why} That looks better than shooting now." if could_shoot else why


def _for_its_own_sake(state: State, errand: Errand) -> str:
    action = action_at(state, errand.space)
    subject = subject_of(state, action)
    if action.group == "resolve" and subject:
        return f"{state.title_of(subject)} will cost more to live with than to resolve."
    kinds = kinds_of(state.content, action.id)
    hopes = (hope for kind, hope in _HOPES.items() if kind in kinds)
    return next(hopes, None) or what_it_brings(state, errand.end)


def for_project(state: State, project: Project, could_shoot: bool) -> str:
    aim = project.aim
    if aim.shoots:
        return (
            f"{state.title_of(aim.scene)} can be shot this turn, and does the film the most good."
        )
    if not aim.scene:
        why = "This pays off on later turns." if aim.route.legs else NOTHING_MORE
    elif aim.route.legs or aim.filled:
        why = f"This gets the Set ready to shoot {state.title_of(aim.scene)} soon."
    else:
        why = f"The Set is ready for {state.title_of(aim.scene)}; the next roll may bring its dice."
    return f"{why} What can be shot now would do the film less good." if could_shoot else why


def for_escape(fate: Fate) -> str:
    if fate is Fate.WON:
        return "This is the way to finish the film as a winner this turn."
    if fate is Fate.SAFE:
        return "The game could be lost this turn, and this is a way to keep it going."
    return "The game could be lost this turn, and this gives it a chance."


def for_wrapping(state: State) -> str:
    if cards := yet_to_act(state):
        return f"The film is a winner as it stands, unless {listed(cards, 'or')} changes that."
    return "The film is a winner as it stands."
