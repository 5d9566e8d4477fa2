"""Working through the agenda, one step at a time, until a player must decide something.

A handler is straight-line code. When it asks a question that has no answer yet, the step is
rolled back and the question becomes the pending decision. Once answered, the step runs again
from its start. So a decision in progress is only ever plain data, and can be saved.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from engine import chance
from engine.content import Content
from engine.events import Event, EventKind
from engine.rules.laws import laws_of
from engine.state import Chore, Decision, Die, Option, State, Step, Table
from engine.terms import MAX_PLAYERS, Face, Resource
from engine.vocabulary.base import Word
from engine.vocabulary.compound import Effect, Moment, Trigger

T = TypeVar("T")
W = TypeVar("W", bound=Word)
Obstacle = Callable[[Table, Any], str | None]

# Packs that loop are refused when they are read. This ends any chain that slips past that check.
MAX_STEPS = 400

# A move belongs to no card, and has no answers yet.
_OPENING_STEPS = tuple(Step("roll", seat) for seat in range(MAX_PLAYERS))

HANDLERS: dict[type[Word], Callable[["Run", Any], None]] = {}
OBSTACLES: dict[type[Word], Obstacle] = {}
BANS: dict[type[Word], Obstacle] = {}
CHORES: dict[Chore, Callable[["Run"], None]] = {}


def handles(
    word: type[W],
    unless: Callable[[Table, W], str | None] | None = None,
    ban: Callable[[Table, W], str | None] | None = None,
) -> Callable[[Callable[["Run", W], None]], Callable[["Run", W], None]]:
    """Register what a word does.

    `unless` says why it has nothing to act on, and `ban` which card in play stops it.
    """

    def register(handler: Callable[["Run", W], None]) -> Callable[["Run", W], None]:
        HANDLERS[word] = handler
        if unless:
            OBSTACLES[word] = unless
        if ban:
            BANS[word] = ban
        return handler

    return register


def chore(name: Chore) -> Callable[[Callable[["Run"], None]], Callable[["Run"], None]]:
    return lambda handler: CHORES.setdefault(name, handler)


def forbidding(table: Table, effect: Effect) -> str | None:
    if card := table.laws.forbidden.get(effect.do):
        return f"{card} forbids it."
    check = BANS.get(type(effect))
    return check(table, effect) if check else None


def _nothing_to_act_on(table: Table, effect: Effect) -> str | None:
    check = OBSTACLES.get(type(effect))
    return check(table, effect) if check else None


def effect_obstacle(table: Table, effect: Effect) -> str | None:
    return forbidding(table, effect) or _nothing_to_act_on(table, effect)


@lru_cache(maxsize=1024)
def _card_option(content: Content, card_id: str) -> Option:
    card = content.cards[card_id]
    return Option(card.id, card.title, card.icon, card.text)


class Pending(Exception):
    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class Run:
    """One move being carried out, on a state of its own."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.content = state.content
        self.events: list[Event] = []
        self.step = _OPENING_STEPS[seat]
        self.seat = seat
        self._asked = 0
        self._chooser: int | None = None
        self._queued: list[Step] = []
        self._lawmakers = (state.problems, state.lasting, "")
        self._summarised: tuple[object, object] = (None, None)

    def did(
        self, kind: EventKind, text: str, *cards: str, reveals: bool = False, private: bool = False
    ) -> None:
        """Record what the seat did."""
        cause = self.step.source
        self.events.append(
            Event(kind, text, self.seat, cards, reveals, private, None, cause, self._chooser)
        )

    def note(
        self,
        kind: EventKind,
        text: str,
        *cards: str,
        reveals: bool = False,
        shift: tuple[Resource, int] | None = None,
    ) -> None:
        """Record what followed."""
        cause = self.step.source
        self.events.append(
            Event(kind, text, None, cards, reveals, False, shift, cause, self._chooser)
        )

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        return chance.shuffled(items, self._next_seed())

    def rolled(self, count: int) -> tuple[Face, ...]:
        return chance.rolled(count, self._next_seed())

    def _next_seed(self) -> str:
        self.state.draws += 1
        return f"{self.state.seed}/{self.state.draws}"

    def pick(
        self, prompt: str, items: Sequence[T], option: Callable[[T], Option], private: bool = False
    ) -> T:
        """Have the seat choose. A question with one answer is not asked."""
        return items[0] if len(items) == 1 else self.ask(prompt, items, option, private)

    def ask(
        self, prompt: str, items: Sequence[T], option: Callable[[T], Option], private: bool = False
    ) -> T:
        """Ask even with one answer, for when the number of answers is itself a secret.

        Earlier answers are kept in the public agenda, so a private question must be the last.
        """
        for answer in self.step.answers[self._asked : self._asked + 1]:
            for item in items:
                if option(item).key == answer:
                    self._asked, self._chooser = self._asked + 1, self.seat
                    return item
        options, source = tuple(map(option, items)), self.step.source
        raise Pending(Decision("choice", (self.seat,), prompt, source, options, private))

    def card_option(self, card_id: str) -> Option:
        return _card_option(self.content, card_id)

    def then(
        self,
        *tasks: Effect | Trigger | Chore,
        source: str | None = None,
        seat: int | None = None,
        subject: str = "",
        dice: tuple[Die, ...] = (),
        effects: tuple[Effect, ...] = (),
    ) -> None:
        """Queue tasks to follow this step, ahead of the rest of the agenda."""
        source, chooser = (self.step.source, self._chooser) if source is None else (source, None)
        seat = self.seat if seat is None else seat
        for task in tasks:
            self._queued.append(Step(task, seat, source, subject, (), dice, effects, chooser))

    def fire(self, moment: Moment, subject: str = "") -> None:
        for source, trigger in self.state.laws.triggers.get(moment, ()):
            self.then(trigger, source=source, seat=self.state.active, subject=subject)

    def update_laws(self, acting: str = "") -> None:
        state = self.state
        self._lawmakers = (state.problems, state.lasting, acting)
        state.laws = laws_of(self.content, state.setup.company, state.setup.level, *self._lawmakers)

    def settle(
        self, stop_at_reveal: bool = False, stop_before: Callable[[Step], bool] | None = None
    ) -> bool:
        """Work through the agenda. Returns whether it stopped short, as it was asked to."""
        state = self.state
        state.decision = None
        self._close_step()
        steps = 0
        while state.agenda and not state.outcome:
            if stop_before and stop_before(state.agenda[0]):
                return True
            before, told = state.__dict__.copy(), len(self.events)
            self.step, state.agenda, self._asked = state.agenda[0], state.agenda[1:], 0
            self.seat, self._chooser = self.step.seat, self.step.chooser
            steps += 1
            try:
                self._perform(self.step.task, runaway=steps > MAX_STEPS)
            except Pending as pending:
                self._roll_back(before, told)
                # An answer to a question that was saved under older rules may no longer fit.
                step = self.step._replace(answers=self.step.answers[: self._asked])
                state.agenda, state.decision = (step, *state.agenda[1:]), pending.decision
                return False
            if stop_at_reveal and any(event.reveals for event in self.events[told:]):
                self._roll_back(before, told)
                return True
            self._close_step()
        state.agenda = ()
        return False

    def _perform(self, task: Effect | Trigger | Chore, runaway: bool) -> None:
        if isinstance(task, str):
            CHORES[task](self)
        elif not runaway and (isinstance(task, Trigger) or self._goes_ahead(task)):
            HANDLERS[type(task)](self, task)

    def _goes_ahead(self, effect: Effect) -> bool:
        """An effect with nothing to act on passes in silence. One that a card stops is told."""
        source = self.step.source
        if source in self.content.problems or source in self.content.companies:
            self.update_laws(acting=source)
        table = self.state.for_seat(self.seat)
        if _nothing_to_act_on(table, effect):
            return False
        if ban := forbidding(table, effect):
            self.note("stopped", ban.removesuffix("."))
        return not ban

    def _roll_back(self, before: dict[str, object], told: int) -> None:
        self.state.__dict__ = before
        del self.events[told:]
        self._queued.clear()

    def _close_step(self) -> None:
        state = self.state
        if self._queued:
            state.agenda = (*self._queued, *state.agenda)
            self._queued.clear()
        problems, lasting, acting = self._lawmakers
        if acting or problems is not state.problems or lasting is not state.lasting:
            self.update_laws()
        if self._summarised[0] is not state.problem_deck or self._summarised[1] is not state.hands:
            deck, _ = self._summarised = state.problem_deck, state.hands
            state.hint = self.content.problems[deck[0]].hint if deck else None
            state.hand_sizes = tuple(map(len, state.hands))
        state.discard_size = len(state.idea_discard)
