"""The planner's previews and the crew's hints, as players meet them."""

import threading

import pytest

from bot.screens.words import plain
from engine import planner
from engine.crew import advise
from engine.state import Take
from engine.terms import FACES
from tests.bot.positions import CALM, ready_to_shoot
from tests.bot.table import alt_texts, controls, labels, text

GOING_LOW = "aiming for Quality 0"


async def one_die_wrong(table, spare=1, **more):
    """The middle Scene lacks one die. With a spare, an Intern can turn another into it."""
    scene = await ready_to_shoot(table, **more)
    pool = (await table.film()).game.state.pool
    useless = [face for face in FACES if face not in (*pool, "vfx")]
    await table.rig(pool=tuple(sorted((*pool[1:], *useless[:spare]))), offer=(None, None))
    return scene


async def test_a_preview_spends_nothing_and_gives_the_chance_of_the_next_roll(game):
    scene = await one_die_wrong(game, spare=0)
    before = (await game.film()).game.save()
    preview = await game.press(game.people[0], f"^Prepare {scene.title}")

    assert "The Set as planned" in alt_texts(preview)[0]
    assert "new Problems aside: **80%**" in text(preview)  # 1 - (4/6) ** 4
    assert (await game.film()).game.save() == before

    await game.press(game.people[0], "then end turn", preview)
    assert [die.status for die in (await game.film()).game.state.dice] == ["locked"] * 2


async def test_a_preview_counts_what_locking_dice_in_will_cost(game):
    scene = await one_die_wrong(game, spare=0, problems=(None, None, "waiting-time"))
    preview = await game.press(game.people[0], f"^Prepare {scene.title}")

    assert "With the turn's end: −$1, −1 Schedule." in text(preview)


async def test_a_turn_with_no_scene_in_reach_says_so(game):
    await game.rig(pool=("sound",), aside=5)

    assert "No Scene is within reach" in text(await game.live())


@pytest.mark.parametrize(
    ("problem", "news"),
    [("permit-pending", "So far, so good"), ("render-crash", "changed the plan")],
)
async def test_a_plan_pauses_at_a_new_problem_and_says_whether_it_still_holds(game, problem, news):
    ada, deck = game.people[0], (await game.film()).game.state.problem_deck
    rest = [card for card in deck if card != problem]
    scene = await one_die_wrong(game, spare=2, problem_deck=(problem, *rest))
    preview = await game.press(ada, f"^Shoot {scene.title}")
    assert "confirm again once the Problem is drawn" in text(preview)

    paused = text(await game.press(ada, "Do it", preview))
    assert news in paused
    title = (await game.film()).game.state.title_of(problem)
    for shown in (paused, text(await game.live())):
        assert any("🆕" in line and title in line for line in shown.splitlines())
    assert not (await game.film()).game.state.film


async def test_a_hint_is_a_legal_move_with_a_reason(game):
    hint = await game.slash(game.people[0], "hint")
    assert hint.ephemeral
    assert plain(advise((await game.film()).game.view(0)).why) in text(hint)

    result = await game.press(game.people[0], "Do it", hint)
    assert (await game.film()).moves > 1 or "Confirm" in str(labels(result))


async def test_a_hinted_answer_comes_with_its_question(game):
    await game.press(game.people[0], "^Get Intern ·")

    assert "**Turn which die? " in text(await game.slash(game.people[0], "hint"))


@pytest.mark.parametrize(("quality", "is_said"), [(1, True), (16, False)])
async def test_hints_and_the_computers_turns_say_when_the_crew_wants_a_flop(game, quality, is_said):
    ada, state = game.people[0], (await game.film()).game.state
    three = (*map(Take, state.scene_deck[:3]), None, None)
    await game.rig(
        quality=quality, editing=three, scene_deck=state.scene_deck[3:], problem_deck=(), **CALM
    )
    await game.rig(pool=(), aside=6)
    assert (GOING_LOW in text(await game.slash(ada, "hint"))) == is_said

    asked = await game.press(ada, "stand in", await game.slash(ada, "film seats"))
    await game.press(ada, "Let it stand in", asked)
    record = next(text(each) for each in game.public() if "**Turn 1**" in text(each))
    assert "🤖 for **Ada**" in record
    assert (GOING_LOW in record) == is_said


async def test_a_table_with_the_planner_off_gets_no_plans_and_keeps_the_editor(table):
    await table.start(players=2, planner=False)
    await table.rig(**CALM)
    await one_die_wrong(table, spare=2)
    shown = controls(await table.live())

    assert not [each for each in shown if each.verb == "plan"]
    assert "Place or lock in dice…" in [each.label for each in shown]


async def test_nothing_is_planned_on_the_event_loop(game, monkeypatch):
    threads, plans = set(), planner.plans

    def watched(*args):
        threads.add(threading.current_thread())
        return plans(*args)

    monkeypatch.setattr(planner, "plans", watched)
    ada, scene = game.people[0], await one_die_wrong(game, spare=0)
    await game.options(ada)
    await game.options(ada, "act")
    await ada.autocomplete(game.channel, "shoot", "scene", "")
    await game.slash(ada, "shoot", scene="middle")
    await game.press(ada, "then end turn", await game.press(ada, f"^Prepare {scene.title}"))

    assert threads
    assert threading.current_thread() not in threads


async def test_a_set_up_that_needs_a_second_piece_still_locks_in_its_dice(game):
    ada, state = game.people[0], (await game.film()).game.state
    big = next(scene for scene in state.content.scenes.values() if len(scene.dice) == 5)
    await game.rig(
        roles=("director", "editor"),  # neither has a build of its own
        storyboard=(None, Take(big.id), None),
        scene_deck=tuple(card for card in state.scene_deck if card != big.id),
    )
    preview = await game.press(ada, f"^Prepare {big.title}")
    assert "It is a start" in text(preview)

    paused = await game.press(ada, "Do it", preview)
    assert "Next: Lock in" in text(paused)
    await game.press(ada, "then end turn", paused)
    film = await game.film()
    assert film.turn == 2
    assert {die.status for die in film.game.state.dice} == {"locked"}
