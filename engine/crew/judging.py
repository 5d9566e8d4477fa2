"""Weighing a position at a glance, and trying a card or an action to see what it leads to."""

from typing import Literal

from engine.crew.outlook import HIGH, LOST, LOW, WON, Outlook, Prospect
from engine.crew.pace import ARRANGED, BLOCKED_WAIT, Pace, cold_wait
from engine.planner.pools import Drop, Regain, Turn
from engine.planner.recalls import Recall
from engine.planner.routes import Job, Luck, Route, Task, advance, answer
from engine.planner.work import MOVE, Work
from engine.rules.scoring import middle
from engine.rules.shooting import fits_of, slot_obstacle
from engine.state import State
from engine.vocabulary.instant import HoldMeeting, Redraw
from engine.vocabulary.scenes import DiscardScene, Tokens

Aim = Literal["high", "low", "auto"]

_WORTH_FOLLOWING = 1.0  # how far behind the other a way of winning may be
_MOST_QUESTIONS = 8


def _is_priced(task: Task) -> bool:
    """What comes of a meeting or a fresh card is too wide to sample, so it is priced instead."""
    return isinstance(task, HoldMeeting | Redraw)


class Judge:
    """Knows which Scenes are really in view, and how soon each could be shot."""

    def __init__(self, state: State, aim: Aim, work: Work | None = None) -> None:
        self.work = work or Work()
        self.paces = {
            take.scene: Pace(cold_wait(state, take.scene) - ARRANGED * bool(fits_of(state, slot)))
            for slot, take in enumerate(state.storyboard)
            if take
        }
        for scene in (*state.shown, *(take.scene for take in state.film)):
            if scene in state.content.scenes:
                self.paces[scene] = Pace(cold_wait(state, scene))
        switches = state.laws.switches
        if "low_only" in switches or "high_only" in switches:
            aim = "low" if "low_only" in switches else "high"
        self.signs: tuple[int, ...] = (LOW,) if aim == "low" else (HIGH,)
        if aim == "auto":
            values = {sign: self._best(Outlook(state, sign, self.paces)) for sign in (HIGH, LOW)}
            ranked = sorted(values, key=lambda sign: -values[sign])
            self.signs = tuple(
                s for s in ranked if values[s] > values[ranked[0]] - _WORTH_FOLLOWING
            )

    def worth(self, route: Route, edge: float = 0) -> float:
        state = route.state
        if state.outcome:
            return WON if state.outcome.won else LOST
        self.work.spend(MOVE * len(self.signs))
        built = route.tools.builds + route.tools.marks // 2
        return max(
            [self._best(Outlook(state, sign, self.paces, built, edge)) for sign in self.signs]
        )

    def _best(self, outlook: Outlook) -> float:
        table = outlook.table
        if not outlook.left:
            return Prospect(outlook, None).value(0)
        values, unseen = [], 0
        for slot, take in enumerate(table.storyboard):
            if take and take.scene not in self.paces:
                unseen += 1
            elif take:
                wait, perks = self.paces[take.scene]
                wait += BLOCKED_WAIT * bool(slot_obstacle(table, slot))
                values.append(Prospect(outlook, slot).value(wait, perks))
        if unseen or not values:
            values.append(Prospect(outlook, None).value(outlook.road.turns + 0.6 - 0.2 * unseen))
        values.sort()
        # The runner-up may be the Scene after next.
        return values[-1] + (0.04 * max(-2, values[-2] - values[-1]) if len(values) > 1 else 0)

    def tried(self, route: Route, questions: int = _MOST_QUESTIONS) -> list[Route]:
        """Where the route's agenda leads, taking the best answer to each question in its turn."""
        return [self._answered(each, questions) for each in advance(route, _is_priced, self.work)]

    def _answered(self, route: Route, questions: int) -> Route:
        decision = route.state.decision
        if decision is None or route.state.outcome or not questions or self.work.is_spent:
            return route
        best, best_worth = route, LOST - 1
        for option in self.work.within(worth_trying(route.state)):
            for each in advance(answer(route, option), _is_priced, self.work):
                if each.state.decision and _nothing_happened(route.state, each.state):
                    each = self._answered(each, questions - 1)
                if (worth := self.worth(each, owed(each))) > best_worth + 1e-9:
                    best, best_worth = each, worth
        return self._answered(best, questions - 1) if best is not route else route


def worth_trying(state: State) -> list[str]:
    """The answers that could differ in worth."""
    assert state.decision
    keys, task = [option.key for option in state.decision.options], state.agenda[0].task
    if isinstance(task, DiscardScene) and task.which == "all":
        return keys[:1]  # their order under the deck
    picks_genre = isinstance(task, Tokens) and task.how in ("add", "change")
    card = middle(state)
    if picks_genre and card and not state.laws.goals and keys[0] not in state.content.scenes:
        wanted = [key for key in keys if key.split(">")[-1] in card.requires]
        return wanted or [key for key in keys if key.split(">")[-1] not in card.bans][:2] or keys
    return keys


def _nothing_happened(before: State, after: State) -> bool:
    return (before.editing, before.storyboard) == (after.editing, after.storyboard)


def owed(route: Route) -> float:
    """A rough worth, in dollars, of what the route has put off doing to the dice and the Set."""
    edge, dice = 0.0, len(route.state.pool)
    for leg in route.legs:
        match leg:
            case Turn(most=most):
                edge += 0.5 * min(most, dice, 2)
            case Regain(back):
                edge += 0.35 * len(back)
            case Recall(count):
                edge += 0.35 * count
            case Drop():
                edge -= 0.3
            case Job(builds, moves):
                edge += 0.4 * (builds or moves)
            case Luck(count):
                edge += 0.1 * count
    return edge
