import pytest

import render
from render import cards
from render.paint import fonts, lettering
from tests.render.positions import content, extreme, picture


@pytest.mark.parametrize("count", range(1, 6))
def test_cards_side_by_side_make_a_landscape_picture(count):
    ids = ("two-mondays", "director", "scene-banana-skin", "saloon-set", "top-lethal")[:count]
    image = picture(render.cards_png(content(), ids))
    assert image.width > image.height * 1.4


@pytest.mark.parametrize("count", [0, 6])
def test_too_few_or_too_many_cards_are_refused(count):
    with pytest.raises(ValueError, match="1 to 5 cards"):
        render.cards_png(content(), ["director"] * count)


def test_no_built_in_card_has_its_words_cut_short(monkeypatch):
    cut = []
    monkeypatch.setattr(lettering, "_cut_short", lambda text, *_: cut.append(text) or text)
    monkeypatch.setattr(cards, "label", lettering.label.__wrapped__)  # not from memory
    for card in content(True).cards.values():
        assert cards.card_face(card).size == cards.CARD
    assert not cut


def test_every_built_in_emoji_has_a_picture():
    for card in content(True).cards.values():
        for symbol in (card.icon, *getattr(card, "picture", ())):
            assert fonts.shape("emoji", symbol).glyph_infos[0].codepoint, card.id


def test_the_wordiest_cards_that_a_pack_may_hold_are_drawn():
    assert {cards.card_face(card).size for card in list(extreme().content)[::40]} == {cards.CARD}
