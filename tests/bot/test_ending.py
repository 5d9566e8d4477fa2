"""Ending a game early: who may, and how the votes are counted."""

import pytest

from bot.film.player import DAY, HOUR
from tests.bot.table import controls, labels, text


async def status(table):
    return (await table.film()).status


@pytest.fixture
async def asked(game):
    """Two players in mid-game, of whom Bo has asked to stop."""
    await game.move(game.people[0], "place")
    await game.slash(game.people[1], "film end")
    assert await status(game) == "playing"
    return game


async def test_the_button_that_ends_a_game_asks_first(table):
    ada = table.people[0]
    await table.start(players=1)
    asked = await table.press(ada, "End the game", await table.slash(ada, "film seats"))
    assert "ends at once" in text(asked)
    assert await status(table) == "playing"

    await table.press(ada, "End it", asked)
    assert await status(table) == "over"


async def test_ending_early_takes_most_of_the_table_and_a_move_cancels_it(trio):
    ada, bo, cy = trio.people[:3]
    await trio.move(ada, "place")
    assert "watching" in text(await trio.slash(trio.people[5], "film end"))
    await trio.slash(bo, "film end")
    request = trio.public()[-1]
    (agree,) = controls(request)
    await trio.slash(ada, "endturn")
    assert "lapsed" in text(await trio.press_late(cy, agree, request))

    await trio.slash(bo, "film end")
    assert "asked already" in text(await trio.slash(bo, "film end"))
    await trio.press(cy, "Agree", trio.public()[-1])
    assert "Production shut down" in text(trio.public()[-1])
    assert "Join" in labels(await trio.slash(ada, "film new"))


async def test_undo_cancels_a_vote_as_a_move_does(asked):
    await asked.slash(asked.people[0], "undo")

    assert (await asked.film()).end_votes == []


@pytest.mark.parametrize("paused_by_hand", [False, True])
async def test_asking_again_after_a_quiet_week_is_enough(asked, paused_by_hand):
    bo = asked.people[1]
    if paused_by_hand:
        await asked.slash(bo, "film pause")
    await asked.env.advance_time(6 * DAY)
    assert "asked already" in text(await asked.slash(bo, "film end"))
    await asked.env.advance_time(DAY + HOUR)
    assert await status(asked) == "playing"

    await asked.slash(bo, "film end")
    assert await status(asked) == "over"


async def test_a_watcher_cannot_end_a_quiet_game_alone_by_taking_a_seat_in_it(trio):
    watcher = trio.people[5]
    await trio.move(trio.people[0], "place")
    await trio.slash(trio.people[2], "film leave")
    await trio.env.advance_time(8 * DAY)
    await trio.slash(watcher, "film join")

    assert "1 more vote" in text(await trio.slash(watcher, "film end"))


async def test_votes_are_recounted_when_a_player_leaves_and_they_are_warned(asked):
    ada, moves = asked.people[0], (await asked.film()).moves
    question = await asked.press(ada, "^Leave", await asked.slash(ada, "film seats"))
    assert "That ends the game" in text(question)
    await asked.press(ada, "Leave the game", question)

    film = await asked.film()
    assert (film.status, film.moves) == ("over", moves)


async def test_votes_are_recounted_when_a_silent_player_is_stood_in_for(asked):
    bo = asked.people[1]
    await asked.env.advance_time(DAY)
    question = await asked.press(bo, "stands in for Ada", await asked.slash(bo, "film seats"))
    assert "That ends the game" in text(question)
    await asked.press(bo, "Let it stand in", question)

    assert await status(asked) == "over"


@pytest.mark.parametrize("found_by", ["asking", "a reminder"])
async def test_someone_who_has_left_the_server_has_no_vote(asked, found_by):
    asked.env.guild.remove_member(asked.people[0])
    if found_by == "asking":
        await asked.slash(asked.people[1], "film end")
    else:
        await asked.env.advance_time(5 * HOUR)

    assert await status(asked) == "over"


async def test_a_vote_goes_with_the_player_who_cast_it(asked):
    await asked.slash(asked.people[1], "film leave")

    assert await status(asked) == "playing"
    assert not controls(asked.saying("The vote on ending the game has closed"))


@pytest.mark.parametrize("days", [2, 8])
async def test_a_watcher_cannot_end_the_game_of_a_player_who_is_away(table, days):
    ada, watcher = table.people[0], table.people[5]
    await table.start(players=1)
    await table.move(ada, "place")
    await table.press(ada, "stand in", await table.slash(ada, "film seats"))
    await table.env.advance_time(days * DAY)
    assert "watching" in text(await table.slash(watcher, "film end"))

    await table.slash(ada, "film end")
    assert await status(table) == "over"


@pytest.mark.parametrize("left", ["the game", "the server"])
async def test_anyone_can_end_a_game_that_all_of_its_players_have_left(table, left):
    await table.start(players=1)
    if left == "the game":
        await table.slash(table.people[0], "film leave")
    else:
        table.env.guild.remove_member(table.people[0])
    await table.slash(table.people[5], "film end")

    assert await status(table) == "over"


async def test_manage_messages_ends_other_peoples_game_by_command_and_not_by_a_slip(asked):
    moderator = asked.moderator()
    assert "watching" in text(await asked.press(moderator, "Agree", asked.public()[-1]))
    await asked.slash(moderator, "film end")

    assert await status(asked) == "over"


@pytest.mark.parametrize("way", ["command", "button", "agreeing"])
async def test_a_seated_moderator_votes_and_ends_it_alone_only_by_choosing_to(table, way):
    moderator = table.people[3] = table.moderator()
    await table.start(players=4)
    await table.move(table.people[0], "place")
    if way == "command":
        voted = await table.slash(moderator, "film end")
    elif way == "button":
        panel = await table.slash(moderator, "film seats")
        question = await table.press(moderator, "End the game", panel)
        voted = await table.press(moderator, "Vote to end it", question)
    else:
        assert labels(await table.slash(table.people[1], "film end")) == []
        voted = await table.press(moderator, "Agree", table.public()[-1])
    assert moderator.id in (await table.film()).end_votes

    question = await table.press(moderator, "End it alone", voted)
    assert await status(table) == "playing"
    await table.press(moderator, "End it for everyone", question)
    assert await status(table) == "over"
