"""What moves come to once every card in play has had its say, and what is left to chance."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from engine.effects.run import Run, forbidding
from engine.events import Event, net_shifts
from engine.legal import legal_moves
from engine.moves import Act, Choose, Move, Shoot
from engine.planner.routes import imagined
from engine.playing import begin_move
from engine.rules.scoring import Ending, endings, middle, tokens_on
from engine.rules.spaces import action_at, subject_of
from engine.state import State, Step
from engine.terms import Genre, Resource
from engine.view import View
from engine.vocabulary.compound import Gamble, Trigger
from engine.vocabulary.instant import DrawProblem, Gain, HoldMeeting, Lose, PlayIdea, SaveIdea
from engine.vocabulary.scenes import Tokens

Doubt = Literal["problem", "roll", "idea", "choice"]

_UNSEEN_IDEAS = ("deck", "discard", "hand")
_UNSEEN_CHORES = ("begin_turn", "roll", "any_genre", "score")
_MOST_PASSES = 40  # a step that is passed over may be asked for again


@dataclass
class Forecast:
    """It reaches to the end of this turn at most. Whatever is in doubt is taken to do nothing."""

    shifts: Counter[Resource] = field(default_factory=Counter)
    triggered: dict[str, Counter[Resource]] = field(default_factory=dict)  # by card in play
    possible: list[str] = field(default_factory=list)  # cards that may act on a Scene not yet seen
    gambles: list[str] = field(default_factory=list)  # the cards that roll a spare die
    problems: int = 0  # drawn
    played: list[str] = field(default_factory=list)  # unasked, as the only ones that can be
    plays_idea: bool = False  # one that has not been seen
    banned: list[Genre] = field(default_factory=list)  # tokens that come nearer the film
    stopped: list[Event] = field(default_factory=list)  # by a ban, or by the top of a track
    doubts: list[Doubt] = field(default_factory=list)  # what may change the shifts
    as_printed: bool = True  # the text of the card that was chosen tells all of it
    wraps: bool = False  # the film is then scored
    ending: Ending | None = None  # unless a doubt or a hidden card bears on that


class Forecaster:
    def __init__(self, view: View) -> None:
        self._state = imagined(view)
        if view.hint is None:
            self._state.problem_deck = ()

    def forecast(self, moves: Iterable[Move]) -> Forecast:
        """The first move must be legal. A later one is passed over if doubt has taken its place."""
        walk, state = _Walk(self._state), self._state
        for index, move in enumerate(moves):
            seat = state.decision.seats[0] if state.decision else state.active
            if not index or move in legal_moves(state, seat):
                walk.chosen |= _cards_named(state, move)
                state = walk.follow(begin_move(state, seat, move))
            else:
                walk.doubt("choice")
        while state.decision and not state.outcome:
            state = walk.pass_question(state)
        return walk.result(state)


def _cards_named(state: State, move: Move) -> set[str]:
    match move:
        case Act(space):
            action = action_at(state, space)
            return {action.id, subject_of(state, action) or action.id}
        case Shoot(slot) if take := state.storyboard[slot]:
            return {take.scene}
    return {move.option} if isinstance(move, Choose) else set()


class _Walk:
    """Plays the agenda, and makes a note in place of each step whose result cannot be known."""

    def __init__(self, state: State) -> None:
        self._told = Forecast()
        self._events: list[Event] = []
        self._start, self._passes = state, 0
        self.chosen = {state.decision.source} if state.decision else set()  # their text is on show
        self._scenes = {take.scene for take in (*state.storyboard, *state.editing) if take}
        self._causes: set[str] = set()  # of each dial's move, draw and roll
        self._fired = {*state.problems, state.setup.company} - self.chosen

    def doubt(self, doubt: Doubt) -> None:
        if doubt not in self._told.doubts:
            self._told.doubts.append(doubt)

    def follow(self, run: Run) -> State:
        own_price = len(run.events)
        while run.settle(stop_before=partial(self._stops_at, run.state)):
            self._pass(run)
        self._causes |= {event.cause for event in run.events[own_price:] if event.shift}
        self._events += run.events
        return run.state

    def pass_question(self, state: State) -> State:
        run = Run(state.copy(), state.active)
        run.state.arranging = None
        self.doubt("choice")
        self._pass(run)
        return self.follow(run)

    def _stops_at(self, state: State, step: Step) -> bool:
        task = step.task
        if isinstance(task, Trigger):
            self._fired.add(step.source)
        elif isinstance(task, DrawProblem | Gamble | PlayIdea):
            self._causes.add(step.subject or step.source)  # a refill is on no chosen card
        elif isinstance(task, Gain | Lose) and task.per:
            self._told.as_printed = False
        if step.answers:
            return False
        if isinstance(task, str):
            return task in _UNSEEN_CHORES
        if isinstance(task, Tokens) and task.where != "editing":
            return any(take and take.scene not in self._scenes for take in state.storyboard)
        is_unseen = isinstance(task, PlayIdea) and task.source in _UNSEEN_IDEAS
        return is_unseen or isinstance(task, Gamble | HoldMeeting | SaveIdea)

    def _pass(self, run: Run) -> None:
        told, state = self._told, run.state
        self._passes += 1
        step, *rest = state.agenda
        state.agenda = tuple(rest) if self._passes < _MOST_PASSES else ()
        if rest and not state.agenda:
            self.doubt("choice")
        if isinstance(step.task, Tokens) and not state.decision:
            told.possible += {step.source} & self._fired
        elif step.source in self._fired:
            told.triggered.setdefault(step.source, Counter())
        match step.task:
            case Gamble(then=then, otherwise=otherwise):
                bans = (forbidding(state, effect) for effect in (*then, *otherwise))
                for ban in () if step.source in self._fired else filter(None, bans):
                    self._events.append(Event("stopped", ban.removesuffix("."), cause=step.source))
                told.gambles.append(step.source)
                self.doubt("roll")
            case PlayIdea():
                told.plays_idea = True
                self.doubt("idea")
            case HoldMeeting():
                self.doubt("idea")
                run.fire("meeting")
            case "roll":
                run.fire("roll")
            case "score":
                told.wraps = True

    def result(self, state: State) -> Forecast:
        told, events = self._told, self._events
        told.shifts = net_shifts(events)
        told.stopped = [event for event in events if event.kind == "stopped"]
        for event in events:
            if event.cause in self._fired and event.kind != "stopped":
                told.triggered.setdefault(event.cause, Counter()).update(net_shifts([event]))
        told.problems = sum(e.kind == "problem" and e.reveals and bool(e.cards) for e in events)
        if told.problems:
            self.doubt("problem")
        told.banned = _newly_banned(self._start, state, self._scenes)
        is_reshuffled = any(e.reveals and e.kind in ("script", "editing") for e in events)
        if told.wraps and not (told.doubts or is_reshuffled):
            told.ending = endings(state)[0]
        played = (event.cards for event in events if event.kind in ("idea", "action"))
        told.played = [card for cards in played for card in cards if card not in self.chosen]
        told.as_printed &= self._causes <= self.chosen and not told.played
        extras = (told.triggered, told.possible, told.stopped, told.banned, told.wraps)
        told.as_printed &= not any(extras)
        return told


def _newly_banned(before: State, after: State, known: set[str]) -> list[Genre]:
    """The banned genres that have more tokens in the film, or on the Scenes that were on show."""

    def counts(state: State) -> tuple[Counter[Genre], Counter[Genre]]:
        waiting = (take for take in state.storyboard if take and take.scene in known)
        return tokens_on(state.editing), tokens_on((*state.editing, *waiting))

    if (card := middle(before)) is None or not card.bans:
        return []
    rows = list(zip(counts(before), counts(after), strict=True))
    return [genre for genre in card.bans if any(old[genre] < new[genre] for old, new in rows)]
