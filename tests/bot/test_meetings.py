import pytest

from bot.film.player import HOUR
from tests.bot.fingers import control
from tests.bot.table import alt_texts, controls, labels, text


@pytest.fixture
async def trio(table):
    """Three players, each holding Ideas that can always be played and ask nothing more."""
    await table.start(players=3)
    state = (await table.film()).game.state
    simple = [idea.id for idea in state.content.ideas.values() if idea.effects[-1].do == "lasting"]
    others = [idea for idea in state.content.ideas if idea not in simple[:3]]
    hands = tuple((simple[seat], *others[2 * seat : 2 * seat + 2]) for seat in range(3))
    await table.rig(hands=hands, idea_deck=tuple(others[6:]), problems=(None, None, None))
    table.titles = [state.title_of(hand[0]) for hand in hands]
    return table


async def pitch(table, seat):
    person = table.people[seat]
    return await table.press(person, table.titles[seat], await table.press(person, "Pitch an Idea"))


async def test_a_hand_is_ephemeral_drawn_and_in_text(trio):
    hand = await trio.slash(trio.people[1], "hand")

    assert hand.ephemeral
    assert trio.titles[1] in text(hand)
    assert trio.titles[1] in alt_texts(hand)[0]
    assert trio.titles[0] not in text(hand)


async def test_pitchers_are_pinged_pick_in_secret_and_are_revealed_together(trio):
    ada, bo, cy = trio.people[:3]
    own = await trio.slash(ada, "meeting")
    assert trio.pings() == [bo.id, cy.id]

    await trio.press(ada, trio.titles[0], own)
    cys_hand = await trio.press(cy, "Pitch an Idea")
    await pitch(trio, 1)
    waiting = text(await trio.live())
    assert "**Bo** has pitched" in waiting
    assert f"🕒 {cy.mention}" in waiting
    assert not any(title in waiting for title in trio.titles)
    assert "You have pitched" in text(await trio.slash(bo, "play", move="pitch anything"))

    await trio.restart()
    await trio.press(cy, trio.titles[2], cys_hand)
    revealed = text(await trio.live())
    assert all(title in revealed for title in trio.titles)
    assert trio.pings() == [bo.id, cy.id, ada.id]


async def test_the_active_player_plays_saves_and_the_meeting_leaves_one_record(trio):
    ada, bo, cy = trio.people[:3]
    await trio.slash(ada, "meeting")
    form = await trio.press(bo, "with a line", await trio.press(bo, "Pitch an Idea"))
    choice = form.modal["components"][0]["component"]["options"][0]["value"]
    await bo.submit_modal(form, {"idea": [choice], "say": "Trust [me](https://example.com)"})
    assert "Trust" not in text(await trio.live())
    await pitch(trio, 2)
    await pitch(trio, 0)
    assert "Trust \\[me\\](https:\u200b//example.\u200bcom)" in text(await trio.live())

    for voter in (bo, cy, cy):
        await trio.press(voter, f"^Play {trio.titles[2]}")
    assert "2 to play" in text(await trio.live())
    assert "watching" in text(await trio.press(trio.people[5], "^Save "))
    await trio.press(ada, f"^{trio.titles[1]}")
    await trio.press(ada, f"^{trio.titles[0]}")

    state = (await trio.film()).game.state
    assert [state.title_of(each.source) for each in state.lasting] == [trio.titles[1]]
    assert state.title_of(state.todo[0]) == trio.titles[0]
    assert [len(hand) for hand in state.hands] == [3, 3, 3]
    _, record, turn = trio.public()
    assert "▶️ played" in text(record)
    assert not controls(record)
    assert control(turn, "details")


async def test_prepared_players_make_a_meeting_with_no_waiting(trio):
    for seat, person in enumerate(trio.people[:3]):
        await trio.press(
            person, f"Standing pitch: {trio.titles[seat]}", await trio.slash(person, "hand")
        )
    await trio.slash(trio.people[0], "meeting")

    assert "Play which Idea?" in text(await trio.live())
    assert trio.pings() == []
    assert [seat.standing_pitch for seat in (await trio.film()).seats] == [None] * 3


async def test_a_standing_pitch_is_dropped_with_its_card(trio):
    ada = trio.people[0]
    await trio.press(ada, f"Standing pitch: {trio.titles[0]}", await trio.slash(ada, "hand"))
    await trio.press(ada, f"^{trio.titles[0]}", await trio.press(ada, "^Refresh ·"))

    assert (await trio.film()).seats[0].standing_pitch is None


async def test_a_player_gone_for_good_has_a_card_pitched_after_their_waking_hours(trio):
    ada, _, cy = trio.people[:3]
    await trio.slash(cy, "me", quiet_from=2, quiet_until=10)
    await trio.slash(ada, "meeting")
    await pitch(trio, 0)
    await pitch(trio, 1)

    await trio.env.advance_time(20 * HOUR - 60)
    assert (await trio.film()).game.deciders == (2,)
    await trio.env.advance_time(120)
    assert "Pitched for **Cy**" in text(await trio.live())
    assert trio.pings()[-1] == ada.id


async def test_an_idea_that_might_help_reveals_nothing_more(trio):
    bo = trio.people[1]
    await trio.press(bo, "might help", await trio.slash(bo, "hand"))

    shown = text(await trio.live())
    assert "**Bo**: “I have an Idea that might help.”" in shown
    assert trio.titles[1] not in shown


async def test_with_four_players_the_active_one_picks_three_by_name(table):
    await table.start(players=4)
    await table.rig(problems=(None, None, None))
    await table.slash(table.people[0], "meeting")
    assert "Who pitches?" in text(await table.live())

    await table.press(table.people[0], "Bo, Cy and Di")
    assert table.pings() == [person.id for person in table.people[1:4]]
    assert "Pitch an Idea" in labels(await table.live())


async def test_time_that_the_bot_was_down_does_not_cost_a_pitcher_their_choice(trio):
    await trio.slash(trio.people[0], "meeting")
    trio.env.bot.studio.alarm.stop()
    await trio.env.advance_time(48 * HOUR)
    await trio.restart()
    await trio.env.advance_time(HOUR / 2)
    assert (await trio.film()).game.deciders == (0, 1, 2)

    await trio.env.advance_time(HOUR)
    assert "Pitched for **Ada**" in text(await trio.live())
    assert trio.pings()[-1] == trio.people[0].id


async def test_a_pitcher_who_has_left_the_server_holds_up_no_meeting(trio):
    await trio.slash(trio.people[0], "meeting")
    await pitch(trio, 0)
    await pitch(trio, 1)
    trio.env.guild.remove_member(trio.people[2])
    await trio.env.advance_time(4 * HOUR + 60)

    assert "Pitched for **Cy**" in text(await trio.live())
