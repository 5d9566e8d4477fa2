"""Presses at the same moment, and more of them than the bot can take."""

import asyncio

from bot.turnstile import PER_PERSON
from tests.faults.party import moving
from tests.faults.process import until


async def test_the_same_button_twice_at_once_counts_once(stage, party):
    button = party.control("End turn")
    presses = [await party.press(party.people[0], button) for _ in range(2)]
    await stage.settle()
    party.assert_on_second_turn()
    assert ["nothing was changed" in press.said for press in presses] == [False, True]


async def test_everyone_pressing_at_once_moves_only_the_player_whose_turn_it_is(stage):
    party = await stage.party(people=4)
    button = party.control("End turn")
    presses = [await party.press(person, button) for person in reversed(party.people)]
    await stage.settle()
    party.assert_on_second_turn()
    assert all("not your move" in press.said for press in presses[:-1])


async def test_pitches_made_at_once_all_count(stage):
    party = await stage.party(people=3)
    await stage.do(party.press(party.people[0], party.control("Production Meeting")))
    moves = party.film["moves"]
    hands = [await stage.do(party.slash(person, "hand")) for person in party.people]
    for person, hand in zip(party.people, hands, strict=True):
        await party.press(person, moving(hand.private[-1])[0])
    await stage.settle()
    assert party.film["moves"] == moves + 3
    assert party.awaited == [party.people[0]]


async def test_two_lobbies_at_once_make_one(stage, party):
    party.channel = stage.fake.add_channel(party.channel.guild)
    asked = [await party.slash(person, "film new") for person in party.people]
    await stage.settle()
    assert len(party.channel.messages) == 1
    assert "already has a game" in asked[1].said


async def test_someone_hammering_is_turned_away_while_others_play(stage, party):
    other = await stage.party()
    async with stage.bot.studio.turnstile.hold(party.channel.id):
        presses = [await party.press(party.people[0], party.control("Hand")) for _ in range(20)]
        presses.append(await party.slash(party.people[0], "me"))
        await other.press(other.people[0], other.control("End turn"))
        await until(lambda: other.channel.pings and all(p.said for p in presses[PER_PERSON:]))
    await stage.settle()
    assert sum("One moment" not in press.said for press in presses) == PER_PERSON

    hasty = stage.bot.studio.turnstile._hasty
    hasty.expire(hasty.timer() + hasty.ttl)
    await stage.end_turn(party)
    party.assert_on_second_turn()


async def test_past_capacity_presses_are_acknowledged_or_refused(stage, party, monkeypatch):
    monkeypatch.setattr("bot.turnstile.IN_ALL", 5)
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 0.01)
    button = party.control("Details")
    async with stage.bot.studio.turnstile.hold(party.channel.id):
        presses = [await party.press(stage.fake.snowflake(), button) for _ in range(8)]
        await asyncio.gather(*(press.acknowledged.wait() for press in presses))
        assert ["very busy" in press.said for press in presses] == [False] * 5 + [True] * 3
    await stage.settle()
    assert all(press.said for press in presses)


async def test_in_a_crowd_a_press_is_acknowledged_before_it_queues(stage, party, monkeypatch):
    monkeypatch.setattr("bot.turnstile._CROWD", 0)
    await stage.end_turn(party)
    assert stage.fake.rest.calls[0].body["type"] == 6
    party.assert_on_second_turn()
