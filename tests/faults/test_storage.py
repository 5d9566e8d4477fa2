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
from bot.store import files
from bot.store.survey import damaged_rows
from tests.faults.fake.rest import SEND
from tests.faults.format_1 import DUMP
from tests.faults.party import query


def survey(stage):
    with files.opened(stage.database) as connection:
        return damaged_rows(connection)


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
        "UPDATE films SET snapshot = NULL WHERE id = 1",
        "UPDATE films SET film = CAST(x'ff00' AS TEXT) WHERE id = 1",
        "UPDATE films SET film = json_set(film, '$.status', 'over') WHERE id = 1",
        "UPDATE films SET film = json_set(film, '$.channel', 5) WHERE id = 1",
        "UPDATE films SET film = json_remove(film, '$.seats[1]') WHERE id = 1",
        "UPDATE films SET snapshot = json_set(snapshot, '$.active', 7) WHERE id = 1",
        "UPDATE films SET snapshot = json_set(snapshot, '$.offer[0]', 'nothing') WHERE id = 1",
    ],
)
async def test_a_damaged_game_harms_no_other(stage, party, damage, caplog):
    other, end_turn = await stage.party(), party.control("End turn")
    query(stage.database, damage)
    assert [line.split(";")[0] for line in survey(stage)] == ["films: film 1 cannot be read"]
    assert "cannot be read" in (await stage.do(party.press(party.people[0], end_turn))).said
    await stage.skip(5 * HOUR)
    assert other.channel.pings == [other.people[0]]
    assert "idea-" not in "".join(map(Discreet().format, caplog.records))

    await stage.do(party.slash(party.people[0], "film end"))
    await stage.do(party.slash(party.people[0], "film new"))
    assert party.film["status"] == "lobby"


async def say(stage, party, command, person=0, **options):
    return (await stage.do(party.slash(party.people[person], command, **options))).said


async def finish(stage, party):
    query(stage.database, "UPDATE films SET snapshot = json_set(snapshot, '$.schedule', 1)")
    await stage.do(party.slash(party.awaited[0], "endturn", confirm=True))
    assert party.film["status"] == "over"


@pytest.mark.parametrize(
    "settings",
    [
        b'{"timezone": "Eur',
        b"\xff\xfe",
        b"[]",
        b'{"timezone": "Mars/Olympus", "quiet": [22, 7]}',
        b'{"timezone": "Europe"}',
        b'{"quiet": [22, 70]}',
    ],
)
async def test_damaged_settings_read_as_the_default_ones(stage, party, settings):
    user = party.awaited[0]
    query(stage.database, "INSERT INTO players VALUES (?, CAST(? AS TEXT))", user, settings)
    (line,) = survey(stage)
    assert line.startswith(f"players: user {user} ")

    await stage.end_turn(party)
    assert party.film["turn"] == 2 and party.caught_up()
    assert "UTC" in await say(stage, party, "me", party.people.index(user))
    await finish(stage, party)
    assert (await stage.bot.studio.players.get(user)).has_played
    assert survey(stage) == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET events = substr(events, 1, 20)",
        "UPDATE moves SET events = CAST(x'ff' AS TEXT)",
        "UPDATE moves SET events = json_set(events, '$[0][2]', 9)",
        "UPDATE moves SET move = 'en'",
        "UPDATE moves SET turn = 'one'",
        "UPDATE moves SET seat = 9",
        "UPDATE moves SET before = '{'",
        "DELETE FROM moves",
    ],
)
async def test_a_damaged_move_costs_its_story_and_the_export(stage, party, damage):
    await stage.end_turn(party)
    query(stage.database, f"{damage} WHERE number = 1")
    (line,) = survey(stage)
    assert line.startswith("moves: move 1 of film 1 ")

    await say(stage, party, "film board")
    assert party.caught_up() and "Turn 2" in party.texts[-1]
    assert "nothing to undo" in (await stage.do(party.slash(party.awaited[0], "undo"))).said
    await stage.end_turn(party)
    assert party.caught_up() and "Turn 3" in party.texts[-1]
    await finish(stage, party)
    story = await say(stage, party, "film log")
    assert "**Turn 1**" in story and "**Turn 3**" in story
    assert "cannot be exported" in await say(stage, party, "film export")


