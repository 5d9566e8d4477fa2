"""Each word that cards are written in, with exact values."""

import pytest

from engine.content.cards import Company, Equipment, Idea, Problem
from engine.state import Take, Tile
from tests.engine.table import (
    B_MOVIE,
    SHOT,
    dice,
    do,
    film,
    gain,
    lose,
    ready,
    rule,
    table,
    takes,
    when,
)

OLD, NEW = Tile("wild", "D1", 0), Tile("art", "D4", 0)
A, B = "sentimental0", "prize"
SPENT = dice("used", "meeting=sound A1=camera")
LOCKED = dice("locked", "right=actor")


def busy():
    return table(
        "art art light", cards=B_MOVIE, dice=SPENT + LOCKED, used=("meeting", "compromise"),
        tiles=(OLD, NEW), editing=film(A, Take(B, ("crime", "crime"))),
        problems=("snag0", None, "snag1"), todo=("idea9", None), idea_discard=("idea10", "idea11"),
        equipment=("kit0",), spent_equipment=("kit1",), equipment_deck=("kit2", "kit3"),
    )  # fmt: skip


def pool(text):
    return {"pool": tuple(text.split())}


CRIME = Take(B, ("crime", "crime"))
EITHER = [{"effects": [gain(budget=1)]}, {"effects": [gain(budget=2)]}]
EFFECTS = [
    (gain(budget=2, schedule=1, quality=3), "", {"dials": (12, 9, 8)}),
    (gain(budget=40, schedule=40, quality=40), "", {"dials": (20, 12, 15)}),
    (lose(budget=2, schedule=1, quality=9), "", {"dials": (8, 7, 0), "outcome": None}),
    (do("pay", budget=9, quality=5), "", {"dials": (1, 8, 0)}),
    (do("pay", budget=10), "", {"dials": (10, 8, 5)}),
    (do("pay", quality=6), "", {"dials": (10, 8, 5)}),
    (do("trade", budget=1, quality=2), "budget>quality", {"dials": (9, 8, 7)}),
    (do("turn_dice", count=2), "art>vfx light>vfx", pool("art vfx vfx")),
    (do("turn_dice", count="any"), "art>vfx done", pool("art light vfx")),
    (do("turn_dice", count="all", faces=["art"], to=["sound"]), "", pool("light sound sound")),
    (do("lose_dice", count=2), "art+light", {**pool("art"), "aside": 2}),
    (do("lose_dice", count="all", faces=["art"]), "", pool("light")),
    (do("recover_dice"), "", pool("art art light sound")),
    (do("recover_dice", source="set"), "", pool("art art camera light")),
    (do("unlock_dice"), "", {**pool("actor art art light"), "dice": SPENT}),
    (do("reopen_actions"), "", {"used": ("compromise",)}),
    (do("remove_piece"), "art", {"tiles": (OLD,)}),
    (do("remove_piece", which="oldest"), "", {"tiles": (NEW,)}),
    (do("remove_piece", which="newest"), "", {"tiles": (OLD,)}),
    (do("remove_piece", which="all"), "", {"tiles": ()}),
    (do("spin_pieces"), "", {"tiles": (OLD._replace(turns=1), NEW._replace(turns=1))}),
    (do("spin_pieces", which="chosen"), "art 270", {"tiles": (OLD, NEW._replace(turns=3))}),
    (do("change_offer"), "", {"offer": ("flat1", "flat3")}),
    (do("change_offer", how="pick"), "flat2", {"offer": ("flat2", "flat0")}),
    (do("mark_floor"), "B2", {"floor": ("C3", "B2")}),
    (do("discard_scene"), "tragic0", {"storyboard": takes("dramatic0", "comedic0", "violent0")}),
    (
        do("reorder_storyboard"),
        "top+middle",
        {"storyboard": takes("tragic0", "comedic0", "violent0")},
    ),
    (
        do("reorder_storyboard", how="reverse"),
        "",
        {"storyboard": takes("violent0", "tragic0", "comedic0")},
    ),
    (
        do("find_scene"),
        "dramatic2",
        {"storyboard": takes("dramatic2", "tragic0", "violent0"), "shown": ()},
    ),
    (do("re_edit"), "1+5 2+3 done", {"editing": film(None, None, CRIME, None, A)}),
    (do("re_edit", how="swap"), "1+2", {"editing": film(CRIME, A)}),
    (do("re_edit", how="reverse"), "", {"editing": film(None, None, None, CRIME, A)}),
    (do("re_edit", how="shift"), "", {"editing": film(None, A, CRIME)}),
    (do("cut_scene"), A, {"editing": film(None, CRIME)}),
    (
        do("swap_footage"),
        f"{B} tragic0",
        {"editing": film(A, "tragic0"), "storyboard": takes("comedic0", CRIME, "violent0")},
    ),
    (do("change_mood"), f"{A} violent", {"editing": film(Take(A, (), "violent"), CRIME)}),
    (do("rewrite", part="bottom"), "end4", {"script": ("top0", "mid0", "end4")}),
    (do("rewrite", part="all", how="next"), "", {"script": ("top1", "mid1", "end1")}),
    (do("draw_problem"), "", {"problems": ("snag3", "snag0", "snag1")}),
    (do("resolve"), "snag1", {"problems": ("snag0", None, None), "toward_bonus": 1}),
    (do("resolve", which="all"), "", {"resolved": ("snag1", "snag0"), "toward_bonus": 2}),
    (do("move_problems", to="left"), "", {"problems": ("snag0", "snag1", None)}),
    (do("move_problems", to="right"), "", {"problems": (None, "snag0", "snag1")}),
    (do("bury_problem"), "", {"problem_deck": tuple(f"snag{n}" for n in (4, 5, 6, 7, 8, 9, 3))}),
    (do("redraw"), "idea1", {"idea_discard": ("idea1", "idea10", "idea11"), "hand_sizes": (3, 3)}),
    (do("redraw", which="all"), "", {"idea_deck": ("idea21", "idea22", "idea23")}),
    (do("play_idea", source="todo"), "", {"quality": 6, "todo": (None, None)}),
    (do("play_idea", source="todo_2"), "", {"quality": 5}),
    (do("play_idea", source="hand"), "idea2", {"quality": 6, "hand_sizes": (3, 3)}),
    (
        do("play_idea", source="deck"),
        "",
        {"quality": 6, "idea_discard": ("idea18", "idea10", "idea11")},
    ),
    (do("save_idea", source="hand"), "idea2", {"todo": ("idea9", "idea2"), "hand_sizes": (3, 3)}),
    (do("save_idea", source="deck"), "", {"todo": ("idea9", "idea18")}),
    (do("discard_todo"), "", {"todo": (None, None), "discard_size": 3}),
    (do("pass_hands"), "", {"hands": (("idea3", "idea4", "idea5"), ("idea0", "idea1", "idea2"))}),
    (do("borrow_action"), "gaff snag0", {"resolved": ("snag0",), **pool("art art light")}),
    (do("borrow_action", whose="own"), "compromise budget>schedule", {"dials": (7, 10, 5)}),
    (do("equipment", how="draw"), "", {"equipment": ("kit0", "kit2")}),
    (do("equipment", how="restore"), "", {"equipment": ("kit0", "kit1"), "spent_equipment": ()}),
    (do("equipment", how="discard"), "", {"equipment": (), "spent_equipment": ("kit1", "kit0")}),
    (do("choose", options=EITHER), "2", {"budget": 12}),
    (do("if", of="pieces", at_least=2, then=[gain(budget=1)]), "", {"budget": 11}),
    (
        do("if", of="pieces", at_most=1, then=[gain(budget=1)], otherwise=[lose(budget=1)]),
        "",
        {"budget": 9},
    ),
    (
        do("players", who="everyone", effects=[do("pay", quality=3), gain(budget=1)]),
        "",
        {"dials": (11, 8, 2)},
    ),
]


