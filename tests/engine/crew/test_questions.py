"""Every question that an effect can ask gets advice that Hint can show and the game accepts."""

from dataclasses import replace
from random import Random

import pytest

from engine import notation
from engine.crew import advise
from engine.effects.run import HANDLERS
from engine.foresight import Foresight
from engine.moves import Choose
from engine.planner import plans
from engine.planner.pools import Turn
from engine.planner.routes import imagined, spends, start, take
from engine.planner.search import finished
from engine.planner.work import Work
from engine.state import Take, Tile
from engine.vocabulary.compound import Trigger, walk
from tests.engine.table import (
    EFFECT,
    SHOT,
    content,
    dice,
    do,
    film,
    gain,
    lose,
    ready,
    rule,
    takes,
    when,
)
from tests.engine.test_vocabulary import EFFECTS

EITHER = do("choose", options=[{"effects": [lose(budget=1)]}, {"effects": [do("turn_dice")]}])
MORE = [
    *(do("arrange", mode=mode) for mode in ("build", "move", "either", "both")),
    *(do("reroll_dice", count=count) for count in ("any", "all", 1, 2)),
    do("turn_dice", count="all"),
    do("lose_dice", count=4),
    do("recover_dice", count=2, reroll=True),
    do("discard_scene", which="all"),
    do("meeting"),
    EITHER,
]
REST = [
    *(do("tokens", how=how, where="anywhere") for how in ("add", "change", "remove", "move")),
    do("gamble", faces=["art", "light", "vfx"], then=[EITHER], otherwise=[do("turn_dice")]),
    do("lasting", until="turn_end", triggers=[when("turn_end", EITHER)]),
]
EVERY = [*{str(effect): effect for effect, _, _ in EFFECTS}.values(), *MORE, *REST]


def busy(effects, triggers=(), ends_at_once=False, scenes=2, **fields):
    """Four seats, each holding an Idea with these effects, and something for any to act on."""
    mine = {f"mine{n}": {"effects": effects} for n in range(4)}
    cards = content(True, ideas=mine)
    if ends_at_once:
        cards = replace(cards, board=cards.board.model_copy(update={"ends_at_once": True}))
    shot = ("sentimental0", Take("prize", ("crime", "crime")), "mixed", "sentimental1")[:scenes]
    return ready(
        "actor art camera light", cards=cards, roles=("director", "editor", "star", "extra"),
        dice=dice("used", "intern=sound") + dice("placed", "left=actor"), used=("intern",),
        tiles=(Tile("wild", "D1", 0), Tile("art", "D4", 0)), editing=film(*shot),
        storyboard=takes(Take("comedic0", ("western",)), "tragic0", "violent0"),
        problems=("snag0", None, "snag1"), todo=("idea16", "idea17"), triggers=triggers,
        hands=tuple((f"mine{n}", f"idea{n}") for n in range(4)), idea_discard=("idea10", "idea11"),
        equipment=("kit0", "kit4"), spent_equipment=("kit1",), equipment_deck=("kit2", "kit3"),
        **fields,
    )  # fmt: skip


def at_once(effect, **fields):
    return busy([effect], **fields).run(effect)


def in_a_meeting(effect, **fields):
    play = busy([effect, gain(budget=1)], **fields).play("act meeting art").choose("123")
    play.play("pitch mine0", "pitch idea1", "pitch idea2")
    return play.choose("mine0" if "mine0" in play.keys else "idea1")


def as_the_turn_ends(effect, **fields):
    return busy([effect], [when("turn_end", effect)], **fields).play("end")


def after_the_roll(effect, **fields):
    return busy([effect], [when("roll", effect)], **fields).play("end")


def after_the_last_shot(effect, **fields):
    play = busy([effect], [when("shoot", effect)], ends_at_once=True, scenes=4, **fields)
    return play.play(f"shoot middle {SHOT}")


MOMENTS = [at_once, in_a_meeting, as_the_turn_ends, after_the_roll, after_the_last_shot]


def answer_all(play, draw):
    """Checks the advice on each question, and follows it or some other answer."""
    asked = 0
    while play.decision and not play.outcome and asked < 12:
        asked += 1
        seat = play.seat
        view = play.game.view(seat)
        advice = advise(view)
        Foresight(view).preview(advice.moves, check=False)
        game = play.game
        for move in advice.moves:
            game, _ = game.play(seat, move)
        plans(play.game.view(), 1)
        moves = advice.moves if draw.random() < 0.6 else [draw.choice(view.moves)]
        play.play(*map(notation, moves), seat=seat)
    return asked


@pytest.mark.parametrize("who", ["active", "next"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_every_question_of_every_effect_gets_legal_advice(moment, who):
    asked = 0
    for seed, effect in enumerate(EVERY):
        if who != "active" and effect["do"] != "players":
            effect = do("players", who=who, effects=[effect])
        print(effect)  # shown on a failure
        asked += answer_all(moment(effect, schedule=(8, 8, 1)[seed % 3]), Random(seed))
    assert asked >= 30


def test_no_effect_is_left_out():
    words = walk(map(EFFECT.validate_python, EVERY))
    assert {type(word) for word in words} | {Trigger} >= set(HANDLERS)


@pytest.mark.parametrize("first", MORE, ids=str)
def test_a_meeting_can_be_called_from_within_another(first):
    play = busy([first, do("meeting")]).play("act meeting art").choose("123")
    play.play("pitch mine0", "pitch idea1", "pitch idea2")
    assert answer_all(play.choose("mine0"), Random(0)) >= 3


def test_no_die_is_rerolled_when_the_scene_wants_them_all():
    play = ready("camera actor light").run(do("reroll_dice"))
    assert advise(play.game.view(0)).moves == (Choose("none"),)


def test_no_die_is_turned_when_the_scene_wants_them_all():
    play = ready("camera actor light", editing=film(*(f"comedic{n}" for n in range(1, 5))))
    play.set(quality=12).run(do("turn_dice", count=2, to=["sound"]))
    assert advise(play.game.view(0)).moves == (Choose("done"),)


def test_a_placed_die_is_set_aside_when_the_pool_is_short():
    play = ready("art", dice=dice("placed", "A1=camera B1=actor")).run(do("lose_dice", count=2))
    (move,) = advise(play.game.view(0)).moves
    assert len(play.play(notation(move)).dice + play.pool) == 1


@pytest.mark.parametrize(
    ("order", "is_turned"), [(("ban", "gift"), True), (("gift", "ban"), False)]
)
def test_a_route_knows_that_a_ban_stops_only_what_ranks_below_it(order, is_turned):
    gift = [when("resolve", do("turn_dice"))]
    problems = {
        "gift": {"hint": "crew", "triggers": gift},
        "ban": {"hint": "crew", "rules": [rule("forbid", effects=["turn_dice"])]},
    }
    play = ready("art art sound", cards=content(problems=problems), problems=("snag0", *order))
    state, action = imagined(play.game.view(0)), play.content.actions["left"]
    paid = take(start(state), "left", action, spends(state, "left", action)[0])
    (route,) = finished(paid, Work())
    assert any(type(leg) is Turn for leg in route.legs) == is_turned
    assert bool(play.play("act left art art").decision) == is_turned
