"""How good a position is: roughly, the logarithm of the chance of winning from it.

A win needs enough time, enough money, the right Quality and the right genres. Each is projected to
the end of the game, and its margin is weighed against how much could still happen.
"""

from functools import lru_cache
from math import exp, log1p, sqrt
from typing import NamedTuple

from engine.content import Content
from engine.crew import film as films
from engine.crew import tolls
from engine.crew.tolls import NOTHING, Toll
from engine.planner.routes import UNKNOWN_PROBLEM
from engine.planner.staging import NO_PERKS, Perks
from engine.rules.shooting import scene_cost
from engine.state import Table
from engine.tuples import put

HIGH, LOW = 1, -1
LOST = -40.0

_TURNS_A_SCENE = {HIGH: 1.62, LOW: 1.42}  # a bad film can be made of easy Scenes
_PROBLEM_LIFE = 3.0  # turns
_UNSEEN_PROBLEMS = (0.0, 0.55, 0.95, 1.2)  # what the queue's empty slots will bring
_PIECES_WANTED = 3
_SAVED, _EQUIPPED = 0.45, 0.6  # the share of a card's worth that it has while it waits
_LAST_TURN = -6.0  # for counting on a turn that will not come
_SLOPE = 0.02  # keeps a safe margin worth widening
_SAFE = 6.0  # a margin, in spreads


class Road(NamedTuple):
    """What the average Scene still to be shot takes and gives, for one way of winning."""

    turns: float
    price: float
    quality: float


