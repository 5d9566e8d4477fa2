"""The Problem queue."""

from engine.effects.playable import room_obstacle, then_if_paid
from engine.effects.resources import shift
from engine.effects.run import Run, chore, handles
from engine.rules.spaces import QUEUE_SLOTS
from engine.state import Option, Table
from engine.terms import ICONS, PROBLEM_SLOTS, Resource, signed
from engine.tuples import put
from engine.vocabulary.instant import BuryProblem, DrawProblem, MoveProblems, Resolve


def _queue_full(table: Table, effect: DrawProblem) -> str | None:
    return room_obstacle(table, (effect,))


@handles(DrawProblem, unless=_queue_full)
def _draw_problem(run: Run, effect: DrawProblem) -> None:
    state = run.state
    if effect.count > 1:
        run.then(*[DrawProblem()] * effect.count)
        return
    if None not in state.problems:  # only a rule that keeps the queue full lets it come to this
        if run.step.subject == "refill":
            return
        _resolve_slot(run, PROBLEM_SLOTS - 1)
    _restock(run)
    if not state.problem_deck:
        return
    card = run.content.problems[state.problem_deck[0]]
    state.problem_deck = state.problem_deck[1:]
    gap = state.problems.index(None)
    run.note("problem", f"new Problem: {card.title}", card.id, reveals=True)
    then_if_paid(run, card.effects, source=card.id)
    run.fire("problem")  # before the laws change, so that it does not set itself off
    state.problems = (card.id, *state.problems[:gap], *state.problems[gap + 1 :])
    _restock(run)


def _restock(run: Run) -> None:
    state = run.state
    if state.resolved and not state.problem_deck:
        state.problem_deck, state.resolved = run.shuffled(state.resolved), ()


def _targets(table: Table, effect: Resolve) -> list[int]:
    if (which := effect.which) in QUEUE_SLOTS:
        slot = QUEUE_SLOTS.index(which)
        return [slot] if table.problems[slot] else []
    return [slot for slot, card in enumerate(table.problems) if card]


@handles(Resolve, unless=lambda t, e: None if _targets(t, e) else "There is no Problem there.")
def _resolve(run: Run, effect: Resolve) -> None:
    state = run.state
    slots = _targets(state, effect)
    if effect.which == "chosen":
        cards = [card for card in state.problems if card]
        slots = [state.problems.index(run.pick("Resolve which Problem?", cards, run.card_option))]
    for slot in reversed(slots):
        _resolve_slot(run, slot)
    if "full_queue" in state.laws.switches:
        run.then(*[DrawProblem()] * len(slots), subject="refill")


def _resolve_slot(run: Run, slot: int) -> None:
    state = run.state
    card = run.content.problems[state.problems[slot] or ""]
    state.problems = put(state.problems, slot, None)
    state.resolved += (card.id,)
    run.did("resolved", f"resolved {card.title}", card.id)
    state.toward_bonus = (state.toward_bonus + 1) % run.content.board.problems_per_bonus
    if state.toward_bonus == 0:
        run.then("problem_bonus", source="", seat=state.active)
    run.then(*(each for each in card.triggers if each.when == "resolved"), source=card.id)
    run.update_laws()
    run.fire("resolve")


@chore("problem_bonus")
def _problem_bonus(run: Run) -> None:
    board = run.content.board
    bonuses: list[tuple[Resource, int]] = [
        ("budget", board.bonus_budget),
        ("schedule", board.bonus_schedule),
    ]
    bonus = run.pick(
        f"That makes {board.problems_per_bonus} Problems resolved. Take which bonus?",
        [each for each in bonuses if each[0] not in run.state.laws.no_gain] or bonuses[:1],
        lambda bonus: Option(bonus[0], signed(*bonus), ICONS[bonus[0]]),
    )
    run.did("bonus", f"took the bonus for {board.problems_per_bonus} Problems")
    shift(run, *bonus)


def _slid(table: Table, effect: MoveProblems) -> tuple[str | None, ...]:
    return tuple(sorted(table.problems, key=bool, reverse=effect.to == "left"))


def _cannot_slide(table: Table, effect: MoveProblems) -> str | None:
    return f"No Problem can move {effect.to}." if _slid(table, effect) == table.problems else None


@handles(MoveProblems, unless=_cannot_slide)
def _move_problems(run: Run, effect: MoveProblems) -> None:
    run.state.problems = _slid(run.state, effect)
    run.note("problem", f"the Problems slide {effect.to}")


@handles(BuryProblem)
def _bury_problem(run: Run, _: BuryProblem) -> None:
    deck = run.state.problem_deck
    run.state.problem_deck = (*deck[1:], *deck[:1])
    run.did("problem", "buried the next Problem", reveals=True)
