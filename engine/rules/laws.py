"""The sum of every rule and trigger in play."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, assert_never

from engine.content import Content
from engine.terms import SLOTS, ActionGroup, Face, Mood, Resource
from engine.vocabulary import continuous as rule
from engine.vocabulary.compound import Lasting, Moment, Ongoing, Trigger
from engine.vocabulary.needs import NEEDS, Need


class InForce(NamedTuple):
    source: str
    effect: Lasting
    since: int  # turn

    def ends_with(self, turn: int) -> bool:
        until = self.effect.until
        return until == "turn_end" or (until == "next_turn_end" and turn > self.since)


@dataclass(eq=False)
class Laws:
    """Where a card forbids something, the value is its title, to explain the refusal."""

    switches: dict[rule.SwitchName, str] = field(default_factory=dict)
    forbidden: dict[str, str] = field(default_factory=dict)
    blocked_actions: dict[ActionGroup, str] = field(default_factory=dict)
    blocked_slots: dict[int, str] = field(default_factory=dict)
    blocked_moods: dict[Mood, str] = field(default_factory=dict)
    no_gain: dict[Resource, str] = field(default_factory=dict)
    needs: dict[ActionGroup, Need] = field(default_factory=dict)
    action_costs: dict[ActionGroup, int] = field(default_factory=dict)
    triggers: dict[Moment, list[tuple[str, Trigger]]] = field(default_factory=dict)
    scene_costs: tuple[rule.SceneCost, ...] = ()
    goals: tuple[rule.Goal, ...] = ()
    blocked_areas: tuple[str, ...] = ()
    stand_ins: tuple[tuple[Face, str], ...] = ()
    banned_on_set: tuple[Face, ...] = ()
    banned_for_actions: tuple[Face, ...] = ()
    piece_cost: int = 0
    piece_limit: int = 99
    fewer_dice: int = 0
    hand_size: int | None = None
    script_weight: int = 1
    script_weighted_by: str = ""

    def enact(self, word: rule.Rule, title: str) -> None:
        match word:
            case rule.Switch():
                self.switches[word.rule] = title
            case rule.Forbid():
                self.forbidden |= dict.fromkeys(word.effects, title)
            case rule.BlockAction():
                self.blocked_actions[word.action] = title
            case rule.BlockSlot():
                self.blocked_slots[SLOTS.index(word.slot)] = title
            case rule.BlockMood():
                self.blocked_moods[word.mood] = title
            case rule.NoGain():
                self.no_gain[word.resource] = title
            case rule.ActionDice():
                self.needs[word.action] = NEEDS[word.need]
            case rule.ActionCost():
                self.action_costs[word.action] = self.action_costs.get(word.action, 0) + word.amount
            case rule.SceneCost():
                self.scene_costs += (word,)
            case rule.Goal():
                self.goals += (word,)
            case rule.BlockSet():
                self.blocked_areas += (word.area,)
            case rule.StandIn():
                self.stand_ins += ((word.face, word.counts_as),)
            case rule.BanFace(where="set"):
                self.banned_on_set += (word.face,)
            case rule.BanFace():
                self.banned_for_actions += (word.face,)
            case rule.PieceCost():
                self.piece_cost += word.amount
            case rule.PieceLimit():
                self.piece_limit = min(self.piece_limit, word.count)
            case rule.FewerDice():
                self.fewer_dice += word.count
            case rule.HandSize():
                self.hand_size = word.count
            case rule.ScriptWeight():
                self.script_weight, self.script_weighted_by = word.times, title
            case _:
                assert_never(word)


@lru_cache(maxsize=1024)
def laws_of(
    content: Content,
    company: str | None,
    level: int,
    problems: tuple[str | None, ...],
    lasting: tuple[InForce, ...] = (),
    acting: str = "",
) -> Laws:
    """Later cards overrule earlier ones, and their triggers go off first.

    A ban stops only what ranks below it. So for the effects of `acting`, a Problem or the Company,
    its own bans and those of weaker cards are left out.
    """
    cards: list[tuple[str, Ongoing]] = [(each.source, each.effect) for each in lasting]
    cards += [(each, content.problems[each]) for each in problems if each]
    if company:
        cards.append((company, content.companies[company].at_level(level)))
    ranks = {source: rank for rank, (source, _) in enumerate(cards, 1)}
    outranked = ranks.get(acting, len(lasting)) if acting else 0
    laws = Laws()
    for rank, (source, card) in enumerate(cards, 1):
        for word in card.rules:
            if rank > outranked or not word.is_ban:
                laws.enact(word, content.cards[source].title)
        for trigger in reversed(card.triggers):
            laws.triggers.setdefault(trigger.when, []).insert(0, (source, trigger))
    return laws