@lru_cache(maxsize=64)
def road_of(content: Content, sign: int) -> Road:
    qualities = sorted(scene.quality for scene in content.scenes.values())
    slots = content.board.storyboard
    if sign == HIGH:
        price = sum(slot.cost for slot in slots) / len(slots) - 0.3
        return Road(_TURNS_A_SCENE[HIGH], price, sum(qualities) / len(qualities))
    worse = qualities[: len(qualities) * 2 // 3]
    quality = sum(worse) / len(worse) + 0.6 * min(slot.quality for slot in slots) - 0.25
    return Road(_TURNS_A_SCENE[LOW], min(slot.cost for slot in slots) + 0.2, quality)


def _odds(margin: float, spread: float) -> float:
    """The logarithm of the logistic curve, eased so that a lost cause still has a slope."""
    margin /= 0.1 + spread
    if margin > -3:
        return _SLOPE * min(margin, _SAFE) - log1p(exp(-margin))
    return -3 * _SLOPE - log1p(exp(3)) - 2 * log1p((-3 - margin) / 2)


class _Burden(NamedTuple):
    """The sum of the cards in play. Problems pass, and the rest stays to the end."""

    passing: Toll  # each turn
    staying: Toll
    next_shot: Toll
    passing_shots: Toll  # each later shot
    staying_shots: Toll


@lru_cache(maxsize=512)
def _burden(
    content: Content, company: str | None, level: int, problems: tuple[str | None, ...], sign: int
) -> _Burden:
    lasts = tolls.company_drag(content, company, level)
    passing, shot, price = NOTHING, NOTHING, NOTHING
    for slot, card in enumerate(problems):
        if card and card != UNKNOWN_PROBLEM:
            drag = tolls.problem_drag(content, card)
            stays = 0.85 + 0.15 * slot  # the further right, the dearer to resolve
            passing = passing.plus(drag.turn, stays)
            shot, price = shot.plus(drag.shot), price.plus(drag.price)
    # An empty slot is soon filled, and a full queue of mild Problems keeps worse ones out.
    unseen = problems.count(UNKNOWN_PROBLEM) + _UNSEEN_PROBLEMS[problems.count(None)]
    passing = passing.plus(Toll(edge=tolls.usual_harm(content, sign)), unseen)
    return _Burden(
        passing,
        NOTHING.plus(lasts.turn, 0.6),
        shot.plus(lasts.shot),
        shot.plus(price),
        lasts.shot.plus(lasts.price),
    )


class Outlook:
    """One way of winning, from one position."""

    def __init__(self, table: Table, sign: int, built: int = 0, edge: float = 0) -> None:
        content, setup = table.content, table.setup
        self.table, self.sign, self.road = table, sign, road_of(content, sign)
        self.pieces = len(table.tiles) + built + 0.4 * (len(table.floor) - 1)
        self.film = films.film_of(table)
        self.left = table.editing.count(None)
        self.burden = _burden(content, setup.company, setup.level, table.problems, sign)
        self.now = NOTHING  # for a shot this turn only
        self.fixed = NOTHING  # for a shot on a later turn
        self.held = int("hold_schedule" in table.laws.switches)
        if table.lasting:
            self._add_lasting()
        saved = [tolls.promise(content, idea, sign) for idea in table.todo if idea]
        kit = [tolls.promise(content, card, sign) for card in table.equipment]
        self.edge = edge + min(1.0, 0.25 + 0.3 * self.left) * (
            _SAVED * sum([max(0.1, each) for each in saved])
            + _EQUIPPED * sum([max(0.1, each) for each in kit])
            + 0.7
            * content.board.bonus_budget
            * table.toward_bonus
            / content.board.problems_per_bonus
        )

    def toll(self, wait: float, need: float) -> tuple[float, ...]:
        """What the cards in play come to over `need` turns, with a shot after `wait` of them."""
        passing, staying, shot = self.burden[:3]
        span = min(need, _PROBLEM_LIFE)
        sure = (0.75 if wait else 1.0) * bool(self.left)  # a Problem may be resolved first
        extra = self.fixed if wait else self.now
        return (
            passing[0] * span + staying[0] * need + shot[0] * sure + extra[0],
            passing[1] * span + staying[1] * need + shot[1] * sure + extra[1],
            passing[2] * span + staying[2] * need + shot[2] * sure + extra[2],
            passing[3] * span + staying[3] * need + shot[3] * sure + extra[3],
        )

    def _add_lasting(self) -> None:
        burden = self.burden
        for each in self.table.lasting:
            until = each.effect.until
            drag = tolls.lasting_drag(self.table.content, each.source, until)
            if until == "game_end":
                burden = burden._replace(
                    staying=burden.staying.plus(drag.turn),
                    next_shot=burden.next_shot.plus(drag.shot),
                    staying_shots=burden.staying_shots.plus(drag.shot).plus(drag.price),
                )
            elif until == "next_shot" or (until != "turn_end" and each.since == self.table.turn):
                burden = burden._replace(next_shot=burden.next_shot.plus(drag.shot))
                self.fixed = self.fixed.plus(drag.turn)
            else:
                self.now = self.now.plus(drag.shot)
        self.burden = burden


class Prospect:
    """An outlook with its next Scene picked: one from the Storyboard, or with None, any."""

    def __init__(self, outlook: Outlook, slot: int | None, rules: Table | None = None) -> None:
        table, sign, road, burden = outlook.table, outlook.sign, outlook.road, outlook.burden
        content, laws = table.content, table.laws
        self.outlook, film, take = outlook, outlook.film, None
        self.left = left = max(0, outlook.left - 1)
        self.cost, gains = 0.0, NOTHING
        if slot is not None and (take := table.storyboard[slot]):
            film = put(film, table.editing.index(None), table.moods_of(take))
            self.cost, gains = scene_cost(rules or table, slot), _gains(table, slot)
        elif outlook.left:
            self.cost, gains = road.price, Toll(quality=road.quality)
        self.bonus = gains
        self.later = _later(road, burden.passing_shots, burden.staying_shots, left)
        self.script = films.script_points(content, table.script, laws.script_weight, film, sign)
        self.may_gain = "quality" not in laws.no_gain
        to_come = left + (take is None and outlook.left > 0)
        self.missing, self.banned = films.genre_shortfall(table, take)
        self.to_come = to_come
        self.goals = films.goal_margins(table, take, to_come) if laws.goals else []

    def value(self, wait: float, perks: Perks = NO_PERKS, strikes: int = 0) -> float:
        """With the Scene shot `wait` turns from now, on spaces with these perks."""
        outlook, left, bonus, later = self.outlook, self.left, self.bonus, self.later
        table = outlook.table
        wanted = min(_PIECES_WANTED, left + 1)
        to_build = max(0.0, wanted - outlook.pieces + strikes) if left else 0.0
        need = wait + left * outlook.road.turns + 0.25 * to_build  # turns, after this one
        turns, money, quality, edge = outlook.toll(wait, need)
        edge += outlook.edge + bonus.edge + later.edge - 0.9 * perks.problems - 0.15 * strikes
        edge *= min(1.0, need)  # help is worthless once there is no time to use it
        need += 0.3 * self.missing if need else 0

        # Each turn brings Ideas, and a turn to spare can be spent on whatever is short.
        turns += table.schedule - 0.5 + outlook.held + bonus.turns + later.turns - need + 0.2 * edge
        idle = max(0.0, turns - 0.5) * min(1.0, need)
        spare, played = min(idle, 4.0), need + idle
        money += table.budget - 0.5 + bonus.money + later.money
        money += 0.35 * edge + 0.2 * played + 0.1 * spare
        money -= max(0, self.cost - perks.discounts) + 0.8 * to_build
        gained = perks.quality + bonus.quality
        if gained > 0 and not self.may_gain:
            gained *= 0.5 if wait else 0
        margin = self._quality_margin(quality + gained, 0.3 * edge + 0.2 * played + 0.25 * spare)

        doubt = sqrt(need)
        value = _odds(turns, 0.4 * doubt) + _odds(money, 0.5 * doubt)
        value += _odds(margin, (0.65 if outlook.sign == HIGH else 0.5) * doubt)
        if self.missing or self.banned:
            hope = self.to_come + 0.12 * (edge + spare) + 0.15 * wait
            value += _odds(0.5 + hope - self.missing - 2.5 * self.banned, 0.3 * doubt)
            value -= _SAFE * _SLOPE
        if need and table.schedule + outlook.held + (0 if wait else bonus.turns) <= 1:
            value += _LAST_TURN
        for goal in self.goals:
            value += _odds(goal + 0.05 * spare, 0.2 * doubt)
        return value

    def _quality_margin(self, gained: float, effort: float) -> float:
        """`effort` is the Quality that Ideas and spare turns can move, whichever way is wanted."""
        table = self.outlook.table
        quality = max(0, min(table.content.board.quality_max, table.quality + gained))
        quality += self.later.quality
        if self.outlook.sign == HIGH:
            return quality + self.script + effort - table.quality_to_win + 0.5
        # The marker stops at the bottom, so only a rewrite makes up for a Script that scores.
        quality -= 0.7 * effort
        return 0.5 - max(0.3 * quality, quality) - self.script + 0.3 * effort * (self.script > 0)


@lru_cache(maxsize=1024)
def _later(road: Road, passing: Toll, staying: Toll, scenes: int) -> Toll:
    """What the Scenes after the next will take and give."""
    plain = Toll(0, -scenes * road.price, scenes * road.quality)
    return plain.plus(passing, min(scenes, 0.8)).plus(staying, scenes)


def _gains(table: Table, slot: int) -> Toll:
    take, switches = table.storyboard[slot], table.laws.switches
    assert take
    printed = None if "no_slot_effects" in switches else slot
    gains = _printed(table.content, printed, None if "no_scene_bonus" in switches else take.scene)
    # The slot's penalty comes first, and stops at the bottom of the track.
    beyond = table.quality + table.content.board.storyboard[slot].quality
    return gains.plus(Toll(quality=-beyond)) if printed is not None and beyond < 0 else gains


@lru_cache(maxsize=1024)
def _printed(content: Content, slot: int | None, scene: str | None) -> Toll:
    gains = NOTHING
    if slot is not None:
        gains = Toll(
            content.board.storyboard[slot].schedule, 0, content.board.storyboard[slot].quality
        )
    if scene:
        card = content.scenes[scene]
        gains = gains.plus(Toll(quality=card.quality)).plus(tolls.toll_of(card.bonus))
    return gains
