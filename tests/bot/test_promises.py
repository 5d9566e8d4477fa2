"""What a control says is what happens. `python -m tests.bot.promises` plays many more games."""

import pytest

from tests.bot.promises import audit, tables

TABLES = list(tables())
LEAST = {
    "action": 50, "answer": 50, "end": 50, "plan": 10, "set-up": 20, "editor": 20, "shot": 3,
    "hint": 3, "suggestion": 3, "draws": 10, "cards in play": 30, "certain totals": 100,
    "undone": 50, "score sheets": 2,
}  # fmt: skip


@pytest.mark.parametrize("part", range(3))
def test_every_kind_of_control_does_what_it_says_under_every_company(part):
    tally = audit([0], TABLES[part::3])
    assert {kind: tally[kind] for kind, least in LEAST.items() if tally[kind] < least} == {}
