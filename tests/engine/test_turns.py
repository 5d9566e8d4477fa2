"""Set-up, the steps of a turn, dice on action spaces, and the Problem queue."""

import doctest

import pytest

import engine
from engine import BadSetup, Game, IllegalMove, Setup, UnreadableMove, parse_move
from engine.terms import FACES
from tests.engine.table import BASE, content, dice, do, film, gain, lose, rule, table, when

FULL = ("snag0", "snag1", "snag2")


def test_the_example_in_the_package_runs():
    assert doctest.testmod(engine) == (0, 5)


@pytest.mark.parametrize(("players", "hand"), [(1, 3), (2, 3), (3, 3), (4, 3), (5, 2), (6, 2)])
def test_set_up(players, hand):
    state = Game.start(BASE, Setup(roles=(None,) * players), 4).game.state
    assert (state.budget, state.schedule, state.quality) == (9 + players, 10 - players, 5)
    assert state.hand_sizes == (hand,) * players
    assert len(set(state.roles)) == players
    assert (len(state.scene_deck), len(state.pool), state.floor) == (22, 6, ("C3",))
    assert [len(stack) for stack in state.script_stacks + state.piece_stacks] == [4, 4, 5, 5]
    assert [bool(problem) for problem in state.problems] == [True, False, False]


def test_the_table_chooses_its_difficulty():
    easy = Game.start(BASE, Setup(roles=(None,), difficulty="easy"), 1).game.state
    assert (easy.budget, easy.schedule) == (20, 12)
    setup = Setup(roles=(None,), budget=7, schedule=3, quality_to_win=9, scripts=("top5",))
    own = Game.start(BASE, setup, 1).game.state
    assert (own.budget, own.schedule, own.quality_to_win, own.script[0]) == (7, 3, 9, "top5")


@pytest.mark.parametrize(
    "choice",
    [
        {"roles": ("star", "star")}, {"roles": ("chef",)}, {"company": "nobody"}, {"level": 2},
        {"budget": 0}, {"schedule": 13}, {"scripts": ("top0", "top1")}, {"equipment": 1},
    ],
)  # fmt: skip
def test_a_bad_set_up_is_refused(choice):
    with pytest.raises(BadSetup):
        Game.start(BASE, Setup(**{"roles": (None,), **choice}), 1)


def test_solo_play_leaves_out_cards_that_need_other_players():
    cards = content(ideas={"pass": {"effects": [do("pass_hands")]}})
    for players in (1, 2):
        state = Game.start(cards, Setup(roles=(None,) * players), 1).game.state
        assert ("pass" in sum(state.hands, state.idea_deck)) == (players == 2)


@pytest.mark.parametrize(
    "text", ["", "dance", "place C3 banana", "shoot left A1=art", "put a B2 45"]
)
def test_nonsense_is_unreadable(text):
    with pytest.raises(UnreadableMove):
        parse_move(text)


def test_a_move_out_of_turn_is_refused():
    with pytest.raises(IllegalMove, match="someone else"):
        table().play("end", seat=1)


def test_ending_a_turn_ticks_the_schedule_draws_a_problem_and_rolls():
    play = table("art").play("end")
    assert (play.active, play.turn, play.dials, len(play.pool)) == (1, 2, (10, 7, 5), 6)
    assert play.problems == ("snag3", None, None)


def test_with_four_dice_locked_in_the_next_player_rolls_two():
    play = table("art art art art", floor=("A1", "A2", "A3", "A4"))
    play.play(*(f"place A{row} art" for row in (1, 2, 3, 4)), "end")
    assert (len(play.pool), [die.status for die in play.dice]) == (2, ["locked"] * 4)


@pytest.mark.parametrize(
    ("pool", "space", "payments"),
    [
        ("art art vfx", "meeting", ["art", "vfx"]),
        ("art light", "left", ["art light"]),
        ("art art light vfx", "middle", ["art art", "art vfx", "light vfx"]),
        ("art art light vfx", "right", ["art art vfx"]),
        ("art light", "todo", ["art light", "art", "light"]),
        ("art camera light vfx", "gaff", ["camera", "light", "vfx"]),
        ("art", "compromise", []),
    ],
)
def test_each_kind_of_dice_requirement(pool, space, payments):
    play = table(pool, roles=("editor",), problems=FULL, todo=("idea9", None))
    assert play.starting(f"act {space}") == [f"act {space} {each}" for each in payments]


def test_four_alike_takes_four_matching_dice():
    cards = content(actions={"coup": {"need": "four alike", "effects": [gain(budget=1)]}})
    assert table("art art art light", cards=cards).starting("act coup") == []
    enough = table("art art art light vfx", cards=cards)
    assert enough.starting("act coup") == ["act coup art art art vfx"]


def test_vfx_stands_for_any_face_and_no_face_for_vfx():
    star = table("actor art vfx", roles=("star",), todo=("idea9", None))
    assert star.starting("act power") == ["act power actor", "act power vfx"]
    assert table("actor vfx", roles=("extra",)).starting("act extra-1") == ["act extra-1 vfx"]


