"""Games that were saved earlier: by a release that kept less, or in a backup."""

import json
import sqlite3
from contextlib import closing

from bot.film.player import DAY, HOUR
from tests.bot.table import controls, text

_NEWER_FIELDS = {
    *("credits", "former", "undo_points", "open_notices", "note_at_turn_start", "host_seen"),
    *("dropped", "first", "offer_lapses", "pitched_at"),
}


async def as_first_released(table):
    def without_newer(fields):
        return {key: value for key, value in fields.items() if key not in _NEWER_FIELDS}

    film = json.loads((await table.film()).model_dump_json(), object_hook=without_newer)
    for index, seat in enumerate(film["seats"]):
        film["waits"].get(str(index), {})["snoozed_until"] = seat.pop("snoozed_until")
    await table.env.bot.studio.database.write("UPDATE films SET film = ?", json.dumps(film))


async def test_an_older_games_story_stays_with_those_who_played_it(trio):
    ada, _, _, di = trio.people[:4]
    await trio.slash(ada, "endturn")
    await trio.slash(ada, "film handover", to=di)
    await as_first_released(trio)
    await trio.slash(di, "film join")

    assert (await trio.film()).seat_of(di.id) == 0
    assert "**Turn 1** · **Ada**" in text(await trio.slash(di, "film log"))


async def test_an_older_games_offer_lapses_and_its_snooze_holds(trio):
    ada, di = trio.people[0], trio.people[3]
    await trio.slash(ada, "film handover", to=di)
    await trio.slash(ada, "film snooze", hours=48)
    await as_first_released(trio)
    await trio.env.advance_time(DAY + HOUR)

    assert "no seat free" in text(await trio.slash(di, "film join"))
    assert trio.pings() == [di.id]


async def test_an_older_games_vote_and_undo_still_work(trio):
    ada, bo, cy = trio.people[:3]
    for typed in ("place", "take"):
        await trio.move(ada, typed)
    await as_first_released(trio)
    assert "Undone" in text(await trio.slash(ada, "undo"))

    await trio.slash(bo, "film end")
    await as_first_released(trio)
    await trio.press(cy, "Agree", trio.public()[-1])
    assert (await trio.film()).status == "over"


def copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


async def test_a_restored_game_never_takes_the_controls_of_the_play_that_was_lost(table, tmp_path):
    ada = table.people[0]
    await table.slash(ada, "film new")
    copy(table.database, tmp_path / "backup.db")

    async def play():
        await table.slash(ada, "film start")
        for typed in ("place", "take", "place"):
            await table.move(ada, typed)
            yield next(each for each in controls(await table.live()) if each.verb == "undo")

    lost = [control async for control in play()]
    copy(tmp_path / "backup.db", table.database)
    await table.restart()
    async for _ in play():
        for control in lost:
            assert "out of date" in text(await table.press_late(ada, control, await table.live()))


async def test_deleting_data_finds_an_id_that_an_older_game_did_not_list(trio):
    bo, di = trio.people[1], trio.people[3]
    await trio.slash(trio.people[0], "endturn")
    await trio.slash(bo, "film handover", to=di)
    await trio.slash(di, "film join")
    database = trio.env.bot.studio.database
    await as_first_released(trio)
    await database.write("UPDATE films SET film = json_set(film, '$.live.ping[0]', ?)", bo.id)
    await database.write("DELETE FROM people WHERE user = ?", bo.id)

    asked = await trio.press(bo, "Delete my data", await trio.slash(bo, "me"))
    await trio.press(bo, "Delete my data", asked)
    assert str(bo.id) not in str(await database.rows("SELECT film FROM films"))


async def test_an_older_lobby_with_no_timer_is_closed_in_time(table):
    await table.slash(table.people[0], "film new")
    await table.env.bot.studio.database.write("UPDATE films SET wake_at = NULL")
    await table.restart()
    await table.env.advance_time(8 * DAY)

    assert (await table.film()).status == "over"