async def test_a_game_plays_on_without_any_of_its_moves(stage, party):
    await stage.end_turn(party)
    query(stage.database, "DELETE FROM moves")
    await say(stage, party, "film board")
    await stage.end_turn(party)
    assert party.caught_up() and "Turn 3" in party.texts[-1]
    assert len(survey(stage)) == 2


async def test_damaged_cards_are_mended_by_the_next_game_that_has_them(stage, party):
    await stage.stop()
    query(stage.database, "UPDATE contents SET json = substr(json, 1, 999)")
    await stage.start()
    assert [line.split(":")[0] for line in survey(stage)] == ["contents", "films"]
    assert "cannot be read" in await say(stage, party, "hand")
    assert "Get Intern" in await say(stage, party, "card", name="intern")

    await stage.party()
    assert survey(stage) == []
    await stage.end_turn(party)
    assert party.film["turn"] == 2


async def test_a_damaged_finished_film_is_named_and_blocks_nothing(stage, party):
    await finish(stage, party)
    query(stage.database, "UPDATE films SET snapshot = json_set(snapshot, '$.budget', 'lots')")
    (line,) = survey(stage)
    assert line.startswith("films: film 1 cannot be read; it is over")
    assert "`/film new`" in await say(stage, party, "film board")
    assert "not finished a film" in await say(stage, party, "me")
    assert "Sorry" not in await say(stage, party, "film history")
    await say(stage, party, "film new")
    assert party.film["status"] == "lobby"


async def test_times_that_are_not_numbers_are_named(stage, party):
    query(
        stage.database, "INSERT OR REPLACE INTO facts VALUES ('logins', ?)", str(1799084481.123456)
    )
    assert survey(stage) == []
    query(stage.database, "UPDATE films SET wake_at = 'soon'")
    query(stage.database, "INSERT INTO departures VALUES (5, 'May')")
    query(stage.database, "UPDATE facts SET value = '17x' WHERE name = 'logins'")
    assert [line.split(":")[0] for line in survey(stage)] == ["films", "departures", "facts"]
    assert await stage.bot.studio.films.next_wake(0) is None


def test_nothing_in_a_sound_database_is_called_damaged():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        connection.executescript(DUMP.read_text("utf-8"))
        assert damaged_rows(connection) == []


@pytest.mark.parametrize("ruined", [False, True])
async def test_a_restore_never_gives_a_film_id_out_again(stage, party, tmp_path, ruined):
    backup = tmp_path / "backup.db"
    await say(stage, party, "film end")
    await say(stage, party, "film end", 1)
    files.copy(stage.database, backup)
    ids, old = [], None
    for _ in range(2 if ruined else 3):
        await stage.do(party.start())
        ids += query(stage.database, "SELECT max(id) FROM films")[0]
        if old:
            await stage.do(party.press(party.awaited[0], old))
            assert party.film["turn"] == 1
        old = party.control("End turn")
        await stage.stop()
        if ruined:
            stage.database.write_text("ruined")
        files.restore(backup, stage.database)
        await stage.start()
    assert ids == sorted(set(ids))


async def test_a_turn_played_again_after_a_restore_gets_its_own_board(stage, party, tmp_path):
    files.copy(stage.database, tmp_path / "backup.db")
    await stage.end_turn(party)
    await stage.stop()
    files.restore(tmp_path / "backup.db", stage.database)
    await stage.start()
    await stage.do(party.slash(party.awaited[0], "endturn"))
    assert party.showing(party.film["position"]) == party.live is not None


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