def test_a_dollar_may_replace_the_second_die_unless_it_is_the_last():
    play = table("art light", todo=("idea9", None))
    assert play.play("act todo art").dials == (9, 8, 6)
    poor = table("art light", todo=("idea9", None), budget=1)
    assert poor.starting("act todo") == ["act todo art light"]
    assert "shut down" in poor.refusal("act todo art")


def test_sofia_locks_in_camera_and_vfx_and_quentin_completes_the_resolve():
    play = table("camera vfx", problems=FULL).play("place right camera", "place right vfx", "end")
    assert len(play.pool) == 4
    play.set(pool=("art", "camera", "vfx"))
    assert play.starting("act right") == ["act right camera", "act right vfx"]
    assert play.play("act right camera").problems == ("snag0", "snag1", None)
    assert play.play("end").dice == ()


def test_a_locked_die_is_rerolled_and_never_just_moved():
    play = table(dice=dice("locked", "C3=art right=art right=art"))
    assert "placed this turn" in play.refusal("take C3 art")
    play.play("reroll right=art")
    assert (len(play.pool), play.dice) == (1, dice("locked", "C3=art right=art"))
    assert play.play("reroll C3=art right=art").dice == ()
    assert not play.starting("reroll")


def test_a_die_placed_this_turn_is_taken_back_with_its_face():
    play = table("art").play("place C3 art")
    assert not play.starting("reroll")
    assert play.play("take C3 art").pool == ("art",)


def test_only_the_owner_completes_a_role_action_but_anyone_rerolls_its_dice():
    play = table("art").play("place compromise art", "end")
    assert not play.starting("act compromise")
    assert "reroll compromise=art" in play.moves


def test_a_space_works_once_a_turn():
    play = table("art art art art", problems=("snag0", None, None)).play("act left art art")
    play.run(do("draw_problem"))
    assert "used this turn" in play.refusal("act left art art")


def test_the_intern_turns_an_unused_die_and_draws_a_problem():
    assert not table("art", dice=dice("locked", "C3=art")).starting("act intern")
    play = table("art light").play("act intern art")
    assert play.keys == [f"light>{face}" for face in FACES if face != "light"]
    assert (play.choose("light>vfx").pool, play.problems[0]) == (("vfx",), "snag3")
    assert "no room" in table("art light", problems=FULL).refusal("act intern art")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("snag0", None, None), ("snag3", "snag0", None)),
        (("snag0", None, "snag1"), ("snag3", "snag0", "snag1")),
        ((None, "snag0", None), ("snag3", "snag0", None)),
        (("snag0", "snag1", None), ("snag3", "snag0", "snag1")),
        (FULL, FULL),
    ],
)
def test_a_new_problem_pushes_others_only_as_far_as_needed(before, after):
    play = table(problems=before, dice=dice("locked", "left=art")).play("end")
    assert (play.problems, play.dice) == (after, dice("locked", "left=art"))


def test_drawing_two_problems_needs_two_free_slots():
    two = do("draw_problem", count=2)
    assert table(problems=("snag0", "snag1", None)).run(two).problems[2] is None
    assert table(problems=("snag0", None, None)).run(two).problems == ("snag4", "snag3", "snag0")


def test_a_problem_drawn_in_mid_turn_undoes_nothing_and_its_hint_is_public():
    sick = {"hint": "crew", "rules": [rule("fewer_dice")], "effects": [lose(quality=1)]}
    play = table("art " * 6, cards=content(problems={"sick": sick}), problem_deck=("sick", "snag0"))
    assert play.game.view().hint == "crew"
    play.run(do("draw_problem"))
    assert (len(play.pool), play.quality, play.hint) == (6, 4, "set")
    assert len(play.play("end").pool) == 5


@pytest.mark.parametrize(("bonus", "dials"), [("budget", (12, 8, 5)), ("schedule", (10, 9, 5))])
def test_the_fifth_problem_resolved_by_any_means_pays_a_bonus(bonus, dials):
    play = table("light", roles=("editor",), problems=(None, None, "snag0"), toward_bonus=4)
    play.play("act gaff light").choose(bonus)
    assert (play.dials, play.toward_bonus) == (dials, 0)


def test_reshuffling_resolved_problems_keeps_the_count():
    play = table(problem_deck=(), resolved=("snag0", "snag1"), toward_bonus=2).play("end")
    assert {play.problems[0], *play.problem_deck} == {"snag0", "snag1"}
    assert (play.resolved, play.toward_bonus) == ((), 2)


def test_gold_standard_keeps_the_queue_full():
    start = Game.start(BASE, Setup(roles=(None,), company="gold"), 1).game.state
    assert all(start.problems) and not start.resolved
    play = table("art art art art", company="gold", problems=FULL).play("act left art art")
    assert play.problems == ("snag3", "snag1", "snag2")
    play.play("act intern art").choose("art>vfx")
    assert (play.problems, play.toward_bonus) == (("snag4", "snag3", "snag1"), 2)
    assert play.play("end").problems == ("snag5", "snag4", "snag3")


