"""People coming and going, and the computer crew."""

import pytest

from bot.film import crew
from bot.film.player import DAY, HOUR
from engine.crew import Advice
from engine.moves import Act, Place, TakeBack
from tests.bot.table import controls, labels, parts, text


async def test_a_computer_plays_its_turn_in_one_message(table):
    ada = table.people[0]
    await table.slash(ada, "film new", first="me")
    await table.press(ada, "Add a computer")
    await table.press(ada, "^Start")
    await table.slash(ada, "endturn")
    await table.pitch_for_computers()

    assert (await table.film()).turn == 3
    assert sum("**Turn 2** · **Computer" in text(each) for each in table.public()) == 1
    assert "Since your last turn" in text(await table.live())


async def test_a_seat_that_is_left_is_played_by_the_computer_until_someone_takes_it(trio):
    ada, _, _, di = trio.people[:4]
    hand = (await trio.film()).game.state.hands[2]
    await trio.slash(trio.people[2], "film leave")
    await trio.press(di, "Take the seat", trio.public()[-1])
    state = (await trio.film()).game.state
    assert state.title_of(hand[0]) in text(await trio.slash(di, "hand"))

    await trio.slash(ada, "film leave")
    await trio.pitch_for_computers()
    film = await trio.film()
    assert film.turn == 2
    assert film.host == trio.people[1].id


async def test_a_table_with_no_human_left_pauses(table):
    await table.start(players=1)
    await table.slash(table.people[0], "film leave")
    await table.env.advance_time(3 * DAY)
    film = await table.film()
    assert (film.paused, film.turn) == ("empty", 1)
    assert "computer plays" not in "".join(map(text, table.public()))

    await table.press(table.people[3], "Take a seat")
    assert await table.awaited() == [table.people[3]]


async def test_a_seat_changes_hands_only_when_the_invitee_accepts(trio):
    ada, bo, _, di, ed = trio.people[:5]
    assert "already have a seat" in text(await trio.slash(ada, "film handover", to=bo))
    await trio.slash(ada, "film handover", to=di)
    invitation = trio.public()[-1]
    assert trio.pings() == [di.id]
    assert "no seat free" in text(await trio.press(ed, "Take the seat", invitation))
    assert await trio.awaited() == [ada]

    await trio.press(di, "Take the seat", invitation)
    assert await trio.awaited() == [di]
    assert "watching" in text(await trio.slash(ada, "hand"))


async def test_after_a_day_of_silence_another_plays_the_turn_without_seeing_the_hand(trio):
    bo = trio.people[1]
    assert "Play this turn for Ada" not in labels(await trio.slash(bo, "film seats"))
    await trio.env.advance_time(DAY)
    await trio.press(bo, "Play this turn for Ada", await trio.slash(bo, "film seats"))
    state = (await trio.film()).game.state
    secret = [state.title_of(idea) for idea in state.hands[0]]

    await trio.press(bo, "^Refresh ·")
    await trio.slash(bo, "hint")
    await trio.slash(bo, "hand")
    seen = str([parts(each) for each in trio.channel.history(viewer=bo)]) + str(
        await trio.options(bo)
    )
    assert not [title for title in secret if title in seen]
    assert (await trio.film()).game.state.hands[0] != state.hands[0]

    await trio.slash(bo, "endturn")
    assert (await trio.film()).cover is None


async def test_the_seat_of_someone_who_left_the_server_can_be_given_away_at_once(trio):
    ada, bo, _, di = trio.people[:4]
    trio.env.guild.remove_member(ada)
    panel = await trio.slash(bo, "film seats")
    assert "has left the server" in text(panel)

    menu = next(part for part in parts(panel) if part.get("placeholder", "").startswith("Give Ada"))
    await bo.select(panel.response, [di], custom_id=menu["custom_id"])
    await trio.slash(di, "film join")
    assert await trio.awaited() == [di]


