from collections import Counter
from typing import get_args

import pytest

from engine.content.scripts import ScoreForm
from engine.packs import load_library
from engine.terms import GENRES, MOODS

BASE = load_library().content()
ALL = load_library().content(expansion=True)
MIDDLES = list(ALL.middles.values())

with_and_without_the_expansion = pytest.mark.parametrize(
    "content", [BASE, ALL], ids=["base", "b-movie"]
)


def halves(content):
    return [*content.tops.values(), *content.bottoms.values()]


def test_the_packs_hold_the_printed_numbers():
    assert (len(BASE.tops), len(BASE.middles), len(BASE.bottoms)) == (15, 0, 15)
    assert (len(ALL.tops), len(ALL.middles), len(ALL.bottoms)) == (20, 20, 20)


@pytest.mark.parametrize(("stack", "longest"), [("tops", 16), ("middles", 14), ("bottoms", 12)])
def test_every_card_has_a_short_title_and_a_note(stack, longest):
    for card in getattr(ALL, stack).values():
        assert len(card.title) <= longest, card.id
        assert card.flavour, card.id


def test_no_film_title_repeats_a_word():
    stacks = (ALL.tops, ALL.middles, ALL.bottoms)
    words = [{w for card in stack.values() for w in card.title.lower().split()} for stack in stacks]
    assert len(set.union(*words)) == sum(map(len, words))


def test_no_top_ends_in_an_article_that_depends_on_the_next_word():
    assert not {top.title.lower().split()[-1] for top in ALL.tops.values()} & {"a", "an"}


@pytest.mark.parametrize("stack", [BASE.tops, BASE.bottoms], ids=["tops", "bottoms"])
def test_each_base_stack_has_all_eight_scoring_forms(stack):
    assert {card.form for card in stack.values()} == set(get_args(ScoreForm))


def test_no_two_halves_count_the_same_thing():
    assert len({(card.form, frozenset(card.moods)) for card in halves(ALL)}) == len(halves(ALL))


@with_and_without_the_expansion
def test_moods_are_even(content):
    moods = Counter(mood for card in halves(content) for mood in card.moods)
    assert len({moods[mood] for mood in MOODS}) == 1


@with_and_without_the_expansion
def test_about_a_quarter_of_the_halves_are_penalties(content):
    penalties = sum(card.points < 0 for card in halves(content))
    assert penalties / len(halves(content)) == pytest.approx(0.25, abs=0.03)


def test_harder_forms_are_worth_more():
    for card in halves(ALL):
        worth = (1,) if card.form in ("each", "each_or") else (2, 3)
        assert abs(card.points) in worth, card.id


def test_middles_ask_for_two_to_four_tokens_of_one_or_two_genres():
    for card in MIDDLES:
        assert 2 <= sum(card.requires.values()) <= 4, card.id
        assert len(card.requires) <= 2, card.id


def test_no_two_middles_ask_for_the_same_tokens():
    assert len({frozenset(card.requires.items()) for card in MIDDLES}) == len(MIDDLES)


def test_about_half_of_the_middles_ban_a_genre():
    assert sum(bool(card.bans) for card in MIDDLES) == pytest.approx(10, abs=1)
    assert {genre for card in MIDDLES for genre in card.bans} == set(GENRES)


def test_each_genre_is_asked_for_equally_often():
    asked = Counter(genre for card in MIDDLES for genre in card.requires)
    assert len({asked[genre] for genre in GENRES}) == 1
