import json

import discord
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.film import playing
from bot.screens.history import PAGE
from engine import notation, recording
from engine.moves import Place
from tests.bot.table import alt_texts, answer, controls, labels, parts, text


@pytest.fixture(autouse=True)
def no_screening(monkeypatch):
    monkeypatch.setattr("render.screening_gif", lambda *_: b"picture")


@pytest.fixture
def no_pictures(monkeypatch):
    for picture in ("board_png", "poster_png"):
        monkeypatch.setattr(f"render.{picture}", lambda *_: b"picture")


async def lose(table, channel=None):
    """Ada plays alone, and runs out of Schedule. Returns the film."""
    ada, studio, channel = table.people[0], table.env.bot.studio, channel or table.channel
    await ada.slash(channel, "film new", planner=False)
    key = (await studio.films.latest_in(channel.id)).film.id
    await studio.change(key, channel.id, lambda film, _: setattr(film.options, "schedule", 2))
    await ada.slash(channel, "film start")
    while (film := (await studio.films.by_id(key)).film).status == "playing":
        move = await ada.autocomplete(channel, "play", "move", "")
        decision = film.game.state.decision
        await ada.slash(channel, "play", move=move[0]["value"] if decision else "end", confirm=True)
    return film


def play_out(film, now):
    while film.status == "playing":
        playing.play(film, 0, film.game.legal_moves(0)[-1:], None, now)


def listed(screen):
    return [int(control.arg) for control in controls(screen) if control.verb == "export"]


async def test_history_pages_from_the_newest(table, no_pictures):
    bo = table.people[1]
    assert "No film has been finished" in text(await table.slash(bo, "film history"))
    films = [await lose(table) for _ in range(PAGE + 1)]
    await table.start(players=1)

    first = await table.slash(bo, "film history")
    assert answer(first).ephemeral and len(answer(first).attachments) == PAGE
    assert listed(first) == [film.id for film in films[:0:-1]]
    assert films[-1].game.state.film_title in alt_texts(first)[0]
    assert "Lost" in text(first) and "Ada" in text(first) and "Newer" not in labels(first)
    second = await table.press(bo, "Older", first)
    assert listed(second) == [films[0].id] and "Older" not in labels(second)


async def test_history_keeps_to_what_the_asker_can_see(table, no_pictures):
    (ada, bo, *_), guild = table.people, table.channel.guild
    hidden = {
        guild.default_role: discord.PermissionOverwrite(view_channel=False),
        ada: discord.PermissionOverwrite(view_channel=True),
        table.env.bot.user: discord.PermissionOverwrite(view_channel=True),
    }
    secret = await lose(table, guild.create_text_channel("secret", overwrites=hidden))
    public = await lose(table, guild.create_text_channel("public"))
    made = await table.env.bot.get_channel(table.channel.id).create_thread(name="aside")
    await table.env.settle()
    thread = table.channel.threads[0]
    await table.env.bot.get_channel(made.id).add_user(discord.Object(ada.id))
    aside = await lose(table, thread)

    assert listed(await table.slash(bo, "film history")) == [public.id]
    assert listed(await ada.slash(thread, "film history")) == [aside.id, public.id, secret.id]
    listing = await table.slash(ada, "film history")
    assert listed(listing) == [public.id, secret.id]

    await table.env.bot.get_channel(secret.channel).set_permissions(
        await table.env.bot.get_guild(guild.id).fetch_member(ada.id), view_channel=False
    )
    await table.env.settle()
    assert "no such game" in text(await table.press(ada, controls(listing)[1], listing))

    elsewhere = table.env.create_guild()
    stranger = elsewhere.add_member(table.env.create_user("Stranger"))
    assert not listed(await stranger.slash(elsewhere.create_text_channel("set"), "film history"))


async def test_a_damaged_film_does_not_hide_the_others(table, no_pictures):
    broken, whole = await lose(table), await lose(table)
    damage = "UPDATE films SET snapshot = '{' WHERE id = ?"
    await table.env.bot.studio.database.write(damage, broken.id)
    assert listed(await table.slash(table.people[0], "film history")) == [whole.id]


async def test_only_a_finished_game_is_exported(table, no_pictures):
    ada = table.people[0]
    assert "no such game" in text(await table.slash(ada, "film export"))
    for command, reason in (("new", "not finished"), ("start", "not finished"), ("end", "called")):
        await table.slash(ada, f"film {command}")
        refusal = await table.slash(ada, "film export")
        assert reason in text(refusal) and not answer(refusal).attachments
    assert not listed(await table.slash(ada, "film history"))


async def test_an_export_leaves_out_what_was_undone(table, no_pictures):
    ada = table.people[0]
    await table.start(players=1, planner=False)
    game = (await table.film()).game
    place = next(move for move in game.legal_moves(0) if isinstance(move, Place))
    await table.slash(ada, "play", move=notation(place))
    await table.slash(ada, "undo")
    await table.env.bot.studio.change((await table.film()).id, table.channel.id, play_out)

    file = await answer(await table.slash(ada, "film export")).attachments[0].read()
    recorded = recording.read(file)
    assert recorded.moves[0] != (0, notation(place))
    assert recording.replay(recorded).game.save() == (await table.film()).game.save()


async def test_an_export_replays_and_names_nobody(table, tmp_path):
    ada, film = table.people[0], await lose(table)
    sent = await table.slash(table.people[1], "film export")
    (attachment,) = answer(sent).attachments
    assert answer(sent).ephemeral and any(part["type"] == 13 for part in parts(sent))
    file = await attachment.read()
    for private in (ada.id, film.channel, film.guild, '"Ada"'):
        assert str(private).encode() not in file
    assert json.loads(file)["result"]["title"] == film.game.state.film_title

    picked = await table.press(ada, ".", await table.slash(ada, "film history"))
    assert await answer(picked).attachments[0].read() == file

    (tmp_path / "game.json").write_bytes(file)
    result = CliRunner().invoke(app, ["replay", str(tmp_path / "game.json")])
    assert result.exit_code == 0 and "lost on turn 2" in result.stdout
    pictures = sorted((tmp_path / "game-replay").iterdir())
    assert [each.name for each in pictures] == ["poster.png", "turn-01.png", "turn-02.png"]
    assert len({each.read_bytes() for each in pictures}) == 3

    blocked = ["replay", str(tmp_path / "game.json"), "--out", str(pictures[0])]
    result = CliRunner().invoke(app, blocked)
    assert result.exit_code == 1 and "Cannot write" in result.stderr


@pytest.mark.parametrize(
    ("name", "reason"), [("gone.json", "Cannot read"), ("cut.json", "damaged")]
)
def test_replay_refuses_in_one_sentence(tmp_path, name, reason):
    (tmp_path / "cut.json").write_text('{"format": "rollc')
    result = CliRunner().invoke(app, ["replay", str(tmp_path / name)])
    assert result.exit_code == 1 and reason in result.stderr and result.stderr.count("\n") == 1
    assert [each.name for each in tmp_path.iterdir()] == ["cut.json"]
