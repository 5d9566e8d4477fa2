"""Building the Set, and shooting Scenes on it."""

import pytest

from engine.state import Take, Tile
from tests.engine.table import (
    ALL_BLUE,
    SHOT,
    content,
    dice,
    do,
    film,
    gain,
    ready,
    rule,
    table,
    takes,
)

FULL = ("snag0", "snag1", "snag2")
DUO = takes("comedic0", "duo", "digital")


def test_building_costs_a_dollar_and_turns_up_the_next_piece():
    play = table("art art").play("act build art art", "put plank A1 90")
    assert (play.budget, play.offer, play.decision) == (9, ("flat1", "flat0"), None)
    assert play.set(pool=("art",)).starting("place B") == ["place B1 art", "place B2 art"]
    assert "shut down" in table("art art", budget=1).refusal("act build art art")


def test_a_new_piece_stays_inside_the_set_and_clear_of_pieces_and_dice():
    play = table("art art", tiles=(Tile("wild", "A1", 0),), dice=dice("locked", "C3=art"))
    corners = {move.split()[2] for move in play.play("act build art art").starting("put plank")}
    assert corners == {"C1", "D1", "D2", "D3", "A3", "A4", "B4", "C4", "D4"}


def test_a_covered_centre_takes_no_die():
    assert "place C3 art" not in table("art", tiles=(Tile("plank", "B2", 0),)).moves


def test_rearranging_is_free_and_checks_only_the_final_layout():
    play = table("art art", tiles=(Tile("wild", "A1", 0), Tile("art", "C1", 0)))
    play.play("act build art art", "put wild C1 0")
    assert "done" not in play.moves and not play.starting("put plank")
    play.play("put art A1 180")
    assert (set(play.tiles), play.budget) == ({Tile("wild", "C1", 0), Tile("art", "A1", 2)}, 10)


def test_a_pushed_piece_always_has_somewhere_to_go():
    tiles = tuple(Tile(f"flat{n}", at, 0) for n, at in enumerate(("A1", "C1", "A3", "C3"), 1))
    play = table(
        "art art", tiles=tiles, piece_stacks=((), ()), floor=("E1",), dice=dice("locked", "E1=art")
    )
    play.play("act build art art", "put flat1 B2 0")
    assert "put flat2 D2 0" in play.moves and "put flat2 D3 0" not in play.moves
    while play.arranging:
        play.play(play.moves[-1])
    assert len(play.tiles) == 4


@pytest.mark.parametrize(
    ("moves", "budget"),
    [
        (["put wild D4 0", "done"], 10),
        (["put wild D4 0", "put plank A1 0"], 9),
        (["put plank A1 0", "put wild D4 0"], 9),
    ],
)
def test_set_design_builds_and_moves_in_either_order(moves, budget):
    play = table("art art", tiles=(Tile("wild", "A1", 0),)).play("act design art art", *moves)
    assert (play.budget, play.arranging) == (budget, None)


@pytest.mark.parametrize("status", ["placed", "locked", "used"])
def test_a_piece_with_a_die_on_it_stays_put(status):
    play = table("art art", tiles=(Tile("wild", "A1", 0),), dice=dice(status, "A1=art"))
    assert not play.starting("discard")
    assert not play.play("act build art art").starting("put wild")


def test_a_discarded_piece_goes_under_the_chosen_stack_for_free():
    play = table(tiles=(Tile("wild", "A1", 0),)).play("discard wild 2")
    assert (play.tiles, play.piece_stacks[1], play.budget) == ((), ("flat3", "wild"), 10)


def test_a_pattern_turns_but_is_never_mirrored():
    play = table("camera actor light", floor=("A1", "B1", "A2", "B2"))
    assert set(play.starting("shoot top")) == {
        f"shoot top {SHOT}",
        "shoot top A1=light B1=camera B2=actor",
        "shoot top B1=light A2=actor B2=camera",
        "shoot top A1=actor A2=camera B2=light",
    }


