"""Actions worth taking for their own sake, with whatever dice the next Scene can spare."""

from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from engine.content import Content
from engine.content.cards import Action
from engine.crew import tolls
from engine.crew.film import genre_shortfall
from engine.crew.judging import Judge, owed
from engine.planner.pools import Pools, Spend, after
from engine.planner.routes import Luck, Route, spends, take
from engine.planner.search import ALWAYS_WANTED, helps_of
from engine.rules.spaces import action_spaces
from engine.state import State
from engine.vocabulary.compound import walk
from engine.vocabulary.scenes import Rewrite

_MEETING = 2.0  # what one is worth, in dollars
_MOST_ERRANDS = 5
_NOT_WORTH_A_PRESS = 0.004
_ROLLS_SAMPLED = 6


class Errand(NamedTuple):
    space: str
    spend: Spend
    gain: float
    informs: bool  # it shows cards or rolls dice, so the sooner the better
    end: Route  # where it is expected to lead


class Round(NamedTuple):
    """Errands run together."""

    errands: tuple[Errand, ...] = ()
    gain: float = 0
    dice: int = 0

    def left(self, pools: Pools) -> Pools:
        for errand in self.errands:
            pools = after(errand.spend, pools)
        return pools


def rounds(judge: Judge, root: Route, hand: tuple[str, ...]) -> list[Round]:
    """Each set of errands that the dice might pay for, best first and ending with none at all."""
    as_it_is, found = judge.worth(root), []
    for space, action in judge.work.within(action_spaces(root.state).items()):
        if not _is_worth_trying(root.state, action):
            continue
        for spend in spends(root.state, space, action):
            if paid := take(root, space, action, spend):
                with judge.work.share(4):
                    worth, end = _tried(judge, paid, action, hand)
                gain = worth - as_it_is
                if "rewrite" in kinds_of(root.state.content, action.id):
                    gain *= 0.65  # one imagined stack flatters: the real one may have been seen
                informs = any(each.do in _INFORMING for each in action.effects)
                found.append(Errand(space, spend, gain, informs, end))
    useful = sorted((e for e in found if e.gain > _NOT_WORTH_A_PRESS), key=lambda e: -e.gain)
    together = [
        Round(errands, _gain_of(errands), dice)
        for count in range(_MOST_ERRANDS)
        for errands in combinations(useful[:_MOST_ERRANDS], count)
        if (dice := sum(each.spend.size for each in errands)) <= len(root.state.pool)
        and len({each.space for each in errands}) == count
    ]
    return sorted(together, key=lambda each: -each.gain)


_INFORMING = ("meeting", "reroll_dice", "play_idea", "find_scene", "discard_scene", "rewrite")


def _is_worth_trying(state: State, action: Action) -> bool:
    kinds = kinds_of(state.content, action.id)
    if kinds <= {"turn_dice", "arrange", "mark_floor", "draw_problem"}:
        return False  # of use only on the way to a Scene
    if kinds == {"rewrite"}:
        rewrites = tolls.strikes_between_turns(state.laws, Rewrite)
        return all(getattr(each, "part", "") != "all" for each in rewrites)  # or it is soon undone
    if kinds <= {"tokens", "choose", "pay"} and "tokens" in kinds:
        takes = (None, *state.storyboard)
        return bool(state.laws.goals) or any(any(genre_shortfall(state, take)) for take in takes)
    return kinds != {"re_edit"} or len(state.film) > 1


@lru_cache(maxsize=512)
def kinds_of(content: Content, action: str) -> frozenset[str]:
    return frozenset(getattr(word, "do", "") for word in walk(content.cards[action].words()))


def _gain_of(errands: tuple[Errand, ...]) -> float:
    """Gains overlap, so each counts for less than the one before."""
    return sum(errand.gain * 0.85**rank for rank, errand in enumerate(errands))


def _tried(judge: Judge, paid: Route, action: Action, hand: tuple[str, ...]) -> tuple[float, Route]:
    """An action's worth, and the best that was seen to come of it."""
    state, kinds = paid.state, kinds_of(paid.state.content, action.id)
    edge, hope = 0.0, 0.0
    if "meeting" in kinds:
        edge, hope = _meeting_worth(state), 0.05
    elif "redraw" in kinds:
        worst = min(
            (tolls.promise(state.content, idea, judge.signs[0]) for idea in hand), default=9
        )
        edge = 0.1 * (0.6 - worst)
    # The planner has already weighed what a helpful action does for the dice and the Set.
    planned = bool(helps_of(state, action) & ALWAYS_WANTED)
    samples = []
    for sample in range(_ROLLS_SAMPLED if "gamble" in kinds else 1):
        state = state.copy()
        state.seed = f"{state.turn}/{sample}"
        ends = judge.tried(paid._replace(state=state))
        worths = ((judge.worth(end, edge + _owed(end, planned)), end) for end in ends)
        samples.append(max(worths, key=itemgetter(0)))
    worth = sum(each for each, _ in samples) / len(samples)
    return worth + hope * min(1, max(0, -worth)), max(samples, key=itemgetter(0))[1]


def _owed(route: Route, planned: bool) -> float:
    if planned:
        route = route._replace(legs=tuple(leg for leg in route.legs if type(leg) is Luck))
    return owed(route)


def _meeting_worth(state: State) -> float:
    switches = state.laws.switches
    saves = "no_saving" not in switches and None in state.todo
    plays = 1.6 if "two_plays" in switches else 1
    edge = _MEETING * (plays * (0.6 if "blind_pitches" in switches else 0.75) + 0.25 * saves)
    return edge + sum(
        tolls.toll_of(trigger.effects).worth(1)
        for _, trigger in state.laws.triggers.get("meeting", ())
    )
