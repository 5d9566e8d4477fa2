"""What a phone shows for each ping, and who stays highlighted afterwards."""

from datetime import UTC, datetime

import pytest

from bot.film.player import HOUR, MINUTE
from bot.film.posts import Notice
from bot.screens.notifications import notification
from bot.screens.words import plain
from engine.state import Table
from tests.faults.fake.rest import CALLBACK, EDIT, SEND
from tests.faults.fake.world import COMPONENTS_V2, PRESS, mentioned, user_json, walk
from tests.faults.films import lobby_of
from tests.faults.party import moving

USER_MENU = 5


@pytest.fixture(autouse=True)
def title(monkeypatch):
    monkeypatch.setattr(Table, "film_title", "@everyone *Hates* <@1>")
    return f"**{plain('@everyone *Hates* <@1>')}**"


def assert_notified(party, user, title, wants):
    """The last ping was one message, and has since become its screen."""
    shown = party.channel.notifications[-1]
    assert f"<@{user}>" in shown and title in shown and wants in shown, shown
    assert party.channel.pings[-1] == user
    assert party.caught_up()
    assert all(each["flags"] & COMPONENTS_V2 for each in party.channel.messages.values())


async def offer_seat(stage, party, invitee):
    owner = party.people[1]
    seats = (await stage.do(party.slash(owner, "film seats"))).private[-1]
    (menu,) = [part for part in walk(seats["components"]) if part["type"] == USER_MENU]
    data = {"custom_id": menu["custom_id"], "component_type": USER_MENU, "values": [str(invitee)]}
    data["resolved"] = {"users": {str(invitee): user_json(invitee)}}
    await stage.do(stage.fake.interact(PRESS, party.channel, owner, data, seats))


async def go_to_bed(stage, party, user):
    """Quiet for at least the next hour, and at most three."""
    hour = datetime.fromtimestamp(stage.fake.now(), UTC).hour
    hours = {"quiet_from": hour, "quiet_until": (hour + 3) % 24}
    await stage.do(party.slash(user, "me", timezone="UTC", **hours))


async def test_a_turn_is_one_message_and_its_reminder_another(stage, party, title):
    before = len(party.channel.messages)
    await stage.end_turn(party)
    assert_notified(party, party.people[1], title, "it is your turn")
    assert len(party.channel.messages) == before + 1

    await stage.skip(5 * HOUR)
    assert_notified(party, party.people[1], title, "still waiting for your turn")
    assert len(party.channel.messages) == before + 2


async def test_a_pitch_and_the_decision_that_follows(stage, party, title):
    caller, other = party.people
    await stage.do(party.press(caller, party.control("Production Meeting")))
    assert_notified(party, other, title, "your pitch")
    await stage.skip(5 * HOUR)
    assert_notified(party, other, title, "still waiting for your pitch")

    for person in party.people:
        hand = await stage.do(party.slash(person, "hand"))
        await stage.do(party.press(person, moving(hand.private[-1])[0]))
    assert_notified(party, caller, title, "your decision")


async def test_an_offer_of_a_seat(stage, party, title):
    invitee = stage.fake.snowflake()
    await offer_seat(stage, party, invitee)
    assert_notified(party, invitee, title, "offered a seat")
    assert mentioned([*party.channel.messages.values()][-1]) == [invitee]


async def test_an_offer_to_someone_asleep_names_them_now_and_pings_them_later(stage, party, title):
    invitee = stage.fake.snowflake()
    await go_to_bed(stage, party, invitee)
    await offer_seat(stage, party, invitee)
    assert party.channel.pings == []
    assert mentioned([*party.channel.messages.values()][-1]) == [invitee]
    await stage.skip(3 * HOUR)
    assert_notified(party, invitee, title, "offered a seat")


async def test_a_vote_to_end(stage, party, title):
    await stage.end_turn(party)
    await stage.do(party.slash(party.people[1], "film end"))
    assert_notified(party, party.people[0], title, "your vote")


async def test_a_player_who_has_left_the_server(stage, party, title):
    stage.fake.departed.add(party.people[0])
    await stage.skip(5 * HOUR)
    assert_notified(party, party.people[1], title, "step in")


async def test_a_turns_ping_that_was_held_over_quiet_hours(stage, party, title):
    await go_to_bed(stage, party, party.people[1])
    await stage.end_turn(party)
    assert party.channel.pings == []
    assert mentioned(party.live) == [party.people[1]]
    await stage.skip(3 * HOUR)
    assert_notified(party, party.people[1], title, "your turn")


