"""Rate limits, server errors, silence and lost answers: the channel catches up by itself."""

import asyncio

import pytest

from bot.film.player import HOUR, MINUTE
from tests.faults.fake.rest import CALLBACK, EDIT, HISTORY, MESSAGE, MESSAGES, SEND
from tests.faults.process import until

ALWAYS = float("inf")


@pytest.fixture(autouse=True)
def short_time_limits(monkeypatch):
    monkeypatch.setattr("bot.delivery.channel._SEND_TIMEOUT", 1)
    monkeypatch.setattr("bot.delivery.channel._TIMEOUT", 1)


def silence():
    return asyncio.sleep(HOUR)


async def test_an_ordinary_press_is_one_request(stage, party):
    await stage.do(party.press(party.people[0], party.control("Resolve")))
    assert [call.method for call in stage.fake.rest.calls] == ["POST"]


@pytest.mark.parametrize(
    "fault",
    [
        {"status": 429, "retry_after": 0.01},
        {"status": 429, "retry_after": 90},
        {"status": 429, "retry_after": 0.01, "times": 5},
        {"status": 429, "retry_after": 20, "global": True},
        {"status": 502, "done": True},
        {"status": 503},
        {"status": 503, "done": True},
        {"wait": silence},
        {"wait": silence, "done": True},
    ],
    ids=lambda fault: " ".join(f"{key}={getattr(v, '__name__', v)}" for key, v in fault.items()),
)
async def test_a_ping_goes_out_once(stage, party, fault):
    stage.fake.rest.fail(SEND, **fault)
    await stage.end_turn(party)
    await stage.skip(10 * MINUTE)
    party.assert_on_second_turn()


async def test_without_the_history_a_nonce_stops_the_repeat(stage, party):
    party.channel.permissions.read_message_history = False
    stage.fake.rest.fail(SEND, 503, done=True)
    await stage.end_turn(party)
    await stage.skip(MINUTE)
    assert stage.fake.rest.count(SEND) == 2
    party.assert_on_second_turn()


async def test_nothing_doubtful_is_sent_again_while_the_history_is_down(stage, party):
    stage.fake.rest.fail(SEND, 503, done=True)
    stage.fake.rest.fail(HISTORY, 503, times=2)
    await stage.end_turn(party)
    for _ in range(3):
        await stage.skip(10 * MINUTE)
    party.assert_on_second_turn()


async def test_a_press_on_a_message_whose_id_was_lost_carries_on_there(stage, party):
    stage.fake.rest.fail(SEND, 503, done=True)
    await stage.end_turn(party)
    *_, unnoted = party.channel.messages.values()
    await stage.do(party.press(party.people[1], party.control("Show the board", unnoted)))
    party.assert_on_second_turn()
    assert unnoted not in party.channel.messages.values()


async def test_a_lost_answer_to_a_command_leaves_one_board(stage, party):
    stage.fake.rest.fail(CALLBACK, 400, 40060, done=True)
    await stage.do(party.slash(party.people[0], "film board"))
    assert party.boards == [party.live]


async def test_a_long_outage_is_retried_gently_and_never_given_up(stage, party):
    outage = stage.fake.rest.fail("/channels", 503, times=ALWAYS)
    await stage.end_turn(party)
    for _ in range(60):
        await stage.skip(MINUTE)
    assert stage.fake.rest.count("/channels") < 15
    outage.times = 0
    await stage.skip(10 * MINUTE)
    party.assert_on_second_turn()


async def test_a_move_reaches_the_channel_when_its_interaction_is_unknown(stage, party):
    stage.fake.rest.fail(CALLBACK, 404, 10062, times=ALWAYS)
    await stage.end_turn(party)
    party.assert_on_second_turn()


async def test_a_move_reaches_the_channel_when_its_token_has_expired(stage, party, monkeypatch):
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 0)
    expired = stage.fake.rest.fail("PATCH /webhooks", 401, 50027)
    async with stage.bot.studio.turnstile.hold(party.channel.id):
        press = await party.press(party.people[0], party.control("End turn"))
        await until(press.acknowledged.is_set)
    await stage.settle()
    assert expired.times == 0
    party.assert_on_second_turn()


@pytest.mark.parametrize("retry_after", [20, 600])
async def test_the_ration_of_edits_to_old_messages_holds_up_no_ping(stage, party, retry_after):
    await stage.skip(2 * HOUR)
    stage.fake.rest.fail(f"{EDIT}.*/{party.live['id']}", 429, 30046, retry_after=retry_after)
    await stage.do(party.slash(party.people[0], "endturn"))
    assert party.channel.pings == [party.people[1]]
    await stage.skip(MINUTE)
    party.assert_on_second_turn()


