"""`/play` and `/suggest` with words that are not the notation."""

import pytest

from tests.bot.positions import ready_to_shoot
from tests.bot.table import labels, text


async def test_end_turn_ends_the_turn(game):
    await game.slash(game.people[0], "play", move="end turn")
    assert (await game.film()).turn == 2


async def test_a_fragment_only_lists(game):
    assert labels(await game.slash(game.people[0], "play", move="end tu")) == ["End turn ❗"]
    assert (await game.film()).turn == 1


async def test_a_scene_is_suggested_by_title_and_shot_by_slot(game):
    ada, bo = game.people[:2]
    assert "pattern" in text(await game.slash(ada, "play", move="shoot middle"))
    assert "pattern" in text(await game.slash(bo, "suggest", move="shoot middle"))
    assert "not your move" in text(await game.slash(bo, "play", move="shoot middle"))

    scene = await ready_to_shoot(game)
    await game.slash(bo, "suggest", move=f"shoot {scene.title}")
    assert (await game.film()).suggestions[1][0].startswith("shoot middle")
    await game.slash(ada, "play", move="shoot middle")
    assert (await game.film()).game.state.film[0].scene == scene.id


async def test_a_piece_is_built_by_its_title(game):
    ada, state = game.people[0], (await game.film()).game.state
    title = state.title_of(state.offer[0])
    await game.slash(ada, "play", move="build")
    assert title in text(await game.slash(ada, "play", move="put ballroom A3 0"))
    assert len(labels(await game.slash(ada, "play", move=f"put {title} A3"))) == 4
    await game.slash(ada, "play", move=f"put {title} A3 0")
    assert (await game.film()).game.state.tiles == ((state.offer[0], "A3", 0),)


@pytest.mark.parametrize("typed", ["build", "place actor", "refresh art", "end"])
async def test_a_line_of_the_list_sent_as_text_is_its_move(game, typed):
    ada = game.people[0]
    option = (await game.options(ada, typed))[0]
    await game.slash(ada, "play", move=option["name"])
    assert (await game.film()).log[1].move == option["value"]