@pytest.mark.parametrize(("effect", "answers", "expected"), EFFECTS)
def test_effect(effect, answers, expected):
    play = busy().run(effect).choose(*answers.split())
    assert {field: getattr(play, field) for field in expected} == expected
    assert play.decision is None


@pytest.mark.parametrize(
    ("count", "times"),
    [
        ({"of": "problems"}, 2), ({"of": "pieces"}, 2), ({"of": "scenes"}, 2), ({"of": "moods"}, 2),
        ({"of": "scenes", "mood": "comedic"}, 1), ({"of": "tokens"}, 2), ({"of": "genres"}, 1),
        ({"of": "tokens", "genre": "horror"}, 0), ({"of": "unused_dice"}, 3), ({"of": "todo"}, 1),
        ({"of": "unused_dice", "face": "art"}, 2), ({"of": "locked_dice"}, 1),
        ({"of": "budget"}, 10), ({"of": "schedule"}, 8), ({"of": "quality"}, 5),
    ],
)  # fmt: skip
def test_count(count, times):
    assert busy().run(gain(budget=1, per=count)).budget == 10 + times


def test_effects_that_use_chance():
    plays = [busy().set(draws=draws) for draws in range(24)]
    bet = do("gamble", faces=["art", "vfx"], then=[gain(budget=1)], otherwise=[lose(budget=1)])
    for play in plays:
        play.run(bet)
        assert play.budget == (11 if play.events[-2].text[-1] in "🎨✨" else 9)
        play.run(do("reroll_dice", count=2)).choose("art+art")
        assert "light" in play.pool and len(play.pool) == 3
        play.run(do("re_edit", how="shuffle"), do("rewrite", part="top", how="shuffle"))
        assert set(play.film) == {Take(A), CRIME}
    for field in ("budget", "pool", "editing", "script"):
        assert len({getattr(play, field) for play in plays}) > 1


