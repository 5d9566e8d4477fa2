import pytest

from bot.delivery.address import Address
from bot.delivery.components import draw
from bot.screens.kit import Buttons, Choice, Menu, Screen

LONG = Choice("A very long title " * 9, "play", "end", final=True)


@pytest.mark.parametrize(("block", "limit"), [(Buttons([LONG]), 80), (Menu("Pick", [LONG]), 100)])
def test_a_label_that_is_cut_short_keeps_its_mark(block, limit):
    (row,) = draw(Screen(block), Address(1, 1)).view().to_components()
    (control,) = row["components"]
    label = control.get("label") or control["options"][0]["label"]
    assert label.endswith("… ❗") and len(label) == limit