async def test_the_computer_stands_in_until_the_player_returns(trio):
    ada = trio.people[0]
    asked = await trio.press(ada, "stand in", await trio.slash(ada, "film seats"))
    assert "moves at once" in text(asked)
    assert await trio.awaited() == [ada]
    await trio.press(ada, "Let it stand in", asked)
    await trio.pitch_for_computers()
    assert (await trio.film()).turn == 2

    notice = next(each for each in trio.public() if "I'm back" in labels(each))
    await trio.press(ada, "I'm back", notice)
    assert not (await trio.film()).seats[0].computer
    assert "**Ada** is back" in text(trio.public()[-1])


async def test_the_computer_does_not_claim_to_stand_in_at_an_empty_table(table):
    ada = table.people[0]
    await table.start(players=1)
    await table.press(ada, "stand in", await table.slash(ada, "film seats"))

    assert (await table.film()).paused == "empty"
    assert "does not play on" in "".join(map(text, table.public()))


async def test_the_leave_button_asks_first(trio):
    ada = trio.people[0]
    asked = await trio.press(ada, "^Leave", await trio.slash(ada, "film seats"))
    assert "moves at once" in text(asked)
    assert (await trio.film()).moves == 1

    await trio.press(ada, "Leave the game", asked)
    assert ada.id not in (await trio.film()).users


@pytest.mark.parametrize("label", ["Leave", "Close lobby"])
async def test_a_lobby_button_that_is_pressed_as_the_game_starts_asks_first(table, label):
    ada = table.people[0]
    await table.slash(ada, "film new")
    lobby = await table.live()
    button = next(each for each in controls(lobby) if each.label == label)
    await table.press(ada, "^Start")

    assert "Cancel" in labels(await table.press_late(ada, button, lobby))
    film = await table.film()
    assert (film.status, film.users) == ("playing", [ada.id])


async def test_a_covered_player_who_moves_has_their_turn_back(trio):
    ada, bo = trio.people[:2]
    await trio.env.advance_time(DAY)
    await trio.press(bo, "Play this turn for Ada", await trio.slash(bo, "film seats"))
    await trio.move(ada, "place")

    assert await trio.awaited() == [ada]
    assert "Undone" in text(await trio.slash(ada, "undo"))


@pytest.mark.logs_errors
async def test_a_game_whose_save_cannot_be_read_can_still_be_ended(trio):
    ada = trio.people[0]
    await trio.env.bot.studio.database.write("UPDATE films SET snapshot = '{\"roles\": 3}'")

    assert "cannot be read" in text(await trio.slash(ada, "endturn"))
    assert "one of its players" in text(await trio.slash(trio.people[5], "film end"))
    await trio.slash(ada, "film end")
    assert "Join" in labels(await trio.slash(ada, "film new"))


async def test_a_rematch_is_a_lobby_with_the_same_options_and_computers(table):
    ada, bo, cy = table.people[:3]
    await table.slash(ada, "film new", difficulty="hard", pace="live", first="me")
    for person, label in ((bo, "^Editor"), (cy, "^Join"), (ada, "Add a computer"), (ada, "^Start")):
        await table.press(person, label)
    await table.slash(cy, "film leave")
    await table.slash(ada, "film end")  # before any move, it needs nobody's agreement
    old, ending = await table.film(), await table.live()
    await table.press(bo, "Rematch", ending)
    await table.env.advance_time(2 * DAY)

    film = await table.film()
    assert (film.status, film.host, film.options) == ("lobby", bo.id, old.options)
    assert [(seat.user, seat.role) for seat in film.seats] == [(bo.id, "editor"), (None, None)]
    assert table.pings() == []
    assert "already has a game" in text(await table.press(ada, "Rematch", ending))
    await table.press(ada, "^Join")
    assert (await table.film()).users == [bo.id, ada.id]


async def test_players_narrate_the_premiere(trio):
    ada, bo = trio.people[:2]
    state = (await trio.film()).game.state
    await trio.rig(editing=(*state.storyboard[:2], None, None, None), schedule=1)
    await trio.slash(ada, "endturn", confirm=True)
    ending = await trio.live()
    assert [each.filename for each in ending.attachments] == ["poster.png", "screening.gif"]

    scene = next(each for each in controls(ending) if each.verb == "narrate_form")
    await ada.submit_modal(await trio.press(ada, scene), {"text": "# A `dark` night"})
    assert "\\# A \\`dark\\` night — **Ada**" in text(await trio.live())
    assert "has narrated" in text(await trio.press(bo, "^1\\."))
    assert "1 film, 0 won" in text(await trio.slash(bo, "me"))


