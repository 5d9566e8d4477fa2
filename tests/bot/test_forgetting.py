"""Delete my data leaves no trace of a person in the database, whatever they were doing."""

import sqlite3
from contextlib import closing

import pytest

from bot.film.player import DAY
from tests.bot.table import parts, text

NAME, WORDS = "Zebediah", "marzipan"


def traces(table, person):
    with closing(sqlite3.connect(table.database)) as connection:
        dump = "\n".join(connection.iterdump())
    return [trace for trace in (str(person.id), NAME, WORDS) if trace in dump]


async def start(table):
    """Zebediah is the second of three players, and it is his turn."""
    await table.start(players=3)
    await table.rig(problems=(None,) * 3, problem_deck=())
    await table.slash(table.people[0], "endturn")


async def hand_over(table, zeb):
    await table.slash(zeb, "film handover", to=table.people[3])
    await table.slash(table.people[3], "film join")


async def pitch_with_a_line(table, zeb):
    await start(table)
    await table.slash(zeb, "meeting")
    await table.slash(zeb, "play", move=(await table.options(zeb))[0]["value"], say=WORDS)


async def hosting_a_lobby(table, zeb):
    await table.slash(zeb, "film new", first="me")
    await table.slash(table.people[0], "film join")


async def having_closed_a_lobby(table, zeb):
    await table.slash(zeb, "film new")
    await table.slash(zeb, "film end")


async def reminded(table, zeb):
    await start(table)
    await table.env.advance_time(DAY)


async def having_handed_over(table, zeb):
    await start(table)
    await table.move(zeb, "place")
    await hand_over(table, zeb)


async def having_left_a_note(table, zeb):
    await start(table)
    await table.slash(zeb, "endturn", note=WORDS)
    await table.move(table.people[2], "place")


async def having_paused_and_asked_to_end(table, zeb):
    await start(table)
    await table.slash(zeb, "film pause")
    await table.slash(zeb, "film end")


async def away(table, zeb):
    await table.start(players=3)
    await table.press(zeb, "stand in", await table.slash(zeb, "film seats"))


async def invited_in_quiet_hours(table, zeb):
    await table.slash(zeb, "me", quiet_from=23, quiet_until=8)
    await table.start(players=1)
    await table.slash(table.people[0], "film handover", to=zeb)
    assert (await table.film()).held


async def covering(table, zeb):
    await table.start(players=3)
    await table.env.advance_time(DAY)
    await table.press(zeb, "Play this turn", await table.slash(zeb, "film seats"))


async def having_covered_with_a_note(table, zeb):
    await covering(table, zeb)
    await table.slash(zeb, "endturn", note=WORDS)


async def covering_with_a_note_unconfirmed(table, zeb):
    await covering(table, zeb)
    await table.rig(schedule=1)
    await table.slash(zeb, "endturn", note=WORDS)


async def having_offered_anothers_seat(table, zeb):
    await table.start(players=3)
    await table.env.advance_time(DAY)
    panel = await table.slash(zeb, "film seats")
    menu = next(part for part in parts(panel) if "Ada's seat" in part.get("placeholder", ""))
    await zeb.select(panel.response, [table.people[3]], custom_id=menu["custom_id"])


async def having_pitched_and_handed_over(table, zeb):
    await pitch_with_a_line(table, zeb)
    await hand_over(table, zeb)


async def with_the_meetings_record_still_owed(table, zeb):
    await pitch_with_a_line(table, zeb)
    table.env.bot.studio.alarm.stop()  # or the simulation would wait for its retries
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013, times=None)
    while (await table.film()).game.state.meeting:
        await table.move((await table.awaited())[0])
    await table.slash(zeb, "film leave")
    assert "meeting" in [post.kind for post in (await table.film()).outbox]


async def having_narrated(table, zeb):
    await start(table)
    state = (await table.film()).game.state
    await table.rig(editing=(state.storyboard[0], None, None, None, None), schedule=1)
    await table.slash(zeb, "endturn", confirm=True, note=WORDS)
    await zeb.submit_modal(await table.press(zeb, r"^1\."), {"text": WORDS})


async def gone_from_a_finished_game(table, zeb):
    await having_handed_over(table, zeb)
    await table.slash(table.moderator(), "film end")


@pytest.mark.parametrize(
    "doing",
    [
        hosting_a_lobby,
        having_closed_a_lobby,
        reminded,
        having_handed_over,
        having_left_a_note,
        having_paused_and_asked_to_end,
        away,
        invited_in_quiet_hours,
        having_covered_with_a_note,
        covering_with_a_note_unconfirmed,
        having_offered_anothers_seat,
        pitch_with_a_line,
        having_pitched_and_handed_over,
        pytest.param(with_the_meetings_record_still_owed, marks=pytest.mark.logs_errors),
        having_narrated,
        gone_from_a_finished_game,
    ],
)
async def test_no_trace_is_left(table, monkeypatch, doing):
    monkeypatch.setattr("render.screening_gif", lambda *_: b"picture")
    zeb = table.people[1] = table.env.guild.add_member(table.env.create_user(NAME))
    await doing(table, zeb)
    assert traces(table, zeb)
    await table.press(zeb, "Delete", await table.press(zeb, "Delete", await table.slash(zeb, "me")))

    assert traces(table, zeb) == []


async def test_the_story_still_reads_without_them(trio):
    ada = trio.people[0]
    await trio.slash(ada, "endturn")
    await trio.press(ada, "Delete", await trio.press(ada, "Delete", await trio.slash(ada, "me")))

    assert "**Turn 1** · **A former player**" in text(await trio.slash(ada, "film log"))