@pytest.mark.parametrize(
    ("who", "seats"),
    [
        ("next", [1]),
        ("previous", [2]),
        ("others", [1, 2]),
        ("everyone", [0, 1, 2]),
        ("chosen", [0, 2]),
    ],
)
def test_other_players_decide_for_themselves(who, seats):
    play = table(roles=("director", "editor", "star"))
    play.run(do("players", who=who, effects=[do("choose", options=EITHER)]))
    asked = []
    while play.decision:
        asked.append(play.seat)
        play.choose(play.keys[-1])
    assert asked == seats


@pytest.mark.parametrize(
    ("until", "schedules"),
    [
        ("turn_end", [8, 7, 6]),
        ("next_turn_end", [8, 8, 7]),
        ("next_shot", [8, 8, 8]),
        ("game_end", [8, 8, 8]),
    ],
)
def test_how_long_an_effect_lasts(until, schedules):
    play = table().run(do("lasting", until=until, rules=[rule("hold_schedule")]))
    assert [play.play("end").schedule for _ in schedules] == schedules


def test_an_effect_until_the_next_shot_covers_that_shot():
    rules, triggers = [rule("scene_cost", amount=-2)], [when("shoot", gain(quality=1))]
    play = ready().run(do("lasting", until="next_shot", rules=rules, triggers=triggers))
    assert (play.play(f"shoot middle {SHOT}").dials, play.lasting) == ((9, 8, 6), ())


def test_holding_off_problems_until_the_next_turn_ends_skips_one_draw():
    play = table().run(do("lasting", until="next_turn_end", rules=[rule("no_turn_problem")]))
    assert [play.play("end").problems[0] for _ in range(2)] == [None, "snag3"]


