"""Slow games, on the simulated clock. It starts at midnight UTC."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.film.player import DAY, HOUR, Player
from tests.bot.fingers import control
from tests.bot.table import labels, text


async def watch(table, hours):
    """Each ping over the coming hours, with the hour in which it came."""
    seen = []
    for hour in range(1, hours + 1):
        before = len(table.pings())
        await table.env.advance_time(HOUR)
        seen += [(hour, user) for user in table.pings()[before:]]
    return seen


def moment(text, zone):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


@pytest.mark.parametrize(
    ("night", "hours"), [("2027-03-27", 8), ("2027-10-30", 10), ("2027-06-01", 9)]
)
def test_quiet_hours_follow_daylight_saving(night, hours):
    player = Player(timezone="Europe/London", quiet=(22, 7))
    bedtime = moment(f"{night} 22:00", "Europe/London")

    assert not player.is_quiet(bedtime - 1)
    assert player.awake_from(bedtime) - bedtime == hours * HOUR
    assert player.after_waking(bedtime - HOUR, 2 * HOUR) == bedtime + (hours + 1) * HOUR


async def test_reminders_come_less_and_less_often_and_then_the_game_goes_quiet(table):
    await table.start(players=2)
    ada = table.people[0].id

    assert await watch(table, 9 * 24) == [(h, ada) for h in (4, 12, 28, 52, 76, 100, 124, 148)]
    assert (await table.film()).paused == "idle"
    assert "paused" in text(await table.slash(table.people[0], "endturn"))

    await table.env.advance_time(60 * DAY)
    await table.press(table.people[1], "Resume", table.public()[-1])
    assert table.pings()[-1] == ada
    await table.slash(table.people[0], "endturn")
    assert (await table.film()).turn == 2


async def test_a_live_table_reminds_sooner_but_only_three_times_a_day(table):
    await table.start(players=1, pace="live")
    await table.env.advance_time(6 * 60)

    assert len(table.pings()) == 1
    assert len(await watch(table, 23)) == 2


async def test_two_days_offline_bring_one_reminder(table, monkeypatch):
    await table.start(players=2)
    table.env.bot.studio.alarm.stop()
    await table.env.advance_time(2 * DAY)
    await table.restart()
    await table.env.advance_time(HOUR)

    assert table.pings() == [table.people[0].id]
    assert "Step in" in labels(table.public()[-1])


async def test_snooze_and_pause_hold_reminders_off(table):
    ada, bo = table.people[:2]
    await table.start(players=2)
    assert "not waiting for you" in text(await table.slash(bo, "film snooze"))
    assert "<t:" in text(await table.slash(ada, "film snooze", hours=10))
    assert await watch(table, 10) == [(10, ada.id)]

    await table.slash(bo, "film pause")
    assert labels(await table.live()) == ["Resume"]
    assert await watch(table, 48) == []
    await table.slash(ada, "film resume")
    assert await watch(table, 4) == [(4, ada.id)]


@pytest.mark.parametrize(
    ("pings", "hours"), [("turns", [0]), ("reminders", [4]), ("none", []), ("all", [0, 4])]
)
async def test_a_player_chooses_what_pings_them(table, pings, hours):
    await table.start(players=2)
    await table.slash(table.people[1], "me", pings=pings)
    await table.slash(table.people[0], "endturn")

    assert [0] * len(table.pings()) + [hour for hour, _ in await watch(table, 6)] == hours


async def test_me_lists_waiting_games_and_finds_time_zones(table):
    ada = table.people[0]
    await table.start(players=2)
    offered = await ada.autocomplete(table.channel, "me", "timezone", "new yrok")

    assert offered[0]["value"] == "America/New_York"
    assert "Did you mean Europe/London" in text(await table.slash(ada, "me", timezone="Londn"))
    assert "both" in text(await table.slash(ada, "me", quiet_from=22))
    page = text(await table.slash(ada, "me", timezone="tokyo"))
    assert "Asia/Tokyo" in page
    assert table.channel.mention in page
    assert table.channel.mention not in text(await table.slash(table.people[1], "me"))


async def test_four_players_in_three_time_zones_over_three_days(table):
    """Each player moves two hours after being pinged, and the bot restarts every five hours."""
    zones = ("Europe/London", "America/Los_Angeles", "Asia/Tokyo", "Europe/London")
    people = {person.id: (person, zone) for person, zone in zip(table.people, zones, strict=False)}
    for person, zone in people.values():
        await table.slash(person, "me", timezone=zone, quiet_from=22, quiet_until=8)
    await table.env.advance_time(12 * HOUR)
    await table.start(players=4)
    await table.rig(schedule=20, budget=30)
    calm = {"problems": (None,) * 3, "problem_deck": (), "resolved": ()}
    pinged_at, heard, began_at = {table.people[0].id: -2}, 0, 0

    def is_awake(user):
        local = table.env.now().astimezone(UTC).astimezone(ZoneInfo(people[user][1]))
        return 8 <= local.hour < 22

    for hour in range(72):
        if hour % 5 == 0:
            await table.restart()
        (awaited,) = await table.awaited()
        if pinged_at.get(awaited.id) == hour - 2:
            await table.rig(**calm)
            await table.press(awaited, "^End turn [^w]")
            (awaited,) = await table.awaited()
            pinged_at, began_at = {}, hour
        new = table.pings()[heard:]
        heard += len(new)
        first_chance = is_awake(awaited.id) and awaited.id not in pinged_at
        assert new == ([awaited.id] if first_chance else []), (hour, began_at)
        pinged_at |= dict.fromkeys(new, hour)
        await table.env.advance_time(HOUR)

    assert (await table.film()).turn >= 10
    assert control(await table.live(), "play")


@pytest.mark.parametrize("meanwhile", ["move", "undo", "pause", "restart"])
async def test_a_snooze_lasts_as_long_as_was_promised(trio, meanwhile):
    ada, bo = trio.people[:2]
    await trio.move(ada, "place")
    assert "can step in for you" in text(await trio.slash(ada, "film snooze", hours=48))
    if meanwhile == "move":
        await trio.move(ada, "take")
    elif meanwhile == "undo":
        await trio.slash(ada, "undo")
    elif meanwhile == "pause":
        await trio.slash(bo, "film pause")
        await trio.slash(bo, "film resume")
    else:
        await trio.restart()

    assert trio.pings() == []
    assert await watch(trio, 48) == [(48, ada.id)]


async def test_a_snooze_outlasts_the_turn_and_holds_only_its_own_reminders(trio):
    ada, bo, cy = trio.people[:3]
    await trio.slash(ada, "film snooze", hours=20)
    await trio.slash(ada, "endturn")
    assert await watch(trio, 4) == [(4, bo.id)]
    for person in (bo, cy):
        await trio.slash(person, "endturn")

    assert trio.pings()[-1] == ada.id
    assert await watch(trio, 16) == [(16, ada.id)]
