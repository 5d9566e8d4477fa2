"""What cards that stay in play, or wait to be played, are worth. It is read from their words.

These are rules of thumb for turns that the crew cannot see. What a card does to this turn is
found by playing it.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.content import Content
from engine.planner.search import helps_of_card
from engine.rules.laws import Laws
from engine.terms import ActionGroup
from engine.vocabulary import continuous as rule
from engine.vocabulary.base import Word
from engine.vocabulary.compound import Choose, Gamble, If, Lasting, Ongoing, Players, walk
from engine.vocabulary.dice import RecoverDice, TurnDice, UnlockDice
from engine.vocabulary.instant import Gain, Lose, Pay, Resolve, Trade
from engine.vocabulary.needs import NEEDS
from engine.vocabulary.scenes import Rewrite, Tokens
from engine.vocabulary.sets import RemovePiece


class Toll(NamedTuple):
    """Gains are positive. `edge` is help of no fixed kind, and is worth about a dollar."""

    turns: float = 0
    money: float = 0
    quality: float = 0
    edge: float = 0

    def plus(self, other: "Toll", times: float = 1) -> "Toll":
        return Toll(
            self.turns + other.turns * times,
            self.money + other.money * times,
            self.quality + other.quality * times,
            self.edge + other.edge * times,
        )

    def worth(self, sign: int) -> float:
        """In dollars, to a film that wants more Quality (1) or less (-1)."""
        return 1.7 * self.turns + self.money + 0.9 * sign * self.quality + self.edge


NOTHING = Toll()

_EDGE_OF_EFFECT = {
    "trade": 1.0, "reroll_dice": 0.4, "unlock_dice": 0.1, "reopen_actions": 0.3, "arrange": 1.3,
    "spin_pieces": -0.25, "mark_floor": 1.0, "discard_scene": -0.1,
    "reorder_storyboard": 0.2, "find_scene": 0.7, "re_edit": 0.6, "cut_scene": -6.0,
    "swap_footage": 1.0, "change_mood": 1.6, "rewrite": 1.6, "tokens": 1.1, "draw_problem": -0.5,
    "resolve": 1.0, "meeting": 1.5, "redraw": 0.1, "play_idea": 1.3, "save_idea": 0.6,
    "discard_todo": -0.5, "borrow_action": 1.2, "equipment": 1.3, "lose_dice": -0.4,
}  # fmt: skip
_ON_THE_SCRIPT = ("rewrite", "change_mood", "re_edit")
_BY_CHANCE = ("next", "shuffle", "reverse", "shift", "discard", "remove")

# How often an action is taken in a turn, and the dollars lost each turn that it cannot be.
_USE: dict[ActionGroup, tuple[float, float]] = {
    "resolve": (0.5, 0.5), "build": (0.4, 0.8), "intern": (0.25, 0.2), "meeting": (0.6, 0.55),
    "todo": (0.25, 0.2), "role": (0.35, 0.6), "refresh": (0.1, 0.0), "genre": (0.2, 0.3),
    "clear": (0.1, 0.05), "equipment": (0.2, 0.2),
}  # fmt: skip
_TURNS_LOST = {
    "tame_vfx": 0.17, "no_locking": 0.1, "no_rerolls": 0.03, "no_rotation": 0.07,
    "no_moving": 0.16, "no_striking": 0.02, "plain_spaces": 0.03, "block_slot": 0.07,
    "block_mood": 0.04, "block_set": 0.09, "piece_limit": 0.02, "fewer_dice": 0.3,
    "mirroring": -0.03, "one_die_short": -0.35, "one_wrong_face": -0.25, "any_faces": -0.4,
    "stand_in": -0.15,
}  # fmt: skip
_EDGE_OF_RULE = {
    "blind_pitches": -0.2, "two_plays": 0.5, "no_saving": -0.15, "no_turn_problem": 0.4,
    "no_symbols": -0.25, "forbid": -0.08,
}  # fmt: skip
_TIMES_A_TURN = {
    "roll": 1.0, "turn_end": 1.0, "build": 0.12, "meeting": 0.6, "problem": 0.6, "resolve": 0.5,
}  # fmt: skip
_TURNS_IN_FORCE = {"turn_end": 1.0, "next_turn_end": 1.7, "next_shot": 1.7, "game_end": 5.0}


def toll_of(words: Iterable[Word]) -> Toll:
    total = NOTHING
    for word in words:
        total = total.plus(_toll_of_effect(word))
    return total


def _toll_of_effect(word: Word) -> Toll:
    match word:
        case Gain() | Lose() | Pay():
            times = (1 if isinstance(word, Gain) else -1) * (2 if getattr(word, "per", 0) else 1)
            return NOTHING.plus(Toll(word.schedule, word.budget, word.quality), times)
        case TurnDice(count="all"):
            return Toll(turns=-0.15 if "vfx" in word.faces else 0)
        case TurnDice(count=count):
            return Toll(edge=0.9 * min(3 if isinstance(count, str) else count, 3) ** 0.8)
        case RecoverDice():
            return Toll(edge=0.35 * min(word.count, 3))
        case UnlockDice(reroll=True):
            return Toll(turns=-_TURNS_LOST["no_locking"])
        case Resolve(which="all"):
            return Toll(turns=0.4, edge=1.8)
        case RemovePiece():
            return Toll(turns=-0.45, money=-0.7)
        case Rewrite(part="middle" | "all", how="next" | "shuffle"):
            return Toll(edge=-2.0)  # the tokens gathered so far may all be wrong
        case Tokens(how="change") if word.genre:
            return Toll(edge=-0.3)
        case Choose():
            return max((toll_of(each.effects) for each in word.options), key=lambda t: t.worth(1))
        case If() | Gamble():
            odds = len(word.faces) / 6 if isinstance(word, Gamble) else 0.5
            return NOTHING.plus(toll_of(word.then), odds).plus(toll_of(word.otherwise), 1 - odds)
        case Players():
            return toll_of(word.effects)
        case Lasting():
            turns, drag = _TURNS_IN_FORCE[word.until], drag_of(word)
            # A card that is saved is played on a turn when it counts.
            timing = 2 if word.until == "turn_end" and drag.turn.turns < 0.5 else 1
            shots = drag.shot.plus(drag.price)
            return NOTHING.plus(drag.turn, turns * timing).plus(shots, max(1, turns / 2))
    edge = _EDGE_OF_EFFECT.get(getattr(word, "do", ""), 0)
    return Toll(edge=-0.3 if getattr(word, "how", "") in _BY_CHANCE and edge else edge)


class Drag(NamedTuple):
    """What a card in play does each turn and each shot. `price` is in the cost of a Scene."""

    turn: Toll = NOTHING
    shot: Toll = NOTHING
    price: Toll = NOTHING


def drag_of(card: Ongoing) -> Drag:
    turn = shot = price = NOTHING
    for word in card.rules:
        if isinstance(word, rule.SceneCost):
            price = price.plus(Toll(money=-word.amount), 0.3 if word.mood or word.slot else 1)
        elif word.rule == "no_scene_bonus":
            price = price.plus(Toll(quality=-1.2))
        else:
            turn = turn.plus(_toll_of_rule(word))
    for trigger in card.triggers:
        if trigger.when == "shoot":
            shot = shot.plus(toll_of(trigger.effects), 0.2 if trigger.mood else 1)
        else:
            turn = turn.plus(toll_of(trigger.effects), _TIMES_A_TURN.get(trigger.when, 0))
    return Drag(turn, shot, price)


def _toll_of_rule(word: rule.Rule) -> Toll:
    match word:
        case rule.PieceCost():
            return Toll(money=-0.12 * word.amount)
        case rule.ActionCost():
            return Toll(money=-0.7 * _USE[word.action][0] * word.amount)
        case rule.BlockAction():
            return Toll(edge=-_USE[word.action][1])
        case rule.ActionDice():
            need = NEEDS[word.need]
            return Toll(edge=0.55 * _USE[word.action][1] * (2.2 - need.dice - need.matching / 2))
        case rule.BanFace():
            return Toll(turns=-0.13 if word.where == "set" else -0.11)
        case rule.NoGain(resource="quality"):
            return Toll(quality=-0.8)
        case rule.NoGain():
            return Toll(edge=-0.25)
    return Toll(turns=-_TURNS_LOST.get(word.rule, 0), edge=_EDGE_OF_RULE.get(word.rule, 0))


@lru_cache(maxsize=2048)
def promise(content: Content, card: str, sign: int) -> float:
    """What an Idea or an action is worth in dollars, on a turn that suits it."""
    return toll_of(content.cards[card].words()).worth(sign)


@lru_cache(maxsize=512)
def in_store(content: Content, cards: tuple[str | None, ...], sign: int) -> Toll:
    """What these cards will bring when they are played, if they are worth playing."""
    total = NOTHING
    for card in filter(None, cards):
        is_useful = promise(content, card, sign) > 0.1
        total = total.plus(toll_of(content.cards[card].words()) if is_useful else Toll(edge=0.1))
    return total


@lru_cache(maxsize=256)
def knack(content: Content, roles: tuple[str, ...], sign: int) -> Toll:
    """What these roles' actions offer in the average turn, with Quality as far as it is wanted."""
    total = NOTHING
    for action in (action for role in roles for action in content.roles[role].actions):
        toll = toll_of(action.words())
        money, quality = max(0, toll.money), max(0, sign * toll.quality)
        for word in walk(action.words()):
            if isinstance(word, Trade):
                money, quality = money + word.budget / 2, quality + word.quality / 2
            quality += getattr(word, "do", "") in _ON_THE_SCRIPT
        each = Toll(0, money, quality, bool(helps_of_card(content, action.id)))
        total = total.plus(each, 1 / len(roles) / NEEDS[action.need].dice)
    return total


