"""Pictures that are slow to upload, uploaded already, or not allowed."""

import asyncio
import random

import pytest

from bot.delivery.timeouts import UPLINK
from bot.film import playing
from bot.film.player import HOUR, MINUTE
from engine import Game
from engine.state import Take
from tests.faults.fake.rest import CALLBACK, EDIT, SEND
from tests.faults.fake.world import FORM, text_of
from tests.faults.party import has_picture

WITH_A_FILE = f"{CALLBACK}.*attachment://"
DEFERRALS = (5, 6)


def uploaded(stage):
    return [name for call in stage.fake.rest.calls for name in call.files]


@pytest.fixture
async def premiere(stage, party, monkeypatch):
    """A finished film with one Scene. Its screening takes ten seconds on the slowest uplink."""

    def screening(view, names, narration):
        return random.Random(str(narration)).randbytes(10 * UPLINK)

    def play_out(film, now):
        state = film.game.state.copy()
        state.editing = (Take(next(iter(state.content.scenes))), *state.editing[1:])
        state.schedule, film.started = 1, Game(state)
        while film.status == "playing":
            seat = film.game.deciders[0]
            playing.play(film, seat, film.game.legal_moves(seat)[-1:], None, now)

    monkeypatch.setattr("render.screening_gif", screening)
    await stage.bot.studio.change(1, party.channel.id, play_out)
    stage.fake.rest.calls.clear()
    return party


async def narrate(stage, party, words):
    opened = await stage.do(party.press(party.people[0], party.control("1. ")))
    field = {"type": 4, "custom_id": "text", "value": words}
    data = {"custom_id": opened.form["custom_id"], "components": [{"type": 18, "component": field}]}
    stage.fake.rest.calls.clear()
    return await stage.do(
        stage.fake.interact(FORM, party.channel, party.people[0], data, party.live)
    )


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("use", ["End turn", "Hand", "hand", "film board"])
async def test_an_upload_that_stalls_gives_way_to_the_acknowledgement(
    stage, party, use, arrives, monkeypatch
):
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 1)
    stage.fake.rest.fail(WITH_A_FILE, wait=lambda: asyncio.sleep(HOUR), done=arrives)
    person, before = party.people[0], len(party.channel.messages)
    asked = party.slash(person, use) if use.islower() else party.press(person, party.control(use))
    interaction = await stage.do(asked)

    assert interaction.acknowledged.is_set()
    assert party.caught_up()
    assert party.boards == [party.live]
    assert len(party.channel.messages) == before + (use == "End turn")
    assert sum(map(has_picture, interaction.private)) == (use.lower() == "hand")


async def test_after_a_stall_no_upload_is_risked_twice(stage, party):
    stage.fake.rest.fail(WITH_A_FILE, wait=lambda: asyncio.sleep(HOUR))
    await stage.do(party.slash(party.people[0], "hand"))
    stage.fake.rest.calls.clear()
    hand = await stage.do(party.slash(party.people[0], "hand"))
    assert stage.fake.rest.calls[0].body["type"] in DEFERRALS
    assert uploaded(stage) == ["cards.png"] and has_picture(hand.private[-1])


async def test_narrating_is_acknowledged_first_and_uploads_only_the_screening(stage, premiere):
    for words in ("Take one", "Take two"):
        await narrate(stage, premiere, words)
        assert stage.fake.rest.calls[0].body["type"] in DEFERRALS
        assert uploaded(stage) == ["screening.gif"]
        assert words in text_of(premiere.live)
        assert len(premiere.live["attachments"]) == 2


async def test_a_picture_that_has_not_changed_is_not_uploaded_again(stage, party):
    await stage.do(party.slash(party.people[1], "suggest", move="end"))
    assert "suggests" in text_of(party.live)
    assert has_picture(party.live)
    assert uploaded(stage) == []


async def test_an_attachment_that_has_gone_is_uploaded_again(stage, party):
    party.live["attachments"] = []
    await stage.do(party.slash(party.people[1], "suggest", move="end"))
    assert has_picture(party.live)
    assert uploaded(stage) == ["board.png"]


async def test_time_limits_allow_for_the_uploads_size(stage, premiere, monkeypatch, caplog):
    for limit in ("reply._TIMEOUT", "channel._TIMEOUT", "channel._SEND_TIMEOUT"):
        monkeypatch.setattr(f"bot.delivery.{limit}", 0.5)
    stage.fake.rest.uplink.rate = 10 * UPLINK
    await narrate(stage, premiere, "By the interaction")
    stage.fake.rest.fail("PATCH /webhooks", 401, 50027)
    await narrate(stage, premiere, "By the channel")
    assert "By the channel" in text_of(premiere.live)
    await stage.do(premiere.slash(premiere.people[0], "film board"))
    assert premiere.caught_up()
    assert stage.fake.rest.count(SEND) == 1
    assert "TimeoutError" not in caplog.text


async def test_where_uploads_are_limited_the_channel_gets_words(stage, party):
    stage.fake.uploads_limited.add(party.channel.guild)
    press = await stage.end_turn(party)
    party.assert_on_second_turn()
    assert not press.said
    assert party.texts[-1].count("Storyboard") == 1 and not has_picture(party.live)

    command = await stage.do(party.slash(party.people[1], "film board"))
    assert not command.said
    assert party.boards == [party.live] and not has_picture(party.live)

    stage.fake.uploads_limited.clear()
    await stage.end_turn(party)
    assert has_picture(party.live)


async def test_limited_uploads_found_by_a_timer(stage, party):
    stage.fake.rest.fail(EDIT, 503)
    await stage.end_turn(party)
    stage.fake.uploads_limited.add(party.channel.guild)
    await stage.skip(MINUTE)
    party.assert_on_second_turn()


@pytest.mark.parametrize("deferred", [False, True])
@pytest.mark.parametrize(("command", "words"), [("hand", "Your Ideas"), ("tutorial", "Storyboard")])
async def test_where_uploads_are_limited_private_screens_are_words(
    stage, party, command, words, deferred, monkeypatch
):
    if deferred:
        monkeypatch.setattr("bot.turnstile._CROWD", 0)
    stage.fake.uploads_limited.add(party.channel.guild)
    (screen,) = (await stage.do(party.slash(party.people[0], command))).private
    assert words in text_of(screen) and not has_picture(screen)


async def test_an_export_says_that_uploads_are_limited(stage, premiere):
    stage.fake.uploads_limited.add(premiere.channel.guild)
    export = await stage.do(premiere.slash(premiere.people[0], "film export"))
    assert "limited uploads" in export.said
