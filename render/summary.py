"""Facts that the board shows, whether as a picture or in words."""

from typing import NamedTuple

from engine.content.scenes import Scene
from engine.rules import grid, scoring, spaces
from engine.rules.shooting import Shifts, slot_obstacle, slot_shifts
from engine.terms import SET_SPACES, Face, Genre, name
from engine.view import View
from engine.vocabulary.instant import Gain, Resolve
from engine.vocabulary.needs import Need

_EFFECT_WORDS = {
    "arrange": "Build", "re_edit": "Re-edit", "redraw": "New Idea", "reroll_dice": "Re-roll",
    "resolve": "Resolve", "tokens": "Genre", "turn_dice": "Turn a die",
}  # fmt: skip


class GenreGoal(NamedTuple):
    genre: Genre
    have: int
    need: int  # none when the genre is banned

    @property
    def met(self) -> bool:
        return self.have >= self.need if self.need else not self.have


def genre_goals(view: View) -> tuple[GenreGoal, ...]:
    if (card := scoring.middle(view)) is None:
        return ()
    have = scoring.tokens_on(view.editing)
    needs = card.requires | dict.fromkeys(card.bans, 0)
    return tuple(GenreGoal(genre, have[genre], need) for genre, need in needs.items())


def script_so_far(view: View) -> tuple[int, ...]:
    """The points from each half of the Script, in the best cut of the film so far."""
    if view.outcome and view.outcome.points:
        return view.outcome.points
    return scoring.endings(view)[0].outcome.points


def is_blocked(view: View, slot: int) -> bool:
    could_shoot = view.storyboard[slot] and None in view.editing
    return slot in view.laws.blocked_slots or bool(could_shoot and slot_obstacle(view, slot))


class Bonus(NamedTuple):
    """What a Scene brings: gains and losses, and a word for each other effect."""

    shifts: Shifts = ()
    words: tuple[str, ...] = ()


def bonus_of(view: View, card: Scene) -> Bonus:
    if "no_scene_bonus" in view.laws.switches:
        return Bonus()
    shifts: Shifts = (("quality", card.quality),) if card.quality else ()
    words = []
    for effect in card.bonus:
        if isinstance(effect, Gain) and not effect.per:
            shifts += effect.amounts
        else:
            words.append(_EFFECT_WORDS.get(effect.do, "Special"))
    return Bonus(_not_stopped(view, shifts), tuple(words))


def slot_terms(view: View, slot: int) -> Shifts:
    return _not_stopped(view, slot_shifts(view, slot))


def _not_stopped(view: View, shifts: Shifts) -> Shifts:
    return tuple((dial, size) for dial, size in shifts if size < 0 or dial not in view.laws.no_gain)


def void_spaces(view: View) -> tuple[str, ...]:
    """The kinds of Set space that a card in play has made no better than a plain one."""
    if "plain_spaces" in view.laws.switches:
        return SET_SPACES
    return ("quality",) if "quality" in view.laws.no_gain else ()


class Goal(NamedTuple):
    """A Company's term, and how the film stands."""

    counted: str
    have: int
    bound: str
    met: bool


def goals(view: View) -> list[Goal]:
    found = []
    for goal, have in zip(view.laws.goals, scoring.goal_counts(view), strict=True):
        is_under = goal.at_most is None or have < goal.at_least
        bound = str(goal.at_least) if is_under else f"≤{goal.at_most}"
        terms = (goal.mood or goal.face or goal.genre, goal.of.replace("_", " "))
        found.append(Goal(" ".join(map(name, filter(None, terms))), have, bound, goal.allows(have)))
    return found


def waiting_spaces(view: View) -> list[str]:
    """The action spaces with dice waiting on them, apart from those of the Problem queue."""
    spots = dict.fromkeys(die.spot for die in view.dice if die.status != "used")
    return [
        spot
        for spot in spots
        if not grid.on_set(spot) and spaces.action_at(view, spot).group != "resolve"
    ]


class QueueSlot(NamedTuple):
    problem: str | None
    need: Need
    waiting: tuple[Face, ...] = ()


def queue(view: View) -> list[QueueSlot]:
    slots = [QueueSlot(problem, Need(0, "no action")) for problem in view.problems]
    for space, action in view.content.actions.items():
        match action.effects[0]:
            case Resolve(which=which) if action.group == "resolve" and which in spaces.QUEUE_SLOTS:
                index = spaces.QUEUE_SLOTS.index(which)
                need, waiting = spaces.need_of(view, action), spaces.dice_on(view, space)
                slots[index] = QueueSlot(view.problems[index], need, waiting)
    return slots