@pytest.mark.parametrize(
    ("trigger", "moves", "fires"),
    [
        ({"when": "roll"}, ["end"], 1),
        ({"when": "turn_end"}, ["end"], 1),
        ({"when": "problem"}, ["end"], 1),
        ({"when": "resolve"}, ["act left actor light"], 1),
        ({"when": "shoot"}, ["end"], 0),
        ({"when": "shoot", "mood": "tragic"}, [f"shoot middle {SHOT}"], 1),
        ({"when": "shoot", "mood": "comedic"}, [f"shoot middle {SHOT}"], 0),
        ({"when": "build"}, ["act build light light", "put plank D4 0"], 1),
        (
            {"when": "meeting"},
            ["act meeting light", "pitch idea0", "pitch idea3", "choose idea0", "choose -"],
            1,
        ),
    ],
)
def test_trigger(trigger, moves, fires):
    position = {"pool": "camera actor light light", "problems": ("snag0", None, None)}
    without = ready(**position).play(*moves)
    play = ready(**position, triggers=[{**trigger, "effects": [gain(schedule=2)]}]).play(*moves)
    assert play.schedule - without.schedule == 2 * fires


@pytest.mark.parametrize(
    ("law", "move"),
    [
        (rule("block_action", action="meeting"), "act meeting art"),
        (rule("action_dice", action="meeting", need="pair"), "act meeting art"),
        (rule("ban_face", face="art", where="actions"), "act meeting art"),
        (rule("forbid", effects=["meeting"]), "act meeting art"),
        (rule("tame_vfx"), "act build art vfx"), (rule("no_locking"), "place build art"),
        (rule("no_rerolls"), "reroll right=actor"), (rule("no_striking"), "discard wild 1"),
    ],
)  # fmt: skip
def test_rules_that_take_a_move_away(law, move):
    position = {"pool": "art vfx", "dice": LOCKED, "tiles": (OLD,)}
    assert move in table(**position).moves
    assert table(**position, rules=[law]).refusal(move)


def test_rules_about_building_and_dice():
    def building(law):
        return table("art art", tiles=(OLD,), rules=[law]).play("act build art art")

    assert building(rule("piece_cost", amount=2)).play("put plank A1 0").budget == 7
    assert building(rule("action_cost", action="build", amount=2)).budget == 8
    assert not building(rule("piece_limit", count=1)).starting("put plank")
    assert not building(rule("no_moving")).starting("put wild")
    assert len(table(rules=[rule("fewer_dice", count=2)]).play("end").pool) == 4
    assert table("art", rules=[rule("no_locking")]).play("place C3 art", "end").dice == ()


@pytest.mark.parametrize(
    ("model", "fields", "text"),
    [
        (
            Problem,
            {"triggers": [when("meeting", do("lose_dice"))]},
            "After each meeting, set one unused die aside for the turn.",
        ),
        (
            Problem,
            {"rules": [rule("block_set", area=area) for area in "24"]},
            "Rows 2 and 4 of the Set are Blocked to dice.",
        ),
        (
            Problem,
            {"rules": [rule("block_action", action="role")], "effects": [lose(budget=1)]},
            "Role actions are Blocked. When drawn, lose $1.",
        ),
        (
            Idea,
            {"effects": [do("players", who="next", effects=[do("redraw")])]},
            "The next player must discard an Idea from their hand and draw another.",
        ),
        (Idea, {"effects": [do("choose", options=EITHER)]}, "Either gain $1 or gain $2."),
        (
            Equipment,
            {"need": "any", "effects": [do("lasting", until="turn_end", rules=[rule("tame_vfx")])]},
            "Once, for any die: this turn, the VFX face is not wild.",
        ),
        (
            Company,
            {"rules": [rule("fewer_dice")], "levels": [{"hardness": 1}]},
            "Roll one fewer die each turn.",
        ),
        (
            Idea,
            {"effects": [do("mark_floor")] * 2},
            "Turn a bare square of the Set floor into a blue space (2 times).",
        ),
    ],
)
def test_rules_text(model, fields, text):
    hint = {"hint": "set"} if model is Problem else {}
    assert model(id="card", title="Card", **fields, **hint).text == text
