"""A finished game as a file, and playing one back to check it.

A recording brings its own cards, so it plays the same whatever packs are installed.
"""

import json
from collections.abc import Iterable, Iterator
from typing import Annotated, Final, Literal, NamedTuple, Self

from pydantic import Field, ValidationError

from engine.content import Content
from engine.dealing import script_kinds
from engine.errors import BadSetup, RuleError
from engine.game import Game
from engine.parsing import parse_move
from engine.rules.scoring import verdict
from engine.state import RULES, Cause, Outcome, Setup, Take
from engine.terms import FILM_LENGTH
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
    cause: Cause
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
    rules: int = 1
    result: Result
    setup: Setup
    seed: Annotated[str, Field(max_length=200)]
    moves: tuple[tuple[int, str], ...]  # the seat, from 0, and the move's notation
    content: Content


class Replay(NamedTuple):
    turns: list[View]  # the table as each turn was about to end
    game: Game
    parting: str | None = None  # how the moves part from the record, if older rules wrote it


def record(game: Game, moves: Iterable[tuple[int, str]]) -> Recording:
    """Raises `BadRecording` for a running game, whose seed would give away every secret."""
    state = game.state
    return Recording(
        format=FORMAT,
        version=VERSION,
        rules=state.rules,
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
    known = (("version", VERSION), ("rules", RULES))
    if any(isinstance(raw.get(key), int) and raw[key] > newest for key, newest in known):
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
    """Check that every move is legal, and that together they lead to the recorded result.

    A game that was dealt under older rules need not: it is followed as far as it goes.
    """
    try:
        turns, game, fault = _play(recording)
        if fault is None:
            return Replay([*turns, game.view()], game)
        if recording.rules == RULES:
            raise BadRecording(fault)
        return Replay([*turns, game.view()], _as_recorded(game, recording.result), fault)
    except BadSetup:
        raise BadRecording("This file is damaged: its set-up does not fit its cards.") from None
    except (LookupError, ValueError, TypeError, AssertionError, StopIteration) as error:
        # The cards were checked one by one, but not against each other as a host's packs are.
        raise BadRecording("This file is damaged: its cards do not make a game.") from error


def _play(recording: Recording) -> tuple[list[View], Game, str | None]:
    """The turns that were finished, the position reached, and any fault in the record."""
    game, _ = Game.start(recording.content, recording.setup, recording.seed)
    turns: list[View] = []
    for number, (seat, move) in enumerate(recording.moves, 1):
        before = game
        try:
            game, _ = game.play(seat, parse_move(move))
        except RuleError:
            where = f"Move {number}, on turn {game.state.turn},"
            return turns, game, f"{where} is not legal there: {move[:60]!r}."
        if game.state.turn != before.state.turn:
            turns.append(before.view())
    return turns, game, _mismatch(game, recording.result)


def _mismatch(game: Game, recorded: Result) -> str | None:
    if game.outcome is None:
        return "The moves leave the game not finished."
    for field, value in Result.of(game):
        if value != getattr(recorded, field):
            return (
                f'The moves do not lead to the recorded result: "{field}" comes out as {value!r}.'
            )
    return None


def _as_recorded(game: Game, result: Result) -> Game:
    """The last table that is known, with the recorded film and result put on it."""
    state, content = game.state.copy(), game.state.content
    known = {take.scene: take for take in (*state.storyboard, *state.editing) if take}
    film = [known.get(scene) or Take(content.scenes[scene].id) for scene in result.scenes]
    state.editing = (*film, *[None] * FILM_LENGTH)[:FILM_LENGTH]
    state.script = next(_scripts_titled(content, script_kinds(content), f"{result.title} "))
    state.turn, state.quality = result.turns, result.quality
    state.budget, state.schedule = result.budget, result.schedule
    state.problems = (None,) * len(state.problems)  # which were left at the end is not recorded
    wrapped = result.cause not in ("budget", "schedule")
    words = verdict(content.board, result.cause, result.quality)
    state.outcome = Outcome(wrapped, result.won, words, result.cause, (), result.quality)
    return Game(state)


def _scripts_titled(
    content: Content, kinds: list[list[str]], title: str
) -> Iterator[tuple[str, ...]]:
    """Each card's title is followed by a space, the last one's too."""
    if not (kinds or title):
        yield ()
    for card in kinds[0] if kinds else ():
        if title.startswith(part := f"{content.cards[card].title} "):
            for rest in _scripts_titled(content, kinds[1:], title.removeprefix(part)):
                yield (card, *rest)
