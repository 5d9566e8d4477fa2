"""What a restart keeps. Under simcord, no restarted bot is told that its servers are available."""

import pytest

from bot.film import playing
from bot.film.player import DAY, HOUR
from bot.tutorial.lessons import LESSONS
from engine.state import Take
from tests.bot.table import controls, text


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    for picture in ("board_png", "set_png", "cards_png", "poster_png", "screening_gif"):
        monkeypatch.setattr(f"render.{picture}", lambda *_: b"picture")


async def departures(table):
    return await table.env.bot.studio.database.rows("SELECT guild FROM departures")


async def finish(table):
    """Ada plays alone, and runs out of Schedule with one Scene shot."""
    await table.start(players=1)
    state = (await table.film()).game.state
    shot = {"scene": next(iter(state.content.scenes))}
    await table.rig(editing=(Take(**shot), *state.editing[1:]), schedule=1)

    def play_out(film, now):
        while film.status == "playing":
            playing.play(film, 0, film.game.legal_moves(0)[-1:], None, now)

    with table.env.time_context():
        await table.env.bot.studio.change((await table.film()).id, table.channel.id, play_out)


async def test_the_server_is_still_present_and_a_reminder_is_sent(table):
    await table.start(players=2)
    before = table.pings()
    await table.restart()
    assert await departures(table) == []

    await table.env.advance_time(5 * HOUR)
    assert table.pings() == [*before, (await table.awaited())[0].id]


@pytest.mark.parametrize("in_use", [True, False])
async def test_a_game_is_still_there_a_month_later(table, in_use):
    await table.start(players=2)
    await table.restart()
    for _ in range(8):
        await table.env.advance_time(4 * DAY)
        if in_use:
            await table.slash(table.people[0], "film board")
    await table.restart()
    assert (await table.film()).status == "playing"
    assert await departures(table) == []


async def test_narration_and_history_survive(table):
    ada = table.people[0]
    await finish(table)
    opened = await table.press(ada, r"^1\. ")
    await table.restart()  # with the form open
    await ada.submit_modal(opened, {"text": "It was a dark and stormy take"})
    history = text(await table.slash(ada, "film history"))
    log = text(await table.slash(ada, "film log"))

    await table.restart()
    assert (await table.film()).game.state.film_title in history
    assert text(await table.slash(ada, "film history")) == history
    assert text(await table.slash(ada, "film log")) == log
    await table.slash(ada, "film board")
    assert "dark and stormy take" in text(await table.live())


async def test_the_tutorial_goes_on_from_the_same_lesson(table):
    ada = table.people[0]
    screen = await table.slash(ada, "tutorial")
    for lesson in LESSONS[1:4]:
        await table.restart()
        screen = await table.press(ada, controls(screen)[0], screen)
        assert lesson.title in text(screen)
    await table.restart()
    assert LESSONS[3].title in text(await table.slash(ada, "tutorial"))
