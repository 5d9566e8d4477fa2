"""A database that fails, a save that is damaged, and errors that nobody foresaw."""

import gc
import logging
import re
import sqlite3
import weakref
from contextlib import closing

import pytest

from bot.film.player import DAY, HOUR, MINUTE
from bot.logs import Discreet
from tests.faults.fake.rest import SEND
from tests.faults.party import query


@pytest.fixture
def other_writer(stage):
    with closing(sqlite3.connect(stage.database, isolation_level=None)) as connection:
        yield connection


@pytest.fixture
async def impatient(stage):
    await stage.bot.studio.database.write("PRAGMA busy_timeout = 10")


async def test_a_locked_database_refuses_the_move(stage, party, other_writer, impatient):
    before = party.film
    other_writer.execute("BEGIN IMMEDIATE")
    assert "the game is as it was" in (await stage.end_turn(party)).said
    assert party.film == before

    other_writer.execute("ROLLBACK")
    await stage.end_turn(party)
    party.assert_on_second_turn()


async def test_a_full_disk_refuses_the_move(stage, party, caplog):
    """SQLite gives the same error at its page limit as on a full disk."""
    database, before = stage.bot.studio.database, party.film
    await database.write("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError):
        for number in range(1000):
            await database.set_fact(f"filler {number}", "x" * 2000)
    assert "the game is as it was" in (await stage.end_turn(party)).said
    assert "disk is full" in caplog.text
    assert party.film == before

    await database.write("PRAGMA max_page_count = 1000000")
    await stage.end_turn(party)
    party.assert_on_second_turn()


async def test_a_saved_move_is_never_called_unsaved(stage, party, other_writer, impatient):
    async def lock():
        other_writer.execute("BEGIN IMMEDIATE")

    stage.fake.rest.fail(SEND, wait=lock)
    assert (await stage.end_turn(party)).said == ""
    await stage.skip(HOUR)
    assert not party.caught_up()

    other_writer.execute("ROLLBACK")
    await stage.skip(HOUR)
    party.assert_on_second_turn()


async def test_an_error_after_the_commit_says_so_and_shows_the_move(stage, party, monkeypatch):
    async def broken(*_):
        raise RuntimeError

    monkeypatch.setattr("bot.delivery.reply.Reply.show", broken)
    assert "was saved" in (await stage.do(party.slash(party.people[0], "endturn"))).said
    party.assert_on_second_turn()


async def test_an_unexpected_error_is_apologised_for(stage, party, monkeypatch, caplog):
    def broken(film, *_, **__):
        raise ValueError(film.game.save())

    monkeypatch.setattr("bot.film.waiting.await_deciders", broken)
    before = party.film
    reference = re.search("Sorry.*`(.+)`", (await stage.end_turn(party)).said)[1]
    assert party.film == before

    (line,) = [Discreet().format(each) for each in caplog.records if each.levelno >= logging.ERROR]
    assert reference in line
    assert "in broken" in line and line.endswith("ValueError")
    assert "hands" in caplog.text and "hands" not in line


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE films SET film = '{' WHERE id = 1",
        "UPDATE films SET snapshot = json_set(snapshot, '$.hands[0]', snapshot) WHERE id = 1",
        "UPDATE films SET snapshot = '[]' WHERE id = 1",
        "UPDATE films SET content = 99 WHERE id = 1",
        "UPDATE moves SET events = '7' WHERE film = 1",
    ],
)
async def test_a_damaged_game_harms_no_other(stage, party, damage, caplog):
    other, end_turn = await stage.party(), party.control("End turn")
    query(stage.database, damage)
    assert "cannot be read" in (await stage.do(party.press(party.people[0], end_turn))).said
    await stage.skip(5 * HOUR)
    assert other.channel.pings == [other.people[0]]
    assert "idea-" not in "".join(map(Discreet().format, caplog.records))

    await stage.do(party.slash(party.people[0], "film end"))
    await stage.do(party.slash(party.people[0], "film new"))
    assert party.film["status"] == "lobby"


async def test_a_timer_that_stays_due_is_woken_once_a_ring(stage, party, monkeypatch):
    ticks = []
    monkeypatch.setattr("bot.film.clock.tick", lambda *_, **__: ticks.append(1))
    monkeypatch.setattr("bot.store.films.wake_time", lambda film, now: now - MINUTE)
    await stage.skip(DAY)
    assert len(ticks) == 1


async def test_a_backlog_of_timers_is_worked_through(stage, monkeypatch):
    monkeypatch.setattr("bot.alarm._A_SECOND", 2)
    parties = [await stage.party(people=1) for _ in range(3)]
    query(stage.database, "UPDATE films SET wake_at = 1")
    await stage.skip(5 * HOUR)
    assert [party.channel.pings for party in parties] == [party.people for party in parties]


async def test_cards_that_have_left_memory_are_read_again(stage, party):
    database, contents = stage.bot.studio.database, stage.bot.studio.films.contents
    first = weakref.ref(await contents.load(await _copy_of_the_cards(database, "first")))
    for number in range(10):
        await contents.load(await _copy_of_the_cards(database, number))
    gc.collect()
    assert first() is None
    await stage.end_turn(party)
    party.assert_on_second_turn()


async def _copy_of_the_cards(database, digest):
    copy = "INSERT INTO contents SELECT NULL, ?, json FROM contents WHERE id = 1 RETURNING id"
    return (await database.write(copy, digest))[0][0]