@pytest.mark.parametrize("age", [0, 2 * HOUR])
async def test_an_edit_that_empties_its_bucket_has_not_failed(stage, party, age, caplog):
    await stage.skip(age)
    live, rest = party.live, stage.fake.rest
    await stage.do(party.slash(party.people[1], "suggest", move="end"))
    rest.calls.clear()
    rest.limits.leave_one(f"PATCH {MESSAGE}", party.channel.id, seconds=2)
    for move in ("meeting", "end"):
        await stage.do(party.slash(party.people[1], "suggest", move=move))
    assert party.live is live and party.caught_up()
    assert (rest.count(EDIT), rest.count(SEND), rest.limits.exceeded) == (2, 0, 0)
    assert not caplog.records


async def test_a_ping_that_empties_its_bucket_has_not_failed(stage, party):
    rest = stage.fake.rest
    rest.limits.leave_one(f"POST {MESSAGES}", party.channel.id, seconds=2)
    await stage.end_turn(party)
    party.assert_on_second_turn()
    assert rest.count(SEND) == 1


async def test_silence_about_an_old_board_is_not_taken_for_the_ration(stage, party):
    old = party.live
    await stage.skip(2 * HOUR)
    stage.fake.rest.fail(EDIT, wait=silence, done=True)
    await stage.do(party.slash(party.people[1], "suggest", move="end"))
    await stage.skip(MINUTE)
    assert party.live is old and party.caught_up()


@pytest.mark.parametrize("retry_after", [20, 600])
async def test_a_board_too_old_to_edit_is_posted_afresh(stage, party, retry_after):
    old = party.live
    await stage.skip(2 * HOUR)
    stage.fake.rest.fail(f"{EDIT}.*/{old['id']}", 429, 30046, retry_after=retry_after)
    await stage.do(party.slash(party.people[0], "film pause"))
    assert party.caught_up()
    assert "Paused" in party.texts[-1]
    assert int(old["id"]) not in party.channel.messages


async def test_a_stale_press_heals_a_live_message_that_fell_behind(stage, party):
    before, stale = party.live["components"], party.control("End turn")
    await stage.do(party.press(party.people[0], party.control("Production Meeting")))
    live, film = party.live, party.film
    live["components"] = before
    press = await stage.do(party.press(party.people[0], stale._replace(message=live)))
    assert "nothing was changed" in press.said
    assert party.film == film
    assert party.showing(film["position"]) is live


@pytest.mark.parametrize("resumable", [True, False])
async def test_play_goes_on_after_a_dropped_gateway(stage, party, resumable):
    gateway = stage.fake.gateway
    gateway.open.clear()
    await gateway.drop(resumable)
    await until(lambda: not stage.bot.connected)
    gateway.open.set()
    await until(lambda: stage.bot.connected and gateway.sessions)
    await stage.end_turn(party)
    assert (gateway.logins, gateway.resumes) == ((1, 1) if resumable else (2, 0))
    party.assert_on_second_turn()


async def test_a_silent_channel_holds_up_no_other_timer(stage, party, monkeypatch):
    monkeypatch.setattr("bot.delivery.channel._SEND_TIMEOUT", HOUR)
    others = [await stage.party(people=1) for _ in range(2)]
    released = asyncio.Event()
    stage.fake.rest.fail(f"{SEND}/{party.channel.id}", wait=released.wait)
    for rounds, hours in enumerate((5, 9), 1):
        stage.fake.skipped += hours * HOUR
        stage.bot.studio.alarm.ring()
        await until(lambda: all(len(each.channel.pings) == rounds for each in others))  # noqa: B023
        await until(lambda: all(each.caught_up() for each in others))
    assert party.channel.pings == []
    released.set()
    await stage.settle()
    assert party.channel.pings == [party.people[0]]


async def test_a_private_screen_that_is_rejected_is_apologised_for(stage, party):
    stage.fake.rest.fail(CALLBACK, 400, 50035, times=2)
    assert "Sorry" in (await stage.do(party.slash(party.people[0], "hand"))).said


async def test_two_answers_to_a_slow_command_are_both_shown(stage, party, monkeypatch):
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 0)
    party.channel.permissions.send_messages = False
    async with stage.bot.studio.turnstile.hold(party.channel.id):
        command = await party.slash(party.people[0], "endturn")
        await until(command.acknowledged.is_set)
    await stage.settle()
    assert "✅" in command.said
    assert "**Send Messages**" in command.said


async def test_a_command_or_control_from_another_release_is_answered(stage, party):
    odd = party.control("End turn")._replace(custom_id="something else")
    for asked in (party.slash(party.people[0], "film rewind"), party.press(party.people[0], odd)):
        assert "older version" in (await stage.do(asked)).said
