"""Pitches, answers to a card's question, and arranging the Set."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from engine.crew import projects, tolls
from engine.crew.errands import Round
from engine.crew.judging import Judge, owed, worth_trying
from engine.crew.reasons import what_it_brings
from engine.crew.turn import Advice
from engine.effects.playable import obstacle
from engine.foresight import is_final
from engine.game import Game
from engine.moves import Choose, Done, Move, Pitch
from engine.planner.playing import Played, Unplayable, play_out
from engine.planner.routes import Route, answer, is_put_off, start
from engine.planner.staging import ground_of
from engine.rules.shooting import shot_rules
from engine.state import State, Step
from engine.terms import Face
from engine.view import View
from engine.vocabulary.dice import RerollDice, TurnDice
from engine.vocabulary.instant import HoldMeeting, Redraw, SaveIdea

# A decision is weighed by what follows from it up to one of these.
_HORIZON = ("save_pitch", "close_meeting", "clear_dice", "advance", "begin_turn", "roll", "score")
_MOST_PLANNED = 4
_SPARE_DIE = 0.12  # in dollars


def decide(view: View, state: State, judge: Judge) -> Advice:
    assert state.decision
    if state.decision.kind == "pitch":
        return _pitch(view, state, judge)
    step = state.agenda[0]
    if step.task == "score":
        return Advice(view.moves[:1], "This is the best cut of the film.")
    whole, state = state, _up_to_horizon(state)
    if isinstance(step.task, HoldMeeting):
        # Hands are secret, so the pitchers take turns.
        return Advice((view.moves[view.turn % len(view.moves)],), "Any of them may have an Idea.")
    if isinstance(step.task, Redraw):
        worst = _best(judge, view.hand, lambda idea: -_appeal(state, judge, idea))
        return Advice((Choose(worst),), f"{state.title_of(worst)} is the least use to this film.")
    if isinstance(step.task, RerollDice):
        return _reroll(view, state, judge)
    if state.arranging or is_put_off(step.task):
        return _for_the_next_scene(view, whole, _projects(state, judge))
    return _best_answer(view, state, judge)


def _best(judge: Judge, keys: Iterable[str], worth: Callable[[str], float]) -> str:
    def shared(key: str) -> float:
        with judge.work.share(3):
            return worth(key)

    return max(judge.work.within(keys), key=shared)


def _up_to_horizon(state: State) -> State:
    first, *rest = state.agenda
    near = state.copy()
    near.agenda = (first, *takewhile(lambda step: step.task not in _HORIZON, rest))
    if any(step.task == "clear_dice" for step in rest):
        near.pool = ()
    return near


def _undecided(state: State) -> State:
    """The table as it lies, with nothing under way."""
    state = state.copy()
    state.decision, state.meeting, state.agenda = None, None, ()
    return state


def _gain_now(state: State, judge: Judge, idea: str) -> float:
    """What playing the Idea at once would gain, in dollars."""
    table = _undecided(state)
    effects = state.content.ideas[idea].effects
    if obstacle(table, effects):
        return -1.0
    root = start(state)._replace(state=table)
    before = judge.worth(root)
    dollar = max(0.004, judge.worth(root, 1) - before) if None in state.editing else 0.3
    table.agenda = tuple([Step(effect, state.active, idea) for effect in effects])
    return (max(judge.worth(end, owed(end)) for end in judge.tried(root)) - before) / dollar


def _appeal(state: State, judge: Judge, idea: str) -> float:
    """An Idea is pitched to be played, or else to be saved."""
    later = tolls.promise(state.content, idea, judge.signs[0])
    return max(_gain_now(state, judge, idea), 0.7 * later) + 0.1 * later


def _pitch(view: View, state: State, judge: Judge) -> Advice:
    idea = _best(judge, view.hand, lambda idea: _appeal(state, judge, idea))
    return Advice((Pitch(idea),), f"{state.title_of(idea)} would do the most for the film.")


def _best_answer(view: View, state: State, judge: Judge) -> Advice:
    assert state.decision
    root, keys, step = start(state), worth_trying(state), state.agenda[0]
    if (step.task == "save_pitch" and not step.answers) or isinstance(step.task, SaveIdea):
        best = _best(judge, keys, lambda key: _worth_saving(state, judge, key))
        return Advice((Choose(best),), "This keeps the most useful Ideas for later turns.")
    ends = []
    for key in judge.work.within(keys):
        with judge.work.share(3):
            ends.append(judge.tried(answer(root, key)))
    worths = _worths(state, judge, ends)
    index = worths.index(max(worths))
    others = [each[0] for at, each in enumerate(ends) if at != index]
    return Advice((Choose(keys[index]),), what_it_brings(state, ends[index][0], others))


def _worths(state: State, judge: Judge, ends: list[list[Route]]) -> list[float]:
    """The worth of each answer. The likeliest of those that bear on a shot get a turn planned."""
    # Of two answers that come to the same, the one that leads to fewer questions is better.
    glances = [[judge.worth(e, owed(e)) - 1e-6 * len(e.legs) for e in each] for each in ends]
    bearing = [
        (glance, index, end)
        for index, each in enumerate(ends)
        for end, glance in zip(each, glances[index], strict=True)
        if _bears_on_shots(state, end)
    ]
    if not (bearing and state.pool and None in state.editing):
        return [max(each) for each in glances]
    as_it_is = _undecided(state)
    root = start(state)._replace(state=as_it_is)
    # Planning the turn is worth as much after any answer that does not change it.
    planning = _planned_worth(judge, root) - judge.worth(root)
    worths = [max(judge.worth(end) for end in each) + planning for each in ends]
    for _, index, end in judge.work.within(sorted(bearing, key=lambda b: -b[0])[:_MOST_PLANNED]):
        worths[index] = max(worths[index], _planned_worth(judge, end))
    return worths


def _worth_saving(state: State, judge: Judge, idea: str) -> float:
    def worth(idea: str) -> float:
        later = tolls.promise(state.content, idea, judge.signs[0])
        return 0.6 * later + 0.4 * max(0, _gain_now(state, judge, idea))

    if idea in state.content.ideas:
        return worth(idea)
    return 0.1 if None in state.todo else 0.1 + min(map(worth, filter(None, state.todo)))


def _bears_on_shots(before: State, end: Route) -> bool:
    state = end.state
    ground = ground_of(state), shot_rules(state.laws), state.laws.needs, _scenes(state)
    was = ground_of(before), shot_rules(before.laws), before.laws.needs, _scenes(before)
    return bool(owed(end)) or any(end.tools) or ground != was


def _scenes(state: State) -> list[str | None]:
    return [take and take.scene for take in state.storyboard]


def _planned_worth(judge: Judge, end: Route) -> float:
    """The worth of the best turn that can be played from here."""
    if end.state.outcome:
        return judge.worth(end)
    end = end._replace(state=_undecided(end.state))
    die = judge.worth(end, _SPARE_DIE) - judge.worth(end)
    with judge.work.share(2):
        found = projects.candidates(judge, end, may_strike=not any(end.tools), depth=1)
        project = projects.best(found, [Round()], judge.work)
    if not project:
        return judge.worth(end, owed(end))
    spare = len(project.aim.route.state.pool) - len(project.aim.filled)
    return project.value + die * spare


def _projects(state: State, judge: Judge) -> Iterator[projects.Project]:
    found = projects.candidates(judge, start(state), may_strike=False)
    yield from projects.in_order(found, [Round()], judge.work)


def _for_the_next_scene(view: View, state: State, ranked: Iterable[projects.Project]) -> Advice:
    """Turn dice, mark the floor or arrange the Set, as the best turn from here would."""
    half_done = state.arranging and state.arranging.settled
    for project in () if half_done else ranked:
        with suppress(Unplayable):
            moves = tuple(_while_ours(view, play_out(state, project.aim)))
            goal = state.title_of(project.aim.scene) if project.aim.scene else "later Scenes"
            return Advice(moves, f"This works towards {goal}.")
    return Advice((Done() if Done() in view.moves else view.moves[0],), "That will do.")


def _while_ours(view: View, line: Iterable[Played]) -> Iterator[Move]:
    for move, _, after, events, _ in line:
        yield move
        if not after.decision or is_final(Game(after), view.deciders[0], move, events):
            return
        if not (after.arranging or isinstance(after.agenda[0].task, TurnDice)):
            return


def _reroll(view: View, state: State, judge: Judge) -> Advice:
    """Keep the dice that the next Scene can use, and VFX."""
    as_it_is = _undecided(state)
    spare = Counter[Face](face for face in state.pool if face != "vfx")
    if project := next(_projects(as_it_is, judge), None):
        with suppress(Unplayable):
            for played in play_out(start(as_it_is).state, project.aim):
                spare -= Counter(played.before.pool) - Counter(played.after.pool)

    def fit(move: Move) -> int:
        dice = Counter(face for face in str(move[0]).split("+") if face in state.pool)
        return sum(min(spare[face], dice[face]) for face in spare) * 2 - dice.total()

    if (best := max(view.moves, key=fit)) == Choose("none"):
        return Advice((best,), "These dice are worth keeping as they are.")
    return Advice((best,), "The crew's plan for this turn can do without those dice.")
