"""The built-in Ideas, Problems, roles, Equipment and Companies, as decks."""

from collections import Counter
from typing import get_args

import emoji
import pytest

from engine.content.cards import Problem
from engine.packs import load_library
from engine.terms import Hint
from engine.vocabulary.compound import Choose, Fork, Moment, Players, Trigger, walk
from engine.vocabulary.continuous import SWITCHES, Rule, Switch
from engine.vocabulary.instant import Gain, Instant, Lose, Pay, Trade
from engine.vocabulary.needs import NEEDS

PRINTED = {
    "base": {"idea": 40, "problem": 35, "role": 6, "equipment": 0, "company": 10},
    "b-movie": {"idea": 16, "problem": 15, "role": 6, "equipment": 15, "company": 5},
}
KINDS = tuple(PRINTED["base"])
PACKS = {pack.id: pack.cards for pack in load_library().packs}


def deck(*kinds, packs=PRINTED):
    return [card for pack in packs for card in PACKS[pack] if card.kind in kinds]


def role_actions(packs=PRINTED):
    return [action for role in deck("role", packs=packs) for action in role.actions]


def repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]


def only_moves_dials(card):
    """Gains and losses, however they are wrapped in choices, conditions and triggers."""
    plain = Gain | Lose | Pay | Trade | Choose | Fork | Players | Trigger
    return all(isinstance(word, plain) for word in walk(card.words()))


@pytest.mark.parametrize("pack", PRINTED)
def test_decks_have_the_printed_numbers(pack):
    assert {kind: len(deck(kind, packs=[pack])) for kind in KINDS} == PRINTED[pack]


def test_no_id_is_used_twice():
    cards = [card for pack in PACKS.values() for card in pack] + role_actions()
    assert repeated(card.id for card in cards) == []


@pytest.mark.parametrize("field", ["title", "flavour", "text"])
def test_no_card_repeats_another(field):
    assert repeated(getattr(card, field) for card in deck(*KINDS)) == []


@pytest.mark.parametrize("pack", PRINTED)
@pytest.mark.parametrize("kind", ["idea", "problem"])
def test_at_most_a_quarter_of_a_deck_only_moves_the_dials(pack, kind):
    cards = deck(kind, packs=[pack])
    assert sum(map(only_moves_dials, cards)) <= len(cards) / 4


def test_every_card_has_flavour_and_fits_a_phone():
    for card in deck(*KINDS) + role_actions():
        assert 0 < len(card.flavour) < 90, card.id
        assert len(card.title) <= (18 if isinstance(card, Problem) else 20), card.id
        assert len(card.icon) == 1, card.id
        assert emoji.version(card.icon) <= 13, card.id


def test_the_base_game_uses_all_seven_kinds_of_dice_requirement():
    actions = deck("action", packs=["base"]) + role_actions(["base"])
    needs = [NEEDS[action.need] for action in actions]
    kinds = {(n.dice, n.matching, len(n.faces), n.cash > 0) for n in needs if n.dice <= 3}
    assert len(kinds) == 7


@pytest.mark.parametrize("kind", ["idea", "problem"])
def test_a_few_base_cards_need_other_players(kind):
    assert 2 <= sum(card.needs_others for card in deck(kind, packs=["base"])) <= 5


def test_every_problem_lasts_until_it_is_resolved():
    assert [card.id for card in deck("problem") if not card.ongoing()] == []


@pytest.mark.parametrize("pack", PRINTED)
def test_problems_show_every_hint(pack):
    assert {card.hint for card in deck("problem", packs=[pack])} == set(get_args(Hint))


def test_nothing_blocks_resolve():
    rules = [word for card in deck(*KINDS) for word in walk(card.words())]
    blocked = {word.action for word in rules if getattr(word, "rule", "") == "block_action"}
    assert blocked and "resolve" not in blocked


def test_every_role_has_a_privilege():
    assert [role.id for role in deck("role") if not role.privilege] == []


def test_base_cards_do_not_mention_the_expansion():
    for card in deck(*KINDS, packs=["base"]):
        assert not any(word in card.text.lower() for word in ("genre", "token", "equipment"))


def test_the_cards_use_the_whole_vocabulary():
    words = [word for card in deck(*KINDS, "action") for word in walk(card.words())]
    kinds = {*get_args(Instant), *get_args(get_args(Rule)[0])}
    assert kinds - {type(word) for word in words} == set()
    assert {word.rule for word in words if isinstance(word, Switch)} == set(SWITCHES)
    assert {word.when for word in words if isinstance(word, Trigger)} == set(get_args(Moment))