@pytest.mark.parametrize(
    ("slot", "dials", "left"),
    [
        ("top", (6, 9, 5), ("tragic0", "violent0")),
        ("middle", (7, 8, 5), ("comedic0", "violent0")),
        ("bottom", (8, 8, 4), ("comedic0", "tragic0")),
    ],
)
def test_storyboard_slots(slot, dials, left):
    play = ready().play(f"shoot {slot} {SHOT}")
    assert (play.dials, play.storyboard) == (dials, takes("dramatic0", *left))
    assert play.play("end").dice == ()


def test_the_bottom_slot_stops_at_the_bottom_of_the_track_and_the_bonus_follows():
    play = ready(quality=0, storyboard=takes("duo", "mixed", "prize"))
    assert play.play(f"shoot bottom {SHOT}").dials == (9, 8, 2)


def test_the_last_dollar_cannot_be_spent_on_a_scene():
    play = ready(budget=3)
    assert play.starting("shoot") == [f"shoot bottom {SHOT}"]
    assert "shut down" in play.refusal(f"shoot middle {SHOT}")


def test_a_scene_takes_the_lowest_empty_slot():
    play = ready(editing=film("duo", None, "mixed")).play(f"shoot top {SHOT}")
    assert play.editing == film("duo", "comedic0", "mixed")


def test_quentin_completes_the_set_up_that_sofia_locked_in():
    play = ready().play("place A1 camera", "place B1 actor", "end").set(pool=("art", "vfx"))
    play.play("shoot middle A1=camera B1=actor A2=vfx")
    assert (play.film, play.pool) == ((Take("tragic0"),), ("art",))


def test_only_the_patterns_dice_are_spent_and_a_second_scene_needs_others():
    play = table("camera actor light " * 2, floor=ALL_BLUE).play("place E5 light")
    play.play(f"shoot middle {SHOT}")
    assert dice("placed", "E5=light")[0] in play.dice
    assert not any("A1" in move for move in play.starting("shoot"))
    assert len(play.play("shoot bottom D4=actor D5=camera E5=light").film) == 2


def test_there_is_no_sixth_scene_but_the_turn_goes_on():
    play = ready(editing=film(*(f"sentimental{n}" for n in range(5))))
    assert "five Scenes" in play.refusal(f"shoot top {SHOT}")
    assert play.starting("act compromise")


def _on(piece, pool="art sound", **fields):
    return table(pool, storyboard=DUO, tiles=(Tile(piece, "A1", 0),), **fields)


@pytest.mark.parametrize(
    ("piece", "dials", "problem"),
    [("discount", (8, 8, 5), None), ("quality", (7, 8, 6), None), ("problem", (7, 8, 5), "snag3")],
)
def test_spaces_with_a_bonus_or_penalty(piece, dials, problem):
    play = _on(piece).play("shoot middle A1=art B1=sound")
    assert (play.dials, play.problems[0]) == (dials, problem)


def test_a_problem_space_cannot_be_used_with_a_full_queue():
    assert "no room" in _on("problem", problems=FULL).refusal("shoot middle A1=art B1=sound")


def test_a_bonus_that_draws_a_problem_is_withheld_with_a_full_queue():
    bonus = [gain(budget=5), do("draw_problem")]
    scene = {"moods": ["tragic"], "pattern": ["camera actor", "light"], "picture": ["🎬"]}
    cards = content(scenes={"risky": scene | {"bonus": bonus}})
    for queue, budget in ((FULL, 6), ((None,) * 3, 11)):
        play = ready(cards=cards, problems=queue, storyboard=takes("risky", "duo", "mixed"))
        assert play.play(f"shoot top {SHOT}").budget == budget


def test_discounts_add_up_and_stop_at_nothing():
    for amount, budget in ((-1, 9), (-5, 10)):
        play = _on("discount", rules=[rule("scene_cost", amount=amount)])
        assert play.play("shoot middle A1=art B1=sound").budget == budget


