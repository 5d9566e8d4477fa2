"""What people do to a channel, and messages that cannot be sent."""

import json

import pytest

from bot.delivery.retries import OUTBOX_LIMIT
from bot.film.player import DAY, HOUR, MINUTE
from tests.faults.fake.rest import CALLBACK, HISTORY, SEND
from tests.faults.fake.world import APPLICATION, invalid
from tests.faults.party import Party, has_picture, query


async def test_a_deleted_board_comes_back_with_the_next_move(stage, party):
    del party.channel.messages[int(party.live["id"])]
    await stage.do(party.slash(party.people[0], "endturn"))
    party.assert_on_second_turn()

    del party.channel.messages[int(party.live["id"])]
    await stage.do(party.slash(party.people[0], "film pause"))
    assert party.caught_up()
    assert "Paused" in party.texts[-1]


async def test_a_deleted_channel_is_asked_once_and_waits_for_nobody(stage, party):
    party.channel.deleted = True
    for _ in range(5):
        await stage.skip(DAY)
    assert stage.fake.rest.count("/channels") == 1
    assert party.awaited == []


async def test_a_reminder_reopens_an_archived_thread(stage):
    party = await stage.party(thread=True)
    party.channel.archived = True
    await stage.skip(5 * HOUR)
    assert party.channel.pings == [party.people[0]]


async def test_a_timer_that_moves_the_game_gets_through_to_an_archived_thread(stage):
    party = await stage.party(thread=True)
    await stage.do(party.press(party.people[0], party.control("Production Meeting")))
    party.channel.archived = True
    await stage.skip(13 * HOUR)  # both pitch by default, and the first player must choose
    assert party.caught_up()
    assert party.boards == [party.live] == [party.showing(party.film["position"])]


async def test_a_locked_thread_is_not_tried_for_ever_and_plays_on_once_unlocked(stage):
    party = await stage.party(thread=True)
    party.channel.locked = party.channel.archived = True
    for _ in range(12):
        await stage.skip(7 * HOUR)
    assert stage.fake.rest.count(SEND) == 5
    assert query(stage.database, "SELECT wake_at FROM films") == [(None,)]

    party.channel.locked = party.channel.archived = False
    await stage.end_turn(party)
    party.assert_on_second_turn()


@pytest.mark.parametrize(
    ("permission", "thread", "name"),
    [
        ("view_channel", False, "**View Channel**"),
        ("send_messages", False, "**Send Messages**"),
        ("send_messages_in_threads", True, "**Send Messages in Threads**"),
    ],
)
async def test_a_missing_permission_is_named_at_the_start(stage, permission, thread, name):
    party = Party(stage.fake, stage.database, stage.fake.add_channel(thread=thread))
    setattr(party.channel.permissions, permission, False)
    assert name in (await stage.do(party.slash(party.people[0], "film new"))).said
    assert party.film is None


async def test_a_private_thread_is_found_out_before_the_lobby_opens(stage):
    party = Party(stage.fake, stage.database, stage.fake.add_channel(thread=True, private=True))
    said = (await stage.do(party.slash(party.people[0], "film new"))).said
    assert f"mention me here: <@{APPLICATION}>" in said
    assert party.film is None

    party.channel.has_bot = True
    party.channel.permissions.read_message_history = False
    await stage.do(party.start())
    assert party.boards == [party.live]


async def test_an_outage_is_not_blamed_on_a_private_thread(stage):
    stage.fake.rest.fail(HISTORY, 503)
    party = await stage.party(thread=True, private=True, has_bot=True)
    assert party.boards == [party.live]


async def test_removal_from_a_private_thread_in_play_is_named(stage):
    party = await stage.party(thread=True, private=True, has_bot=True)
    party.channel.has_bot = False
    assert "mention me here" in (await stage.end_turn(party)).said
    party.channel.has_bot = True
    await stage.skip(2 * MINUTE)
    party.assert_on_second_turn()


async def test_a_locked_thread_is_found_out_before_the_lobby_opens(stage):
    party = Party(stage.fake, stage.database, stage.fake.add_channel(thread=True, locked=True))
    party.channel.permissions.manage_threads = False
    assert "locked" in (await stage.do(party.slash(party.people[0], "film new"))).said
    assert party.film is None


