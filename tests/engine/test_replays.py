import gzip
import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine import Game, recording
from engine.state import RULES
from tests.engine.replays.shelf import FOLDER, GAMES, exported


def replayed(game):
    return recording.replay(recording.read(json.dumps(game).encode()))


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_still_plays_to_its_result(name):
    """If the rules were meant to change: python -m tests.engine.replays.shelf"""
    game = exported(name)
    turns, ending, parting = replayed(game)
    assert parting is None
    assert ending.outcome.won == GAMES[name][3]
    assert [view.turn for view in turns] == list(range(1, game["result"]["turns"] + 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_however_an_editor_saved_it(encoding):
    game = exported("base")
    text = json.dumps(game, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert recording.read(text.encode(encoding)).result.title == game["result"]["title"]


def test_a_running_game_is_never_recorded():
    recorded = recording.read(json.dumps(exported("base")).encode())
    game, _ = Game.start(recorded.content, recorded.setup, recorded.seed)
    with pytest.raises(recording.BadRecording, match="not finished"):
        recording.record(game, [])


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (b"", "not JSON"),
        (b'{"format": "rollcamera-game", "vers', "cut short"),
        (b"\x89PNG\r\n", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1, 2]", "not a game"),
        (b'{"name": "something else"}', "not a game"),
        (b" " * (recording.MAX_BYTES + 1), "over 10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused(file, reason):
    with pytest.raises(recording.BadRecording, match=reason):
        recording.read(file)


@pytest.mark.parametrize(
    ("key", "change", "reason"),
    [
        ("version", lambda old: old + 1, "newer format"),
        ("rules", lambda old: old + 1, "newer format"),
        ("version", lambda _: "one", '"version" cannot be read'),
        ("result", lambda _: None, "not finished"),
        ("result", lambda old: old | {"quality": -3}, '"quality" comes out as'),
        ("moves", lambda old: old[:-1], "not finished"),
        ("moves", lambda old: [*old, [0, "end"]], "is not legal"),
        ("moves", lambda old: [[7, "end"], *old], "Move 1, on turn 1"),
        ("moves", lambda old: [[0, "dance\n\x1b[2J"], *old], "Move 1, on turn 1"),
        ("moves", lambda old: old[:1] * (recording.MAX_MOVES + 1), "over 5000 moves"),
        ("moves", lambda _: 3, '"moves" cannot be read'),
        ("seed", lambda _: "another", "is not legal"),
        ("setup", lambda old: old | {"roles": ["nobody"]}, "set-up does not fit"),
        ("content", lambda old: old | {"board": {}}, '"content" cannot be read'),
        ("content", lambda old: old | {"scenes": {}}, "do not make a game"),
        ("extra\n", lambda _: 1, "a key is unknown"),
    ],
)
def test_a_changed_file_is_refused_in_one_line(key, change, reason):
    game = exported("base") | {"rules": RULES}
    game[key] = change(game.get(key))
    with pytest.raises(recording.BadRecording, match=reason) as refusal:
        replayed(game)
    assert str(refusal.value).isprintable()


def test_an_export_that_a_corrected_rule_parts_from_is_drawn_as_far_as_it_goes(tmp_path):
    """Release 0.2.0 wrote this file, so it must not be recorded again."""
    file = tmp_path / "old.json"
    file.write_bytes(gzip.decompress((FOLDER / "parted.json.gz").read_bytes()))
    recorded = recording.read(file.read_bytes())
    ending = recording.replay(recorded).game
    assert (recording.Result.of(ending), any(ending.state.problems)) == (recorded.result, False)

    said = CliRunner().invoke(app, ["replay", str(file)])
    assert said.exit_code == 0
    assert f"{recorded.result.title}: won on turn 10" in said.stdout
    assert "part from the record. Move 49, on turn 6" in said.stdout
    drawn = sorted(each.name for each in (tmp_path / "old-replay").iterdir())
    assert drawn == ["poster.png", *(f"turn-0{turn}.png" for turn in range(1, 7))]


def test_a_game_is_recorded_with_the_rules_that_it_was_dealt_under():
    game = replayed(exported("base")).game
    assert recording.record(game, []).rules == RULES

    saved = json.loads(game.save())
    del saved["rules"]
    assert recording.record(Game.load(game.state.content, json.dumps(saved)), []).rules == 1
