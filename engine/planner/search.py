"""Every run of actions that could bring a shot nearer, judged by their effects."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from engine.content import Content
from engine.content.cards import Action
from engine.planner.recalls import Ledger, ledger
from engine.planner.routes import Route, Task, advance, answer, spends, take
from engine.planner.work import MOVE, THOUGHT, Work
from engine.rules.grid import on_set
from engine.rules.shooting import room_for_problems, shapes, shot_rules
from engine.rules.spaces import QUEUE_SLOTS, action_spaces, subject_of
from engine.state import Table
from engine.terms import DICE
from engine.vocabulary import continuous as rule
from engine.vocabulary.base import Word
from engine.vocabulary.compound import Choose, If, Lasting, Trigger, walk
from engine.vocabulary.dice import RecoverDice, ReopenActions, TurnDice, UnlockDice
from engine.vocabulary.instant import (
    BorrowAction,
    DiscardTodo,
    DrawProblem,
    Gain,
    Lose,
    MoveProblems,
    Pay,
    PlayIdea,
    Resolve,
    Trade,
)
from engine.vocabulary.scenes import ChangeMood, DiscardScene, ReorderStoryboard
from engine.vocabulary.sets import Arrange, ChangeOffer, MarkFloor, RemovePiece, SpinPieces

_ROUTE_WORK = 2 * MOVE  # whoever asks for a route then tries it on every Scene
SHORT = 2  # actions. A longer route is followed only while it leaves the dice for a shot.

_RULES_OF_PLAY = frozenset({
    "scene_cost", "piece_cost", "piece_limit", "action_cost", "action_dice", "block_action",
    "block_slot", "block_mood", "block_set", "stand_in", "ban_face", "forbid", "tame_vfx",
    "no_rotation", "mirroring", "one_die_short", "one_wrong_face", "any_faces", "plain_spaces",
    "no_moving", "no_striking", "no_locking",
})  # fmt: skip
ALWAYS_WANTED = frozenset({"dice", "set", "rules", "one short", "spent dice", "borrow"})
# The most dice that each kind of help can add to those there are for a shot.
_DICE_GAINED = {"one short": 1, "borrow": 1, "spent dice": 2, "locked dice": 3, "shot dice": 4}


def _help_of(word: Word) -> str | None:
    match word:
        case TurnDice() | ReopenActions():
            return "dice"
        case RecoverDice(reroll=False):
            return "spent dice" if word.source == "actions" else "shot dice"
        case UnlockDice(reroll=False):
            return "locked dice"
        case rule.Switch(rule="one_die_short"):
            return "one short"
        case Arrange() | MarkFloor() | SpinPieces() | ChangeOffer(how="pick"):
            return "set"
        case RemovePiece():
            return "room"
        case Gain(budget=budget) | Trade(budget=budget) if budget:
            return "money"
        case ReorderStoryboard() | DiscardScene(which="chosen" | "middle" | "bottom"):
            return "slots"
        case ChangeMood(where="storyboard"):
            return "slots"
        case Resolve():
            return f"resolve {word.which}"
        case PlayIdea(source="todo" | "todo_1" | "todo_2"):
            return "todo"
        case BorrowAction():
            return "borrow"
    return "rules" if getattr(word, "rule", "") in _RULES_OF_PLAY else None


@lru_cache(maxsize=2048)
def helps_of_card(content: Content, card: str) -> frozenset[str]:
    return frozenset(filter(None, map(_help_of, walk(content.cards[card].words()))))


def helps_of(table: Table, action: Action) -> frozenset[str]:
    helps = helps_of_card(table.content, action.id)
    if "todo" in helps:
        subject = subject_of(table, action)
        for idea in filter(None, [subject] if subject else table.todo):
            helps |= helps_of_card(table.content, idea)
    return helps


def _wanted(table: Table, thorough: bool) -> frozenset[str]:
    """The kinds of help that could matter here."""
    laws, content = table.laws, table.content
    wanted = set(ALWAYS_WANTED)
    dearest = max(slot.cost for slot in content.board.storyboard)
    extras = [each.amount for each in laws.scene_costs] + list(laws.action_costs.values())
    short = table.budget <= dearest + 2 + laws.piece_cost + sum(each for each in extras if each > 0)
    if short and thorough:
        wanted |= {"money", "slots"}
    if laws.blocked_slots or laws.blocked_moods:
        wanted.add("slots")
    for die in table.dice:
        if die.status == "locked":
            wanted.add("locked dice")
        elif die.status == "used" and on_set(die.spot):
            wanted.add("shot dice")
    if "no_striking" in laws.switches:
        wanted.add("room")
    any_will_do = thorough and (short or not room_for_problems(table))
    for slot, card in zip(QUEUE_SLOTS, table.problems, strict=True):
        if card and (any_will_do or "rules" in helps_of_card(content, card)):
            wanted |= {f"resolve {slot}", "resolve chosen", "resolve all"}
    return frozenset(wanted)


def _is_left_out(task: Task) -> bool:
    """Whether a task is up to chance or to another player, or has no bearing on a shot."""
    return task not in _CHORES if isinstance(task, str) else not is_followed(task)


_CHORES = ("problem_bonus", "discard_idea", "refill_storyboard")
_FOLLOWED = (
    Choose, If, Lasting, Trigger, Gain, Lose, Pay, Trade, DrawProblem,
    MoveProblems, DiscardTodo, DiscardScene,
)  # fmt: skip


def is_followed(task: Task) -> bool:
    """Whether a route answers this task's questions itself."""
    if isinstance(task, str):
        return task == "problem_bonus"
    if isinstance(task, DiscardScene):
        return task.which != "all"
    return isinstance(task, _FOLLOWED) or bool(_help_of(task))