@pytest.mark.parametrize(
    ("request_", "command", "screen"),
    [
        ("Turn 2", "endturn", "turn screen"),
        (CALLBACK, "hand", "hand screen"),
        (CALLBACK, "me", "me screen"),
    ],
)
async def test_a_refused_field_is_logged_without_its_value(
    stage, party, caplog, request_, command, screen
):
    errors = invalid("components.3.label", "BASE_TYPE_MAX_LENGTH", "Not 'a secret'")
    stage.fake.rest.fail(request_, 400, 50035, errors=errors)
    await stage.do(party.slash(party.people[0], command))
    (line,) = [record.getMessage() for record in caplog.records if record.name.startswith("bot")]
    assert screen in line
    assert line.endswith("status 400, code 50035, components.3.label BASE_TYPE_MAX_LENGTH")


async def test_a_permission_taken_away_in_play_is_named_and_the_ping_follows(stage, party):
    party.channel.permissions.send_messages = False
    assert "**Send Messages**" in (await stage.end_turn(party)).said
    party.channel.permissions.send_messages = True
    await stage.skip(2 * MINUTE)
    party.assert_on_second_turn()


async def test_the_outbox_is_bounded_where_the_bot_cannot_post(stage, party):
    party.channel.permissions.send_messages = False
    for command in ("film leave", "film join") * OUTBOX_LIMIT:
        await stage.do(party.slash(party.people[1], command))
    assert len(party.film["outbox"]) == OUTBOX_LIMIT


async def test_without_attach_files_the_board_is_in_words(stage, party):
    party.channel.permissions.attach_files = False
    await stage.end_turn(party)
    party.assert_on_second_turn()
    assert not has_picture(party.live)
    assert "Storyboard" in party.texts[-1]


async def test_attach_files_found_missing_by_a_timer(stage, party):
    stage.fake.rest.fail(SEND, 503)
    await stage.end_turn(party)
    party.channel.permissions.attach_files = False
    await stage.skip(MINUTE)
    party.assert_on_second_turn()
    assert not has_picture(party.live)

    party.channel.permissions.attach_files = True
    await stage.end_turn(party)
    assert has_picture(party.live)


async def test_a_message_that_discord_rejects_still_pings_and_blocks_nothing(stage, party):
    stage.fake.rest.fail("Turn 2", 400, 50035, times=2)
    await stage.end_turn(party)
    assert party.caught_up()
    assert party.channel.pings == [party.people[1]]
    assert "`/play`" in party.texts[-1]

    await stage.do(party.slash(party.people[1], "film board"))
    party.assert_on_second_turn()


async def test_a_notice_that_is_rejected_in_every_form_is_dropped(stage, party):
    stage.fake.rest.fail(SEND, 400, 200000, times=3)
    await stage.do(party.slash(party.people[1], "film leave"))
    assert party.caught_up()


async def test_a_screen_that_raises_blocks_nothing(stage, party, monkeypatch, caplog):
    monkeypatch.setattr("bot.screens.turn.turn_record", lambda *_: 1 / 0)
    await stage.end_turn(party)
    party.assert_on_second_turn()
    assert "could not be shown" in party.texts[-2]
    assert "could not draw its turn message" in caplog.text


async def test_a_picture_that_raises_gives_way_to_words(stage, party, monkeypatch):
    monkeypatch.setattr("render.board_png", lambda *_: 1 / 0)
    await stage.end_turn(party)
    party.assert_on_second_turn()
    assert not has_picture(party.live)


async def test_what_players_type_stays_plain_text(stage, party):
    nasty = "@everyone **x** <@1> \u202e\x07 https://a.example [b](c)"
    await stage.do(party.slash(party.people[0], "endturn", display_name=nasty, note=nasty))
    shown = "\n".join(party.texts)
    assert "everyone" in shown
    for dangerous in ("@everyone", "**x**", "<@1>", "\u202e", "\x07", "://", "[b](c)"):
        assert dangerous not in shown
    assert "everyone" not in json.dumps(
        [call.body["allowed_mentions"] for call in stage.fake.rest.calls if "nonce" in call.body]
    )
    assert party.channel.pings == [party.people[1]]
