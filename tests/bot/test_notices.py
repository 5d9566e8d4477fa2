"""Notices keep their buttons, and screens their mentions, only while those mean something."""

import re

import pytest

from bot.film.player import DAY, HOUR
from tests.bot.table import controls, labels, text


async def with_buttons(table):
    live = await table.live()
    return [text(each) for each in table.public() if controls(each) and each.id != live.id]


async def test_only_the_latest_reminder_has_buttons(trio):
    await trio.env.advance_time(2 * DAY)

    assert len(trio.pings()) == 3
    assert await with_buttons(trio) == [text(trio.public()[-1])]


@pytest.mark.parametrize("command", ["endturn", "film snooze", "film end", "film pause"])
async def test_a_reminder_that_has_been_answered_loses_its_buttons_and_mention(trio, command):
    await trio.env.advance_time(5 * HOUR)
    reminder = trio.public()[-1]
    await trio.restart()
    await trio.slash(trio.people[0], command)

    assert not controls(trio.message(reminder.id))
    assert "<@" not in text(trio.message(reminder.id))


async def test_a_seat_that_has_been_taken_is_no_longer_advertised(trio):
    await trio.slash(trio.people[2], "film leave")
    notice = trio.public()[-1]
    await trio.press(trio.people[3], "Take the seat", notice)

    assert "**Cy** left the seat" in text(trio.message(notice.id))
    assert await with_buttons(trio) == []


async def test_a_player_who_is_back_has_no_button_to_come_back(trio):
    bo = trio.people[1]
    await trio.press(bo, "stand in", await trio.slash(bo, "film seats"))
    assert len(await with_buttons(trio)) == 1
    await trio.slash(bo, "film join")

    assert await with_buttons(trio) == []


async def test_stepping_in_closes_the_notice_that_asked_for_it(trio):
    bo = trio.people[1]
    trio.env.guild.remove_member(trio.people[0])
    await trio.env.advance_time(5 * HOUR)
    panel = await trio.press(bo, "Step in", trio.public()[-1])
    await trio.press(bo, "Play this turn", panel)

    assert await with_buttons(trio) == []


async def test_a_quiet_game_that_is_resumed_has_no_resume_button(trio):
    await trio.env.advance_time(8 * DAY)
    await trio.slash(trio.people[1], "film resume")

    assert await with_buttons(trio) == []


async def test_pausing_and_resuming_tell_the_table_who_did_it(trio):
    bo, moderator = trio.people[1], trio.moderator()
    await trio.press(bo, "Pause", await trio.slash(bo, "film seats"))
    assert labels(trio.saying("**Bo** paused the game")) == ["Resume"]
    await trio.slash(moderator, "film resume")

    assert trio.saying("A moderator resumed the game")
    assert await with_buttons(trio) == []


async def test_only_those_who_are_awaited_are_mentioned(trio):
    ada, bo, cy = trio.people[:3]

    async def mentioned():
        return set(map(int, re.findall(r"<@(\d+)>", text(await trio.live()))))

    assert await mentioned() == {ada.id}
    await trio.slash(ada, "meeting")
    await trio.move(ada, "pitch")
    assert await mentioned() == {bo.id, cy.id}
    assert "Turn 1 · **Ada**" in text(await trio.live())
    await trio.slash(ada, "film pause")
    assert await mentioned() == set()
