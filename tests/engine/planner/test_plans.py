"""The planner on tables made by hand. A plain Scene wants Camera and Actor, with Light below."""

from fractions import Fraction
from itertools import product

import pytest

from engine.moves import Shoot, notation
from engine.planner import plans
from engine.rules.shooting import matches
from engine.state import Tile
from engine.terms import FACES
from tests.engine.table import content, dice, do, film, ready, rule, table, takes, when

FULL = ("snag0", "snag1", "snag2")  # no room for an Intern's Problem
MIDDLE = 1


def can_shoot(view, slot):
    return any(plan.shoots for plan in plans(view, slot))


def best(play, slot=MIDDLE):
    return plans(play.game.view(), slot)[0]


def follow(play, slot=MIDDLE):
    """Play the best plan, planning again after each reveal, and return the moves."""
    made = []
    while not (made and isinstance(made[-1], Shoot)):
        plan = best(play, slot)
        assert plan.shoots
        made += plan.moves
        play.play(*map(notation, plan.moves))
    return made


def test_a_shot_that_is_ready_is_the_whole_plan():
    plan = best(ready())
    assert [notation(move) for move in plan.moves] == ["shoot middle A1=camera B1=actor A2=light"]
    assert (plan.shoots, plan.cost, plan.later, plan.odds, plan.missing) == (
        True,
        3,
        (),
        None,
        (),
    )
    assert plan.steps == ("Shoot Tragic0 with 🎥 🎭 💡 ($3)",)


def test_a_plan_stops_at_the_piece_that_a_build_turns_up():
    play = table("camera actor light sound sound", problems=FULL, roles=("runner", "editor"))
    plan = best(play)
    assert [move.verb for move in (*plan.moves, *plan.later)] == ["act", "put", "shoot"]
    assert len(plan.moves) == 2
    assert (plan.cost, sorted(plan.spent)) == (4, ["actor", "camera", "light", "sound", "sound"])
    assert plan.steps[0] == f"Build Plank at {plan.tiles[0].corner} with 🎤 🎤 ($1)"
    assert follow(play)[-1] == plan.later[0]
    assert play.budget == 6


def test_moving_pieces_for_nothing_comes_before_building():
    tiles = (Tile("art", "A1", 0), Tile("no-vfx", "D4", 0))
    plan = best(table("camera actor light sound sound", tiles=tiles, roles=("runner", "editor")))
    assert (plan.cost, plan.later) == (3, ())
    assert plan.steps[0] == "Re-arrange the Set with 🎤 🎤"


def test_a_discount_space_is_used_when_it_is_there():
    tiles = (Tile("no-vfx", "A1", 0), Tile("discount", "D4", 0))
    assert best(table("camera actor light sound sound", tiles=tiles)).cost == 2


def test_a_piece_is_discarded_to_uncover_the_floor():
    plan = best(ready(tiles=(Tile("flat1", "A1", 2),)))
    assert [move.verb for move in plan.moves] == ["discard", "shoot"]
    assert not can_shoot(
        ready(tiles=(Tile("flat1", "A1", 2),), rules=[rule("no_striking")]).game.view(), 1
    )


def test_an_intern_turns_a_die_only_if_the_queue_has_room():
    assert best(ready("camera actor art sound")).steps[0].startswith("Intern with")
    assert not can_shoot(ready("camera actor art sound", problems=FULL).game.view(), MIDDLE)


def test_a_problem_in_the_way_is_resolved_first():
    cards = content(problems={"ban": {"hint": "set", "rules": [rule("block_slot", slot="middle")]}})
    play = ready("camera actor light art sound", cards=cards, problems=("ban", None, None))
    assert notation(follow(play)[0]) == "act left art sound"


def test_money_is_found_when_the_shot_would_empty_the_budget():
    play = ready("camera actor light art sound", budget=3)
    assert follow(play)[0].space == "compromise"
    assert not can_shoot(ready(budget=3).game.view(), MIDDLE)


@pytest.mark.parametrize(
    ("effects", "pool"),
    [
        ([do("turn_dice", count=2)], "camera art art sound"),
        ([do("lasting", until="turn_end", rules=[rule("any_faces")])], "art art art art"),
        ([do("lasting", until="turn_end", rules=[rule("one_die_short")])], "camera actor art"),
        ([do("recover_dice"), do("turn_dice")], "camera actor art"),
    ],
)
def test_a_saved_idea_is_known_by_its_effects(effects, pool):
    cards = content(ideas={"new": {"effects": effects}})
    play = ready(pool, cards=cards, todo=("new", None), problems=FULL)
    assert follow(play)[-1].slot == MIDDLE


def test_a_question_that_is_not_about_the_shot_is_left_to_the_player():
    cards = content(ideas={"new": {"effects": [do("change_mood"), do("turn_dice")]}})
    play = ready(
        "camera actor art art",
        cards=cards,
        todo=("new", None),
        problems=FULL,
        editing=film("prize"),
    )
    play.play(*map(notation, best(play).moves))
    assert plans(play.game.view(), MIDDLE) == []
    play.choose("violent")
    assert follow(play)[-1].slot == MIDDLE


def test_a_die_in_the_wrong_place_is_taken_back():
    play = ready("actor light", dice=dice("placed", "B1=camera"))
    assert notation(follow(play)[0]) == "take B1 camera"


def test_short_of_a_shot_the_best_dice_are_locked_in():
    play = ready("camera actor art sound", problems=FULL)
    plan = best(play)
    assert not plan.shoots
    assert (plan.dice, plan.missing) == ((("A1", "camera"), ("B1", "actor")), (("A2", "light"),))
    assert plan.odds.shot == 1 - Fraction(4, 6) ** 4
    play.play(*map(notation, plan.moves))
    assert plans(play.game.view(), MIDDLE) == []


@pytest.mark.parametrize(
    "rules", [[], [rule("tame_vfx")], [rule("fewer_dice")], [rule("mirroring")]]
)
def test_the_chance_is_the_share_of_all_rolls_that_complete_the_pattern(rules):
    floor = ("A1", "B1", "A2", "B2", "C1", "C2")
    play = table("camera", floor=floor, rules=rules, dice=dice("locked", "left=art meeting=art"))
    plan = best(play)
    play.play(*map(notation, plan.moves), "end")
    state = play.game.state.copy()
    rolls = list(product(FACES, repeat=len(state.pool)))
    good = 0
    for roll in rolls:
        state.pool = tuple(sorted(roll))
        good += bool(matches(state, MIDDLE))
    assert plan.odds.shot == Fraction(good, len(rolls))


def test_a_rule_that_ends_with_the_turn_is_not_counted_on():
    play = ready("art camera", problems=FULL)
    play.run(do("lasting", until="turn_end", rules=[rule("any_faces")]))
    assert best(play).dice == (("A1", "camera"),)


def test_nothing_is_prepared_when_it_would_not_last():
    assert plans(ready("camera actor", rules=[rule("no_locking")]).game.view(), MIDDLE) == []
    assert plans(ready("camera actor", schedule=1).game.view(), MIDDLE) == []
    pink = [when("turn_end", do("discard_scene", which="middle"))]
    assert plans(ready("camera actor", triggers=pink).game.view(), MIDDLE) == []


def test_the_first_of_two_pieces_is_built_when_there_are_dice_for_one():
    play = table(
        "art art", floor=(), roles=("runner", "editor"), storyboard=takes("duo", "tragic0")
    )
    plan = best(play)
    assert (plan.shoots, plan.odds.shot, len(plan.tiles), len(plan.missing)) == (False, 0, 1, 3)
    assert plans(play.game.view(), 2) == []
