"""The Company outranks the Problems, right to left, and they outrank all else.

Each ban in the built-in cards is set against each effect that it could stop.
"""

from itertools import product

import pytest

from engine import Game
from engine.effects.run import Run
from engine.packs import load_library
from engine.terms import SLOTS
from engine.vocabulary.compound import walk
from tests.engine.built_in import position
from tests.engine.table import dice

CARDS = load_library().content(expansion=True)


def could_stop(ban, effect):
    """Written from the cards' text, apart from the engine's own account of it."""
    match getattr(ban, "rule", ""), effect.do:
        case "forbid", do:
            return do in ban.effects
        case "no_gain", "gain":
            return [resource for resource, _ in effect.amounts] == [ban.resource]
        case "no_moving", "spin_pieces" | "arrange":
            return getattr(effect, "mode", "move") == "move"
        case "no_striking", "remove_piece":
            return effect.which == "chosen"
        case "no_rerolls", "unlock_dice":
            return effect.reroll
        case "block_slot", "discard_scene":
            return effect.which in (ban.slot, "all")
        case "block_slot", "reorder_storyboard":
            return effect.how == "reverse" and ban.slot != SLOTS[1]
        case "block_slot", "find_scene":
            return ban.slot == SLOTS[0]
        case "block_action", "borrow_action":
            return ban.action == "role"
    return False


def in_play():
    """Each Problem and each level of each Company, with its rules and its words."""
    for card in CARDS.problems.values():
        yield card.id, 1, card.rules, card.words()
    for card in CARDS.companies.values():
        for level in range(1, (len(card.levels) or 1) + 1):
            yield card.id, level, card.at_level(level).rules, card.at_level(level).ongoing()


def pairs():
    others = (card for card in CARDS.cards.values() if card.kind not in ("problem", "company"))
    actors = [*in_play(), *((c.id, 1, (), c.words()) for c in others if c.kind != "role")]
    for (banner, level, rules, _), (actor, its_level, _, words) in product(in_play(), actors):
        is_company = [card in CARDS.companies for card in (banner, actor)]
        if banner == actor or all(is_company):
            continue
        company = (banner, level) if is_company[0] else (actor, its_level)
        problems = [card for card in (banner, actor) if card in CARDS.problems]
        for effect in (word for word in walk(words) if hasattr(word, "do")):
            if any(could_stop(ban, effect) for ban in rules):
                for queue in {tuple(problems), tuple(problems[::-1])}:
                    ranks = [*queue, *(card for card in (banner, actor) if card in CARDS.companies)]
                    stopped = actor not in ranks or ranks.index(actor) < ranks.index(banner)
                    yield actor, effect, queue, company if any(is_company) else None, stopped


def happens(actor, effect, queue, company):
    play = position(
        "actor art vfx",
        company=company,
        problems=(*queue, None, None, None)[:3],
        dice=dice("locked", "C3=light") + dice("used", "intern=sound C1=camera"),
    )
    run = Run(play.game.state.copy(), 0)
    run.then(effect, source=actor)
    run.settle()
    return run.state.decision is not None or Game(run.state).save() != play.game.save()


def test_a_ban_stops_exactly_what_ranks_below_it():
    cases = list(pairs())
    for actor, effect, queue, company, stopped in cases:
        assert happens(actor, effect, queue, company) != stopped, (actor, effect, queue, company)
    assert sum(stopped for *_, stopped in cases) >= 100
    assert sum(not stopped for *_, stopped in cases) >= 10


def test_high_seas_turns_pieces_that_the_wrong_glue_holds():
    play = position(company="high-seas-features", problems=("wrong-glue", None, None))
    assert [tile.turns for tile in play.play("end").tiles] == [1, 1]


def test_switcheroo_discards_a_scene_from_under_a_blocked_token():
    play = position(company="switcheroo-studios", problems=("permit-pending", None, None))
    top = play.storyboard[0].scene
    assert play.play("end").scene_deck[-1] == top


@pytest.mark.parametrize(
    ("queue", "turns", "told"),
    [
        (("wrong-glue", "feng-shui-guru"), 1, []),
        (("feng-shui-guru", "wrong-glue"), 0, ["Wrong Glue holds the pieces still"]),
    ],
)
def test_of_two_problems_the_right_one_wins_and_a_stop_is_told(queue, turns, told):
    play = position(problems=(*queue, "location-fee")).play("end")
    assert {tile.turns for tile in play.tiles} == {turns}
    assert [event.text for event in play.events if event.kind == "stopped"] == told


def test_a_ban_that_was_outranked_holds_again_afterwards():
    play = position(company="high-seas-features", problems=("wrong-glue", None, None)).play("end")
    assert "no_moving" in play.laws.switches