@pytest.mark.parametrize("fault", [None, SEND, EDIT])
async def test_a_notices_ping_is_held_once(stage, title, fault):
    party = await stage.party(people=3)
    asker, awake, sleeper = party.people
    await stage.end_turn(party)
    await go_to_bed(stage, party, sleeper)
    if fault:
        stage.fake.rest.fail(fault, 503, done=True)
    await stage.do(party.slash(asker, "film end"))
    for seconds in (10 * MINUTE, 3 * HOUR):
        await stage.skip(seconds)
    assert party.channel.pings == [awake, awake, sleeper]
    assert_notified(party, sleeper, title, "your vote")


async def test_the_apology_follows_a_ping_that_says_what_is_wanted(stage, party, title):
    stage.fake.rest.fail("Turn 2", 400, 50035, times=2)
    await stage.end_turn(party)
    assert_notified(party, party.people[1], title, "your turn")
    assert "could not be shown" in party.texts[-1]
    assert mentioned(party.live) == [party.people[1]]


async def test_a_title_that_is_blocked_is_left_out(stage, party):
    stage.fake.rest.fail(f"{SEND}.*Hates", 400, 200000)
    await stage.end_turn(party)
    assert_notified(party, party.people[1], "Roll Camera!", "your turn")
    party.assert_on_second_turn()


@pytest.mark.parametrize("done", [False, True])
async def test_a_ping_whose_edit_fails_is_finished_and_not_repeated(stage, party, done):
    stage.fake.rest.fail(EDIT, 503, done=done)
    await stage.end_turn(party)
    await stage.skip(10 * MINUTE)
    party.assert_on_second_turn()
    assert stage.fake.rest.count(SEND) == 1


async def test_a_ping_deleted_before_its_edit_is_replaced_quietly(stage, party):
    async def delete():
        party.channel.messages.popitem()

    stage.fake.rest.fail(EDIT, wait=delete)
    await stage.end_turn(party)
    await stage.skip(2 * MINUTE)
    party.assert_on_second_turn()


def test_any_notice_has_a_line_even_in_a_lobby():
    film = lobby_of(1, 1, [7], now=0)
    line = notification(film, Notice.model_construct(topic="something new"), [7])
    assert line == "🎬 <@7>, **Roll Camera!** needs your attention."


@pytest.mark.parametrize("path", ["answer", "deferred", "channel", "reposted", "replaced"])
async def test_the_awaited_player_stays_highlighted(stage, party, path, monkeypatch):
    awaited, other = party.people
    if path == "deferred":
        monkeypatch.setattr("bot.turnstile._CROWD", 0)
    elif path == "channel":
        stage.fake.rest.fail(CALLBACK, 404, 10062)
    if path == "reposted":
        await stage.do(party.slash(other, "film board"))
    elif path == "replaced":
        del party.channel.messages[int(party.live["id"])]
        await stage.do(party.slash(other, "suggest", move="end"))
    else:
        await stage.do(party.press(awaited, party.control("Resolve")))
    assert mentioned(party.live) == [awaited]
    assert party.channel.pings == []


@pytest.mark.logs_errors
async def test_a_notification_becomes_its_screen_however_long_edits_fail(stage, party):
    outage = stage.fake.rest.fail(EDIT, 503, times=10**6)
    await offer_seat(stage, party, stage.fake.snowflake())
    for _ in range(14):
        await stage.skip(10 * MINUTE)
    outage.times = 0
    await stage.skip(HOUR)

    assert all(each["flags"] & COMPONENTS_V2 for each in party.channel.messages.values())
    assert len(party.channel.pings) == 1


@pytest.mark.logs_errors
async def test_a_ping_whose_answer_was_lost_is_not_repeated_after_the_board_moves(stage, party):
    stage.fake.rest.fail(SEND, 503, done=True)
    await stage.end_turn(party)
    await stage.do(party.slash(party.people[1], "film board"))
    for _ in range(2):
        await stage.skip(MINUTE)

    assert party.channel.pings == [party.people[1]]


async def test_a_player_who_brings_the_board_down_stays_mentioned_on_it(stage, party):
    await stage.do(party.slash(party.people[0], "film board"))
    assert party.people[0] in mentioned(party.live)