def test_spaces_that_mind_the_face():
    only = _on("art", "vfx vfx sound")
    assert only.starting("place A1") == ["place A1 vfx"]
    assert only.starting("shoot") == ["shoot middle A1=vfx B1=sound"]
    assert _on("no-vfx", "art vfx").starting("place A1") == ["place A1 art"]
    wild = _on("wild", "light sound").starting("shoot")
    assert wild == ["shoot middle A1=light B1=sound", "shoot bottom A1=light B1=sound"]
    assert not _on("plank", "light sound").starting("shoot")


@pytest.mark.parametrize(
    ("law", "pool", "shot"),
    [
        (rule("mirroring"), "camera actor light", "A1=camera B1=light A2=actor"),
        (rule("one_die_short"), "camera actor", "A1=camera B1=actor"),
        (rule("one_wrong_face"), "camera actor art", "A1=camera B1=actor A2=art"),
        (rule("any_faces"), "art art art", "A1=art B1=art A2=art"),
        (
            rule("stand_in", face="art", counts_as="light"),
            "camera actor art",
            "A1=camera B1=actor A2=art",
        ),
        (rule("stand_in", face="art", counts_as="any"), "art art art", "A1=art B1=art A2=art"),
    ],
)
def test_rules_that_allow_a_shot(law, pool, shot):
    assert f"shoot top {shot}" not in ready(pool).moves
    assert f"shoot top {shot}" in ready(pool, rules=[law]).moves


def test_one_die_short_can_shoot_on_the_bare_centre():
    assert (
        "shoot middle C3=art" in table("art", storyboard=DUO, rules=[rule("one_die_short")]).moves
    )


@pytest.mark.parametrize(
    "law",
    [
        rule("tame_vfx"), rule("no_rotation"), rule("block_slot", slot="top"),
        rule("block_mood", mood="comedic"), rule("ban_face", face="light", where="set"),
        *(rule("block_set", area=area) for area in ("A", "2", "B1")),
    ],
)  # fmt: skip
def test_rules_that_stop_a_shot(law):
    position = {"pool": "camera vfx light", "floor": ("A1", "B1", "B2")}
    assert ready(**position).starting("shoot top") == ["shoot top A1=light B1=camera B2=vfx"]
    assert not ready(**position, rules=[law]).starting("shoot top")


def test_a_two_colour_scene_dodges_a_ban_unless_one_card_names_both():
    bans = [rule("block_mood", mood=mood) for mood in ("comedic", "tragic")]
    board = takes("mixed", "duo", "prize")
    assert ready(storyboard=board, rules=bans[:1]).starting("shoot top")
    assert not ready(storyboard=board, rules=bans).starting("shoot top")


@pytest.mark.parametrize(
    ("law", "dials"),
    [
        (rule("no_locking"), (7, 9, 7)),
        (rule("no_scene_bonus"), (6, 9, 5)),
        (rule("no_slot_effects"), (7, 8, 7)),
        (rule("no_gain", resource="quality"), (7, 9, 5)),
        (rule("scene_cost", amount=2, mood="comedic"), (5, 9, 7)),
        (rule("scene_cost", amount=2, mood="tragic"), (7, 9, 7)),
        (rule("scene_cost", amount=2, slot="bottom"), (7, 9, 7)),
    ],
)
def test_rules_that_change_what_a_shot_pays(law, dials):
    play = ready(storyboard=takes("prize", "duo", "mixed"), rules=[law])
    assert play.play(f"shoot top {SHOT}").dials == dials


def test_plain_spaces():
    assert (
        _on("discount", rules=[rule("plain_spaces")]).play("shoot middle A1=art B1=sound").budget
        == 7
    )


@pytest.mark.parametrize(("amount", "budget"), [(2, 6), (-2, 8)])
def test_a_two_colour_scene_takes_the_cheaper_mood(amount, budget):
    law = rule("scene_cost", amount=amount, mood="tragic")
    play = ready(storyboard=takes("mixed", "duo", "prize"), rules=[law])
    assert play.play(f"shoot top {SHOT}").budget == budget