def _bossy(need, size):
    rules = [rule("action_dice", action="meeting", need=need)]
    return {"rules": rules, "triggers": [when("turn_end", gain(budget=size))]}


def test_the_company_outranks_problems_from_the_right_and_they_outrank_ideas():
    problems = {face: _bossy(face, n) | {"hint": "set"} for n, face in ((2, "art"), (3, "light"))}
    cards = content(problems=problems, companies={"boss": _bossy("sound", 4)})
    for company, queue, face, order in (
        ("boss", ("art", "light", None), "sound", [4, 3, 2, 1]),
        (None, ("art", "light", None), "light", [3, 2, 1]),
        (None, ("light", "art", None), "art", [2, 3, 1]),
        (None, (None,) * 3, "actor", [1]),
    ):
        pool, idea = "actor art light sound", _bossy("actor", 1)
        play = table(pool, cards=cards, company=company, problems=queue, **idea)
        assert play.starting("act meeting") == [f"act meeting {face}"]
        gains = [event.text for event in play.play("end").events if event.text.startswith("+$")]
        assert gains == [f"+${size}" for size in order]


def test_a_problem_resolved_before_its_trigger_goes_off_does_nothing():
    fine = {"hint": "money", "triggers": [when("turn_end", lose(budget=3))]}
    fixer = {"triggers": [when("turn_end", do("resolve"))]}
    cards = content(problems={"fine": fine}, companies={"fixer": fixer})
    play = table(cards=cards, company="fixer", problems=("fine", None, None))
    assert play.play("end").budget == 10


@pytest.mark.parametrize(
    ("law", "effect"),
    [
        (rule("block_action", action="role"), do("borrow_action")),
        (rule("no_locking"), do("unlock_dice")),
        (rule("block_slot", slot="top"), do("find_scene")),
        (rule("block_slot", slot="top"), do("discard_scene", which="all")),
        (rule("full_queue"), do("move_problems", to="left")),
        (rule("forbid", effects=["rewrite"]), do("rewrite")),
    ],
)
def test_a_card_that_cannot_work_under_the_company_is_never_drawn(law, effect):
    cards = content(ideas={"odd": {"effects": [effect]}}, companies={"strict": {"rules": [law]}})
    for company in (None, "strict"):
        state = Game.start(cards, Setup(roles=(None, None), company=company), 1).game.state
        assert ("odd" in sum(state.hands, state.idea_deck)) == (company is None)


def test_an_empty_dial_loses_at_once():
    assert table(schedule=1).play("end").outcome.cause == "schedule"
    play = table().run(lose(budget=12), gain(budget=5))
    assert (play.budget, play.outcome.cause, play.game.deciders) == (0, "budget", ())


def test_the_last_turn_has_its_end_of_turn_problems_but_no_tick():
    done = film(*(f"sentimental{n}" for n in range(5)))
    play = table(editing=done, schedule=1, quality=12, triggers=[when("turn_end", lose(quality=1))])
    assert (play.play("end").dials, play.outcome.won) == ((10, 1, 11), True)


def test_compromise():
    play = table("art art").play("act compromise art art").choose("quality>budget")
    assert play.dials == (13, 8, 2)
    assert table("art art").play("act compromise art art").choose("schedule>quality").dials == (
        10,
        6,
        8,
    )
    poor = table("art art", budget=3, schedule=2, quality=3).play("act compromise art art")
    assert poor.keys == ["quality>budget", "quality>schedule"]
    assert not table("art art", budget=3, schedule=2, quality=2).starting("act compromise")


def test_a_used_space_opens_again_next_turn():
    play = table("art art").play("act compromise art art").choose("quality>budget")
    assert (play.used, play.play("end").used) == (("compromise",), ())


def test_a_problem_can_act_as_it_is_resolved():
    parting = {"hint": "money", "triggers": [when("resolved", gain(budget=3))]}
    play = table(
        "art art", cards=content(problems={"gift": parting}), problems=("gift", None, None)
    )
    assert play.play("act left art art").budget == 13


def test_a_die_that_would_complete_an_action_is_not_locked_in():
    play = table("art art").play("place build art")
    assert not play.starting(("place build", "place meeting"))


@pytest.mark.parametrize(("locked", "is_told"), [("", False), ("C3=actor", True)])
def test_a_card_is_said_to_take_effect_only_if_it_does(locked, is_told):
    fee = do("if", of="locked_dice", at_least=1, then=[lose(budget=1)])
    play = table(dice=dice("placed", locked), triggers=[when("turn_end", fee)]).play("end")
    assert any(event.cause == "idea0" for event in play.events) == is_told


def test_a_gain_that_the_track_has_no_room_for_is_explained():
    top = BASE.board.quality_max
    play = table(quality=top - 1).run(gain(quality=2))
    told = [event.text for event in play.events]
    assert told[-2:] == ["+1 Quality", f"Quality goes no higher than {top}"]
