"""A finished game as a file, and playing one back to check it.

A recording brings its own cards, so it plays the same whatever packs are installed.
"""

import json
from collections.abc import Iterable
from typing import Annotated, Final, Literal, NamedTuple, Self

from pydantic import Field, ValidationError

from engine.content import Content
from engine.errors import BadSetup, RuleError
from engine.game import Game
from engine.parsing import parse_move
from engine.state import Setup
from engine.view import View
from engine.vocabulary.base import Model

FORMAT: Final = "rollcamera-game"
VERSION: Final = 1
MAX_MB = 10
MAX_BYTES = MAX_MB * 1024 * 1024
MAX_MOVES = 5000

_UNFINISHED = "This game is not finished, and only a finished game can be replayed."


class BadRecording(Exception):
    """Says why, in one sentence that repeats nothing unchecked from the file."""


class Result(Model):
    title: str
    won: bool
    cause: str
    turns: int
    quality: int
    budget: int
    schedule: int
    scenes: tuple[str, ...]

    @classmethod
    def of(cls, game: Game) -> Self:
        state = game.state
        if state.outcome is None:
            raise BadRecording(_UNFINISHED)
        return cls(
            title=state.film_title,
            won=state.outcome.won,
            cause=state.outcome.cause,
            turns=state.turn,
            quality=state.quality,
            budget=state.budget,
            schedule=state.schedule,
            scenes=tuple(take.scene for take in state.film),
        )


class Recording(Model):
    format: Literal["rollcamera-game"]
    version: Literal[1]
    result: Result
    setup: Setup
    seed: Annotated[str, Field(max_length=200)]
    moves: tuple[tuple[int, str], ...]  # the seat, from 0, and the move's notation
    content: Content


class Replay(NamedTuple):
    turns: list[View]  # the table as each turn was about to end
    game: Game


def record(game: Game, moves: Iterable[tuple[int, str]]) -> Recording:
    """Raises `BadRecording` for a running game, whose seed would give away every secret."""
    state = game.state
    return Recording(
        format=FORMAT,
        version=VERSION,
        result=Result.of(game),
        setup=state.setup,
        seed=state.seed,
        moves=tuple(moves),
        content=state.content,
    )


def read(file: bytes) -> Recording:
    if len(file) > MAX_BYTES:
        raise BadRecording(f"This file is over {MAX_MB} MB, the limit for a recorded game.")
    try:
        raw = json.loads(file)
    except (ValueError, RecursionError):
        raise BadRecording("This file is not JSON, or has been damaged or cut short.") from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise BadRecording("This file is not a game from `/film export`.")
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise BadRecording("This file is in a newer format, so upgrade rollcamera to replay it.")
    if raw.get("result") is None:
        raise BadRecording(_UNFINISHED)
    if isinstance(raw.get("moves"), list) and len(raw["moves"]) > MAX_MOVES:
        raise BadRecording(f"This game has over {MAX_MOVES} moves, which is the limit.")
    try:
        return Recording.model_validate(raw)
    except ValidationError as error:
        part = next(iter(error.errors()[0]["loc"]), "")
        fault = f'"{part}" cannot be read' if part in Recording.model_fields else "a key is unknown"
        raise BadRecording(f"This file is damaged: {fault}.") from None


def replay(recording: Recording) -> Replay:
    """Check that every move is legal, and that together they lead to the recorded result."""
    try:
        played = _play(recording)
    except BadSetup:
        raise BadRecording("This file is damaged: its set-up does not fit its cards.") from None
    except (LookupError, ValueError, TypeError, AssertionError, StopIteration) as error:
        # The cards were checked one by one, but not against each other as a host's packs are.
        raise BadRecording("This file is damaged: its cards do not make a game.") from error
    reached = Result.of(played.game)
    for field, value in reached:
        if value != getattr(recording.result, field):
            raise BadRecording(
                f'The moves do not lead to the recorded result: "{field}" comes out as {value!r}.'
            )
    return played


def _play(recording: Recording) -> Replay:
    game, _ = Game.start(recording.content, recording.setup, recording.seed)
    turns = []
    for number, (seat, move) in enumerate(recording.moves, 1):
        before = game
        try:
            game, _ = game.play(seat, parse_move(move))
        except RuleError:
            raise BadRecording(
                f"Move {number}, on turn {game.state.turn}, is not legal there: {move[:60]!r}."
            ) from None
        if game.state.turn != before.state.turn:
            turns.append(before.view())
    return Replay([*turns, game.view()], game)
