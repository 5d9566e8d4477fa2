"""An offer of a seat stands only for as long as it is meant."""

import pytest

from bot.film.player import DAY, HOUR
from tests.bot.table import controls, labels, parts, text


@pytest.fixture
async def offered(trio):
    """Ada has offered her seat to Di."""
    await trio.slash(trio.people[0], "film handover", to=trio.people[3])
    trio.invitation = trio.public()[-1]
    trio.accept = controls(trio.invitation)[0]
    return trio


async def assert_lapsed(table):
    di = table.people[3]
    assert not controls(table.message(table.invitation.id))
    assert "no seat free" in text(await table.press_late(di, table.accept, table.invitation))
    assert "no seat free" in text(await table.slash(di, "film join"))
    assert (await table.film()).seat_of(table.people[0].id) == 0


async def test_it_lapses_at_the_players_next_move(offered):
    await offered.move(offered.people[0], "place")

    await assert_lapsed(offered)


@pytest.mark.parametrize("paused", [False, True])
async def test_it_lapses_after_a_day(offered, paused):
    if paused:
        await offered.slash(offered.people[1], "film pause")
    await offered.env.advance_time(DAY - HOUR)
    assert "Take the seat" in labels(offered.message(offered.invitation.id))
    await offered.env.advance_time(2 * HOUR)

    await assert_lapsed(offered)


async def test_it_lapses_after_a_day_even_if_no_timer_has_run(offered):
    offered.env.bot.studio.alarm.stop()
    await offered.env.advance_time(DAY)

    assert "no seat free" in text(await offered.slash(offered.people[3], "film join"))


@pytest.mark.parametrize(("label", "entitled"), [("Decline", 3), ("Withdraw", 0)])
async def test_the_invitee_can_decline_and_its_maker_withdraw(offered, label, entitled):
    for person in offered.people[:5]:
        if person is not offered.people[entitled]:
            await offered.press(person, label, offered.invitation)
    assert (await offered.film()).seats[0].offered_to == offered.people[3].id
    await offered.press(offered.people[entitled], label, offered.invitation)

    await assert_lapsed(offered)


async def test_it_is_shown_and_can_be_withdrawn_in_seats(offered):
    panel = await offered.slash(offered.people[0], "film seats")
    assert "on offer until" in text(panel)
    await offered.press(offered.people[0], "Withdraw", panel)

    await assert_lapsed(offered)


async def test_a_second_offer_replaces_the_first(offered):
    await offered.slash(offered.people[0], "film handover", to=offered.people[4])

    await assert_lapsed(offered)


async def test_it_lapses_when_the_invitee_takes_another_seat(offered):
    bo, di = offered.people[1], offered.people[3]
    await offered.slash(bo, "film leave")
    await offered.press(di, "Take the seat", offered.saying("is free"))

    assert (await offered.film()).seats[0].offered_to is None
    assert not controls(offered.message(offered.invitation.id))


async def test_it_outlasts_other_peoples_moves(trio):
    ada, bo, _, di = trio.people[:4]
    await trio.slash(bo, "film handover", to=di)
    await trio.slash(ada, "endturn")
    await trio.slash(di, "film join")

    assert await trio.awaited() == [di]


@pytest.mark.parametrize("command", ["hand", "film snooze", "film board", "endturn", "undo"])
async def test_an_offer_made_in_a_players_absence_lapses_when_they_turn_up(trio, command):
    ada, bo, _, di = trio.people[:4]
    await trio.env.advance_time(DAY)
    panel = await trio.slash(bo, "film seats")
    menu = next(part for part in parts(panel) if "Ada's seat" in part.get("placeholder", ""))
    await bo.select(panel.response, [di], custom_id=menu["custom_id"])
    assert trio.pings()[-1] == di.id
    await trio.slash(ada, command)

    assert "no seat free" in text(await trio.slash(di, "film join"))
