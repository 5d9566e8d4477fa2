"""`/me`: finding a time zone, and settings that show at once."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.reference import zones
from scripts import places
from tests.bot.table import controls, text

WINTER = datetime(2027, 1, 15, 12, tzinfo=UTC).timestamp()


def find(typed):
    return zones.find_zone(typed, WINTER, 25)


@pytest.mark.parametrize(
    ("typed", "zone"),
    {
        "EST": "America/New_York", "pdt": "America/Los_Angeles", "CET": "Europe/Berlin",
        "Pacific time": "America/Los_Angeles", "UTC": "UTC", "gmt+0": "UTC",
        "UTC+2": "Etc/GMT-2", "GMT −5": "Etc/GMT+5", "+09:00": "Etc/GMT-9",
        "UTC+5:45": "Asia/Kathmandu", "Germany": "Europe/Berlin", "the UK": "Europe/London",
        "India": "Asia/Kolkata", "California": "America/Los_Angeles", "Mumbai": "Asia/Kolkata",
        "Munich": "Europe/Berlin", "sao paulo": "America/Sao_Paulo", "London": "Europe/London",
        "London, Canada": "America/Toronto", "Queensland": "Australia/Brisbane",
        "europe/paris": "Europe/Paris", "Asia/Calcutta": "Asia/Calcutta",
    }.items(),
)  # fmt: skip
def test_a_clear_name_gives_its_zone(typed, zone):
    found = find(typed)
    assert found.zone == found.places[0].zone == zone


@pytest.mark.parametrize(
    ("typed", "first", "also"),
    [
        ("IST", "Asia/Kolkata", {"Asia/Jerusalem", "Europe/Dublin"}),
        ("CST", "America/Chicago", {"Asia/Shanghai"}),
        ("USA", "America/New_York", {"America/Los_Angeles", "America/Phoenix", "Pacific/Honolulu"}),
        ("GMT", "UTC", {"Europe/London"}),
        ("Ontario", "America/Toronto", {"America/Winnipeg"}),
        ("Birmingham", "Europe/London", {"America/Chicago"}),
        ("UTC+5:30", "Asia/Kolkata", {"Asia/Colombo"}),
        ("Bombay", "Asia/Kolkata", set()),
        ("Mumbay", "Asia/Kolkata", set()),
    ],
)
def test_an_unclear_name_is_offered_and_not_assumed(typed, first, also):
    found = find(typed)
    assert found.zone is None and found.places[0].zone == first
    assert also <= {place.zone for place in found.places}


@pytest.mark.parametrize("typed", ["Narnia", "Moon", "UTC+99", "UTC+3:17", "!!", "../etc/passwd"])
def test_no_match_is_better_than_a_wrong_one(typed):
    assert find(typed)[:2] == ([], None)


def test_whatever_is_offered_or_was_stored_is_taken_back():
    offered = {place.zone for place in zones._index().places}
    stored = {zone for zone in available_timezones() if "/" in zone and zone[:4] != "Etc/"}
    fixed = {find(f"{hours:+}").zone for hours in range(-12, 15)}
    assert all(ZoneInfo(zone) and find(zone).zone == zone for zone in offered | stored | fixed)


def test_the_shipped_places_are_what_the_script_makes():
    assert zones._index().places == places.places(), "run python -m scripts.places"


async def test_each_choice_shows_its_time_and_can_be_picked(table):
    ada = table.people[0]
    (option, *_) = await ada.autocomplete(table.channel, "me", "timezone", "mumb")
    assert re.fullmatch(r"Mumbai · India · \d\d:\d\d now", option["name"])
    assert f"{table.env.now().astimezone(ZoneInfo('Asia/Kolkata')):%H:}" in option["name"]

    asked = await table.slash(ada, "me", timezone="IST", quiet_from=22, quiet_until=7)
    assert "has not changed" in text(asked) and len(controls(asked)) == 3
    page = text(await table.press(ada, "Dublin", asked))
    assert "Europe/Dublin" in page and "22:00 to 07:00" in page
    assert "UTC+2," in text(await table.slash(ada, "me", timezone="UTC+2"))
    assert "no time zone called" in text(await table.slash(ada, "me", timezone="Narnia"))


@pytest.mark.parametrize("paused", [False, True])
async def test_the_board_in_words_comes_and_goes_at_once(game, paused):
    ada = game.people[0]
    if paused:
        await game.slash(ada, "film pause")
    before, pings = text(await game.live()), game.pings()
    page = await game.slash(ada, "me", text_board=True)
    assert "Storyboard" in text(await game.live()) and "Storyboard" not in before
    await game.press(ada, "Board in words", page)
    assert text(await game.live()) == before and game.pings() == pings


async def test_a_ping_held_for_quiet_hours_goes_when_they_are_dropped(game):
    (ada, bo), hour = game.people[:2], game.env.now().hour
    page = await game.slash(bo, "me", quiet_from=hour, quiet_until=(hour + 8) % 24)
    await game.slash(ada, "endturn")
    assert bo.id not in game.pings()
    await game.press(bo, "No quiet hours", page)
    await game.env.advance_time(1)
    assert game.pings().count(bo.id) == 1
