"""A position's time, money, Quality and genres, projected to the end of the game."""

from collections.abc import Container
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from engine.content import Content
from engine.crew import film as films
from engine.crew import tolls
from engine.crew.risks import Facts, escape, log_chance
from engine.crew.tolls import NOTHING, Toll
from engine.planner.routes import UNKNOWN_PROBLEM
from engine.planner.staging import NO_PERKS, Perks
from engine.rules.shooting import scene_cost
from engine.state import Table
from engine.tuples import put

HIGH, LOW = 1, -1
WON, LOST = 1.0, -40.0  # beyond the value of any game that goes on

_TURNS_A_SCENE = {HIGH: 1.62, LOW: 1.42}  # a bad film can be made of easy Scenes
_PROBLEM_LIFE = 3.0  # turns
_UNSEEN_PROBLEMS = (0.0, 0.55, 0.95, 1.2)  # what the queue's empty slots will bring
_PIECES_WANTED, _MOST_PIECES = 3, 4
_SAVED, _EQUIPPED = 0.9, 1.0  # a saved Idea takes more dice to play
_USUAL_DICE = 4
_TOKENS_A_SCENE = 0.6  # of those that the film lacks, on a Scene not yet seen
_MOST_SPARE = 6.0  # turns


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
    """One way of winning, from one position. Scenes that are not `known` have been imagined."""

    def __init__(
        self, table: Table, sign: int, known: Container[str], built: int = 0, edge: float = 0
    ) -> None:
        content, setup = table.content, table.setup
        self.table, self.sign, self.road = table, sign, road_of(content, sign)
        self.pieces = len(table.tiles) + built + 0.4 * (len(table.floor) - 1)
        self.film = films.film_of(table)
        self.takes = [take for take in table.storyboard if take and take.scene in known]
        self.usual_quality = road_of(content, HIGH).quality
        self.knack = tolls.knack(content, table.roles, sign)
        self.left = table.editing.count(None)
        self.burden = _burden(content, setup.company, setup.level, table.problems, sign)
        self.now = NOTHING  # for a shot this turn only
        self.fixed = NOTHING  # for a shot on a later turn
        self.held = int("hold_schedule" in table.laws.switches)
        if table.lasting:
            self._add_lasting()
        saved = NOTHING.plus(tolls.in_store(content, table.todo, sign), _SAVED)
        self.store = saved.plus(tolls.in_store(content, table.equipment, sign), _EQUIPPED)
        self.edge = edge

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
        missing, self.banned = films.genre_shortfall(table, take)
        self.missing = max(0.0, missing - _TOKENS_A_SCENE * (to_come - left))
        self.goals = films.goal_margins(table, take, to_come) if laws.goals else []
        self.tokens_on_show = 0.0
        if self.missing and left:
            others_add = (films.genre_shortfall(table, take, t) for t in outlook.takes if t != take)
            self.tokens_on_show = max([missing - sum(each) for each in others_add] + [0])
        others = [content.scenes[each.scene] for each in outlook.takes if each != take]
        self.ease = _USUAL_DICE - min([len(each.dice) for each in others], default=_USUAL_DICE)
        self.choice = sign * sum([each.quality - outlook.usual_quality for each in others])

    def value(self, wait: float, perks: Perks = NO_PERKS, strikes: int = 0) -> float:
        """With the Scene shot `wait` turns from now, on spaces with these perks."""
        facts = self.facts(wait, perks, strikes)
        value = log_chance(facts)
        for goal in self.goals:
            value += escape((goal + 0.05 * facts.spare_turns) / (0.1 + 0.2 * sqrt(facts.need)))
        return value

    def facts(self, wait: float, perks: Perks, strikes: int) -> Facts:
        outlook, left, bonus, later = self.outlook, self.left, self.bonus, self.later
        table, sign = outlook.table, outlook.sign
        pieces = outlook.pieces - strikes
        to_build = max(0.0, min(_PIECES_WANTED, left + 1) - pieces) if left else 0
        need = wait + left * outlook.road.turns + 0.25 * to_build
        delays, money, quality, harm = outlook.toll(wait, need)
        # Help is worthless, and a nuisance harmless, once there is no time for it to tell.
        soon = min(1.0, need)
        clock = table.schedule + outlook.held
        edge = soon * (outlook.edge + bonus.edge)  # help that is on its way serves all three
        turns = clock + bonus.turns + 0.18 * edge
        idle = max(0.0, min(turns - need + 0.3 * left, _MOST_SPARE)) * soon
        price = max(0, self.cost - perks.discounts)
        money += table.budget - price + bonus.money + later.money - 0.8 * to_build + 0.35 * edge

        gained = perks.quality + bonus.quality
        if gained > 0 and not self.may_gain:
            gained *= 0.5 if wait else 0
        quality = max(0, min(table.content.board.quality_max, table.quality + quality + gained))
        quality += later.quality + 0.3 * sign * edge
        knack, store, played = outlook.knack, outlook.store, need + idle
        return Facts(
            need,
            wait > 0,
            sign == HIGH,
            sign == LOW,
            bool(self.missing or self.banned),
            1,
            -left,
            -wait,
            clock,
            -(need > 0 and clock + (0 if wait else bonus.turns) <= 1),
            turns,
            idle,
            delays + later.turns,
            (min(pieces, _MOST_PIECES) - _PIECES_WANTED) * min(2.0, need),
            table.toward_bonus / table.content.board.problems_per_bonus * soon,
            self.ease * bool(left),
            money,
            max(0.0, min(money, 2 * left + 1)),
            min(0, table.budget - 1 - price),
            quality - table.quality_to_win if sign == HIGH else -max(0.3 * quality, quality),
            sign * self.script,
            -max(0.0, self.script),
            self.choice * bool(left),
            -need * table.content.has_genres,
            -self.missing,
            self.tokens_on_show,
            -self.banned,
            soon * (store.edge + 1.7 * store.turns),
            soon * store.quality * sign,
            soon * (harm + later.edge - 0.9 * perks.problems - 0.15 * strikes),
            knack.quality * played,
            knack.money * played,
            knack.edge * played,
        )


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
