"""Particular promises, as players meet them."""

import pytest

from bot.screens.finale import finale_screen
from engine.state import Take, Tile
from tests.bot.positions import CALM, ready_to_shoot
from tests.bot.promises import words
from tests.bot.table import controls, labels, text


def entry(message, start):
    return next(each for each in controls(message) if each.label.startswith(start))


async def test_a_shot_that_sets_off_a_problem_is_previewed_and_names_it(game):
    scene = await ready_to_shoot(game, problems=("take-ninety-four", None, None))
    preview = await game.press(game.people[0], f"^Shoot {scene.title}.*…")

    assert "Take Ninety-Four: −1 Schedule" in text(preview)
    assert not (await game.film()).game.state.film


async def test_a_shot_from_a_space_that_draws_a_problem_says_so(game):
    content = (await game.film()).game.state.content
    piece = next(card for card in content.pieces.values() if "problem" in card.clockwise)
    scene = await ready_to_shoot(game)
    x, y, _ = scene.dice[0]
    turns = -piece.clockwise.index("problem") % 4 + 2  # at its bottom right, on the first die
    floor = tuple(f"{'ABCDE'[x + 1]}{y + 2}" for x, y, _ in scene.dice)
    await game.rig(
        tiles=(Tile(piece.id, f"{'ABC'[x]}{y + 1}", turns % 4),), floor=floor, offer=(None, None)
    )
    preview = text(await game.press(game.people[0], f"^Shoot {scene.title}.*…"))

    assert "Draws a Problem" in preview
    assert "unless the new Problem changes that" in preview


async def test_the_end_of_the_turn_says_what_it_will_cost(game):
    await game.rig(problems=("hotel-minibar", "waiting-for-cloud", None))
    assert (
        "As the turn ends: Waiting for Cloud rolls a die · Hotel Minibar: −$1. "
        "All told: −$1, −1 Schedule, unless the roll changes that"
    ) in text(await game.live())


async def test_a_dearer_set_piece_is_priced_on_the_menu(game):
    await game.rig(problems=("plywood-shortage", None, None))
    assert entry(await game.live(), "Build").detail.startswith("Building now costs $2.")


async def test_a_scene_is_not_sold_for_nothing_unannounced(game):
    state = (await game.film()).game.state
    await game.rig(
        problems=("the-auditor", None, None),
        todo=("sell-it-as-stock", None),
        editing=(Take(state.scene_deck[0]), None, None, None, None),
    )
    assert "The Auditor stops the +$6" in entry(await game.live(), "Play Sell It").detail

    asked = await game.press(game.people[0], "^Play Sell It")
    assert "The Auditor stops the +$6" in text(asked)
    assert (await game.film()).game.state.film


async def test_refresh_is_not_marked_as_it_can_be_undone(game):
    assert "❗" not in entry(await game.live(), "Refresh").label
    await game.press(game.people[0], "^Refresh")
    assert "Undo" in labels(await game.live())


async def test_details_leave_out_a_bonus_that_a_card_has_cancelled(game):
    state = (await game.film()).game.state
    prize = next(scene for scene in state.content.scenes.values() if scene.quality == 2)

    async def scenes(**fields):
        await game.rig(storyboard=(None, Take(prize.id), None), **fields)
        details = await game.press(game.people[0], "Details")
        return text(await game.press(game.people[0], "Scenes", details))

    assert "+2 Quality" in await scenes(**CALM)
    cancelled = await scenes(problems=("hair-in-the-gate", None, None))
    assert "+2 Quality" not in cancelled
    assert "Hair in the Gate cancels" in cancelled


@pytest.mark.parametrize(
    ("company", "lines"),
    [
        (None, ["+5 Quality from", "−3 Quality, as the track ends at 17"]),
        ("laurel-laurel", ["+5 Quality from **Laurel & Laurel**", "−8 Quality, as the track"]),
        ("mockbuster-inc", ["+5 Quality from", "−10 Quality from **Mockbuster Inc.**"]),
    ],
)
async def test_a_score_sheet_has_a_line_for_the_company_and_the_tracks_end(table, company, lines):
    await table.start(players=1, expansion=True, **({"company": company} if company else {}))
    state = (await table.film()).game.state
    halves = (*state.content.tops.values(), *state.content.bottoms.values())
    half = next(each for each in halves if (each.form, each.points) == ("each", 1))
    rest = state.content.bottoms if half.id in state.content.tops else state.content.tops
    other = next(each for each in rest.values() if half.moods[0] not in each.moods)
    top, bottom = (half, other) if half.id in state.content.tops else (other, half)
    middle = next(each for each in state.content.middles.values() if not each.bans)
    tokens = [genre for genre, count in middle.requires.items() for _ in range(count)]
    film = tuple(
        Take(scene, tuple(tokens[2 * slot : 2 * slot + 2]), half.moods[0])
        for slot, scene in enumerate(state.scene_deck[:5])
    )
    await table.rig(editing=film, script=(top.id, middle.id, bottom.id), quality=15, **CALM)
    await table.slash(table.people[0], "endturn", confirm=True)

    sheet = words(finale_screen(await table.film()))
    assert [line for line in lines if line not in sheet] == []
    missed = "Laurel & Laurel needed at least 4 different moods in the Editing Room (it has 1)"
    assert (missed in sheet) == (company == "laurel-laurel")


async def test_the_shoot_command_previews_a_shot_that_sets_something_off(game):
    await ready_to_shoot(game, problems=("take-ninety-four", None, None))
    assert "Take Ninety-Four" in text(await game.slash(game.people[0], "shoot"))
    assert not (await game.film()).game.state.film

    await game.slash(game.people[0], "shoot", confirm=True)
    assert (await game.film()).game.state.film


async def test_a_scene_with_a_banned_genre_is_not_shot_or_prepared_unannounced(table):
    await table.start(players=1, expansion=True)
    state = (await table.film()).game.state
    middle = next(card for card in state.content.middles.values() if "horror" in card.bans)
    script = (state.script[0], middle.id, state.script[2])
    scene = await ready_to_shoot(table, script=script, decision=None, agenda=(), **CALM)
    await table.rig(storyboard=(None, Take(scene.id, ("horror",)), None))
    shot = await table.press(table.people[0], f"^Shoot {scene.title}.*…")
    assert "The Script bans Horror" in text(shot)

    await table.rig(pool=(await table.film()).game.state.pool[1:], offer=(None, None))
    set_up = await table.press(table.people[0], f"^Prepare {scene.title}")
    assert "The Script bans Horror, which this Scene has" in text(set_up)


@pytest.mark.parametrize(
    ("idea", "fields", "said"),
    [
        (
            "bet-the-catering",
            {"problems": ("the-auditor", None, None)},
            "The Auditor stops the +$3",
        ),
        ("kill-your-darlings", {"quality": 17}, "Quality goes no higher than 17"),
    ],
)
async def test_a_gain_that_cannot_come_is_named_on_the_menu(game, idea, fields, said):
    await game.rig(todo=(idea, None), **fields)
    assert said in entry(await game.live(), "Play ").detail


async def test_a_problem_that_another_stops_is_named_with_it(game):
    await game.rig(
        problems=("feng-shui-guru", "wrong-glue", None), tiles=(Tile("kitchen-set", "A1", 0),)
    )
    assert "Feng Shui Guru: Wrong Glue holds the pieces still" in text(await game.live())


async def test_an_idea_that_will_be_played_unasked_is_named(game):
    await game.rig(roles=("star", "editor"), todo=("product-placement", None))
    detail = entry(await game.live(), "Star Power").detail
    assert detail.startswith("In all +$4, −3 Quality · Plays Product Placement")