def finished(route: Route, work: Work) -> Iterator[Route]:
    """The route with its agenda worked off, for every answer to every question on the way."""
    for each in advance(route, _is_left_out, work):
        if each.state.outcome:
            continue
        if each.state.decision is None:
            yield each
        else:
            for option in work.within(each.state.decision.options):
                yield from finished(answer(each, option.key), work)


def _fewest_dice(table: Table) -> int:
    """The fewest unused dice that could complete any Scene."""
    switches = shot_rules(table.laws).switches
    patterns = [table.content.scenes[take.scene].dice for take in table.storyboard if take]
    size = min((len(shape) for each in patterns for shape in shapes(each, switches)), default=DICE)
    return size - sum(die.status != "used" and on_set(die.spot) for die in table.dice)


def _position(route: Route) -> object:
    state = route.state
    return (
        route.tools, frozenset(state.used), state.budget, state.schedule, state.quality,
        state.problems, state.todo, frozenset(state.lasting), state.storyboard, state.tiles,
        state.offer, len(state.pool),
    )  # fmt: skip


def _reveals(helps: frozenset[str], action: Action) -> tuple[bool, bool]:
    return any(effect.do == "draw_problem" for effect in action.effects), "set" in helps


def _onward(route: Route, deep: bool, thorough: bool, work: Work) -> Iterator[Route]:
    """The route with one more action. Those that reveal least come first."""
    state, wanted = route.state, _wanted(route.state, thorough)
    helpful = [
        (space, action, helps)
        for space, action in action_spaces(state).items()
        if space not in state.used and (helps := helps_of(state, action) & wanted)
    ]
    helpful.sort(key=lambda each: _reveals(each[2], each[1]))
    spare = len(state.pool) - _fewest_dice(state)
    spare += sum(_DICE_GAINED.get(kind, 0) for _, _, helps in helpful for kind in helps)
    work.spend(MOVE)
    for space, action, helps in work.within(helpful):
        for spend in spends(state, space, action):
            # Dice that leave too few for a shot are spent only on getting the Set ready.
            prepares = "set" in helps or not (route.legs or helps & {"money", "slots"})
            if spend.size > spare and not (prepares and not deep):
                continue
            if paid := take(route, space, action, spend):
                work.spend(MOVE)
                with work.share(4):
                    ends = list(finished(paid, work))
                yield from ends


def _may_recall(table: Table) -> bool:
    unused = (action for space, action in action_spaces(table).items() if space not in table.used)
    return any("spent dice" in helps_of(table, action) for action in unused)


class Reach(NamedTuple):
    """The routes that go on from a first, shortest first, as far as they have been searched.

    Only a thorough search takes actions that merely find money, or room in the Problem queue.
    """

    routes: list[Route]
    longest: list[Route]
    length: int
    seen: dict[object, Ledger]
    thorough: bool
    work_left: int

    @classmethod
    def begin(cls, first: Route, thorough: bool = True, limit: int = THOUGHT) -> "Reach":
        work = Work(limit)
        with work.share(2):
            routes = list(finished(first, work)) if first.state.agenda else [first]
        return cls(routes, routes, 0, {}, thorough, work.left)

    def further(self, most: int | None = None) -> "Reach":
        """With one more action, and up to `most` routes in all."""
        seen, work = dict(self.seen), Work(self.work_left)
        room = None if most is None else max(0, most - len(self.routes))
        longer = [] if work.is_spent else list(islice(self._new_routes(seen, work), room))
        return Reach(self.routes + longer, longer, self.length + 1, seen, self.thorough, work.left)

    def _new_routes(self, seen: dict[object, Ledger], work: Work) -> Iterator[Route]:
        for shorter in work.within(self.longest):
            recalls = _may_recall(shorter.state)
            for route in work.within(_onward(shorter, self.length >= SHORT, self.thorough, work)):
                # Dice that may yet come back must be told apart.
                apart = recalls and _may_recall(route.state)
                reached = ledger(route.history) if apart else {(): route.pools}
                work.spend(_ROUTE_WORK + len(reached))
                known = seen.get(position := _position(route), {})
                if any(pools & ~known.get(spent, 0) for spent, pools in reached.items()):
                    seen[position] = known | {s: known.get(s, 0) | p for s, p in reached.items()}
                    yield route
