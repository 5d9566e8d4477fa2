import re
from dataclasses import replace

import pytest

from bot.tutorial import rigging
from bot.tutorial.lessons import LESSONS, MIDDLE
from engine.packs import load_library
from engine.vocabulary.needs import NEEDS
from tests.bot.table import alt_texts, answer, controls, labels, parts, text


@pytest.fixture
def ada(table):
    return table.people[0]


@pytest.fixture
def no_pictures(monkeypatch):
    for picture in ("board_png", "set_png", "cards_png", "poster_png"):
        monkeypatch.setattr(f"render.{picture}", lambda *_: b"picture")


async def follow(table, person, screen, lessons):
    for _ in range(lessons):
        screen = await table.press(person, controls(screen)[0], screen)
    return screen


async def stored_films(table):
    return (await table.env.bot.studio.database.rows("SELECT count(*) FROM films"))[0][0]


async def test_one_press_at_a_time_wins_in_three_turns(table, ada):
    screen, pressed, shown = await table.slash(ada, "tutorial"), [], {}
    for lesson in LESSONS:
        assert answer(screen).ephemeral and alt_texts(screen)
        assert lesson.coaching in text(screen)
        (control,) = controls(screen)
        pressed.append(control.label)
        shown[lesson.title] = parts(screen)
        screen = await table.press(ada, control, screen)

    verbs = [label.split()[0] for label in pressed]
    assert verbs.count("End") == 3 and verbs.count("Shoot") == verbs.count("Resolve") == 2
    assert "lock in 🎥 💡" in pressed[5]
    assert [part["style"] for part in shown["Shooting"] if part["type"] == 2] == [3]  # green
    assert "⭐ 9" in str(shown["Quality"])
    assert "you win" in text(screen) and "11 + 2 from the Script = **13**" in text(screen)
    assert "How to win" in text(screen) and "/film new" in text(screen)
    assert len(table.channel.history(viewer=ada)) == 1 and not table.public()


def test_its_board_and_actions_are_the_base_games():
    own, real = rigging.content(), load_library().content()
    stacked = {"scene_deck", "script_stack", "easy", "normal", "hard"}
    assert own.board.model_dump(exclude=stacked) == real.board.model_dump(exclude=stacked)
    assert own.actions == {key: real.actions[key] for key in own.actions}


def test_the_numbers_that_it_quotes_are_the_base_games():
    real, said = load_library().content(), {each.title: each.coaching for each in LESSONS}

    def need(action):
        return NEEDS[real.actions[action].need].text

    price = real.actions["build"].effects[0].cost
    assert f"{need('build').capitalize()} and ${price} build" in said["Building"]
    assert f"go for {need('resolve-left')}" in said["Problems"]
    assert f"now takes {need('resolve-middle')}" in said["Problems slide"]
    assert f"make it {need('resolve-right')}" in said["Problems slide"]
    assert f"takes {need('meeting')}" in said["Quality"]
    assert f"cost ${real.board.storyboard[MIDDLE].cost}." in said["Quality"]
    assert f"need Quality ⭐ {real.board.quality_to_win}," in said["Quality"]


async def test_no_lesson_points_to_a_control_that_it_lacks(table, ada, no_pictures):
    screen = await table.slash(ada, "tutorial")
    for _ in LESSONS:
        assert not re.search(r"\b(More|Details|Hint|Undo|Take an action)\b|`/", text(screen))
        screen = await follow(table, ada, screen, 1)


async def test_one_begun_with_other_cards_goes_on_with_todays(table, ada, no_pictures, monkeypatch):
    cards = rigging.content()
    older = replace(cards, board=cards.board.model_copy(update={"quality_to_win": 11}))
    with monkeypatch.context() as patch:
        patch.setattr(rigging, "content", lambda: older)
        await follow(table, ada, await table.slash(ada, "tutorial"), 5)
    screen = await table.slash(ada, "tutorial")
    assert LESSONS[5].coaching in text(screen)
    assert "13 or more" in text(await follow(table, ada, screen, len(LESSONS) - 5))


async def test_it_counts_for_nothing(table, ada, no_pictures):
    await follow(table, ada, await table.slash(ada, "tutorial"), len(LESSONS))
    assert "not finished a film" in text(await table.slash(ada, "me"))
    assert "No film has been finished" in text(await table.slash(ada, "film history"))
    assert not (await table.env.bot.studio.players.get(ada.id)).has_played

    assert LESSONS[0].coaching in text(await table.slash(ada, "tutorial"))
    assert await stored_films(table) == 1


async def test_it_leaves_the_channels_game_alone(table, ada, no_pictures):
    await table.start(players=1)
    before, messages = (await table.film()).model_dump(), len(table.public())
    screen = await follow(table, ada, await table.slash(ada, "tutorial"), 7)
    assert ((await table.film()).model_dump(), len(table.public())) == (before, messages)

    await table.slash(ada, "endturn")
    assert (await table.film()).turn == 2
    assert LESSONS[8].coaching in text(await follow(table, ada, screen, 1))


async def test_every_lesson_resumes_in_any_channel(table, ada, no_pictures):
    elsewhere = table.channel.guild.create_text_channel("elsewhere")
    await follow(table, ada, await table.slash(ada, "tutorial"), 1)
    for lesson in LESSONS[1:]:
        resumed = await ada.slash(elsewhere, "tutorial")
        assert lesson.coaching in text(resumed) and labels(resumed)[-1] == "Start again"
        last = await follow(table, ada, resumed, 1)
    assert "you win" in text(last)


async def test_it_outlasts_a_restart_and_a_fortnight_in_silence(table, ada, no_pictures):
    await follow(table, ada, await table.slash(ada, "tutorial"), 11)
    await table.restart()
    await table.env.advance_time(14 * 86400)
    assert not table.public()
    resumed = await table.slash(ada, "tutorial")
    assert "you win" in text(await follow(table, ada, resumed, len(LESSONS) - 11))


async def test_a_press_from_an_earlier_lesson_only_catches_up(table, ada, no_pictures):
    old = await follow(table, ada, await table.slash(ada, "tutorial"), 2)
    await follow(table, ada, await table.slash(ada, "tutorial"), 3)
    assert LESSONS[5].coaching in text(await follow(table, ada, old, 1))


async def test_starting_again_replaces_only_ones_own(table, ada, no_pictures):
    bo = table.people[1]
    for person in (ada, bo):
        await follow(table, person, await table.slash(person, "tutorial"), 3)
    again = await table.press(ada, "Start again", await table.slash(ada, "tutorial"))
    assert LESSONS[0].coaching in text(again)
    assert LESSONS[3].coaching in text(await table.slash(bo, "tutorial"))
    assert await stored_films(table) == 2


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param("UPDATE films SET snapshot = '{'", marks=pytest.mark.logs_errors),
        "UPDATE films SET film = json_set(film, '$.lesson', 99)",
        "UPDATE films SET film = json_set(film, '$.lesson', 14)",
        "UPDATE films SET film = json_set(film, '$.lesson', 10)",
        "DELETE FROM films",
    ],
)
async def test_a_save_that_no_longer_fits_starts_afresh(table, ada, no_pictures, damage):
    screen = await follow(table, ada, await table.slash(ada, "tutorial"), 1)
    await table.env.bot.studio.database.write(damage)
    assert LESSONS[0].coaching in text(await follow(table, ada, screen, 1))
    assert await stored_films(table) == 1