@lru_cache(maxsize=1024)
def problem_drag(content: Content, problem: str) -> Drag:
    return drag_of(content.problems[problem])


@lru_cache(maxsize=256)
def lasting_drag(content: Content, card: str, until: str) -> Drag:
    words = walk(content.cards[card].words() if card in content.cards else ())
    return next((drag_of(w) for w in words if isinstance(w, Lasting) and w.until == until), Drag())


@lru_cache(maxsize=64)
def usual_harm(content: Content, sign: int) -> float:
    """What a Problem not yet seen costs each turn, in dollars."""
    drags = [problem_drag(content, problem) for problem in content.problems]
    harms = [each.turn.plus(each.shot.plus(each.price), 0.5).worth(sign) for each in drags]
    return sum(harms) / max(1, len(harms))


@lru_cache(maxsize=64)
def company_drag(content: Content, company: str | None, level: int) -> Drag:
    return drag_of(content.companies[company].at_level(level)) if company else Drag()


def strikes_between_turns(laws: Laws, *kinds: type[Word]) -> list[Word]:
    """The effects of these kinds that go off between one player's turn and the next's."""
    triggers = (*laws.triggers.get("turn_end", ()), *laws.triggers.get("roll", ()))
    return [effect for _, each in triggers for effect in each.effects if isinstance(effect, kinds)]