async def test_the_log_pages_through_the_whole_story(trio, monkeypatch):
    monkeypatch.setattr("bot.screens.story._PAGE", 500)
    for _ in range(10):
        await trio.slash(
            trio.people[0], "play", move="place C3 " + (await trio.film()).game.state.pool[0]
        )
        await trio.slash(
            trio.people[0],
            "play",
            move=(await trio.options(trio.people[0], "take back from C3"))[0]["value"],
        )
    await trio.slash(trio.people[0], "endturn")

    page = await trio.slash(trio.people[5], "film log")
    assert "**Turn 2**" in text(page)
    assert "**Turn 1**" not in text(page)
    while "Earlier" in labels(page):
        page = await trio.press(trio.people[5], "Earlier", page)
    assert "**Turn 1**" in text(page)


async def test_the_others_are_told_once_when_the_awaited_player_has_left_the_server(trio):
    ada, bo, cy = trio.people[:3]
    trio.env.guild.remove_member(ada)
    await trio.env.advance_time(2 * DAY)

    assert trio.pings() == [bo.id, cy.id]
    assert "has left the server" in text(trio.public()[-1])
    assert "Play this turn for Ada" in labels(await trio.press(bo, "Step in", trio.public()[-1]))


async def test_an_offer_made_in_quiet_hours_pings_when_they_end(trio):
    ada, di = trio.people[0], trio.people[3]
    await trio.slash(di, "me", quiet_from=23, quiet_until=2)
    await trio.slash(ada, "film handover", to=di)
    await trio.env.advance_time(2 * HOUR - 60)
    assert trio.pings() == []

    await trio.env.advance_time(HOUR)
    assert trio.pings() == [di.id]


async def test_someone_who_comes_back_gets_their_own_seat_and_hand(trio):
    bo, cy = trio.people[1:3]
    await trio.slash(bo, "film leave")
    await trio.slash(cy, "film leave")
    await trio.slash(cy, "film join")

    assert (await trio.film()).seat_of(cy.id) == 2


async def test_a_player_who_has_just_stepped_away_keeps_their_seat_and_their_vote(table):
    ada, bo = table.people[:2]
    await table.start(players=2)
    await table.slash(ada, "play", move=(await table.options(ada, "place"))[0]["value"])
    await table.press(bo, "stand in", await table.slash(bo, "film seats"))

    assert "Give Bo" not in str(parts(await table.slash(ada, "film seats")))
    await table.slash(ada, "film end")
    assert (await table.film()).status == "playing"
    assert table.pings()[-1] == bo.id


async def test_a_pause_stops_the_clock_on_a_silent_player_without_winding_it_back(trio):
    bo = trio.people[1]
    await trio.env.advance_time(23 * HOUR)
    await trio.slash(bo, "film pause")
    await trio.env.advance_time(DAY)
    await trio.slash(bo, "film resume")
    assert "Play this turn for Ada" not in labels(await trio.slash(bo, "film seats"))

    await trio.env.advance_time(HOUR)
    assert "Play this turn for Ada" in labels(await trio.slash(bo, "film seats"))


def illegal(view, work):
    return Advice((Act("nowhere", ()),), "")


def circular(view, work):
    if view.decision:
        return Advice(view.moves[:1], "")
    return Advice((Place("C3", view.pool[0]), TakeBack("C3", view.pool[0])), "")


@pytest.mark.logs_errors
@pytest.mark.parametrize("advise", [illegal, circular, lambda view, work: 1 / 0])
async def test_a_puzzled_computer_costs_nobody_their_move(trio, monkeypatch, advise):
    monkeypatch.setattr(crew, "advise", advise)
    ada, bo, cy = trio.people[:3]
    await trio.slash(bo, "film leave")
    await trio.slash(ada, "endturn")

    assert (await trio.film()).turn == 3
    assert await trio.awaited() == [cy]
