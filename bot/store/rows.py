"""Reading rows that may be damaged. The bot and `rollcamera doctor` judge them by this one code.

Text columns are selected as BLOB, since sqlite3 fails a whole query over one that is not UTF-8.
"""

from collections.abc import Iterable
from typing import Any

from pydantic import TypeAdapter

from bot.film.model import Entry, Film
from bot.film.player import Player
from engine import Event, Game, UnreadableMove, parse_move
from engine.content import Content

DAMAGE = (ValueError, LookupError, TypeError, RecursionError, UnreadableMove)

FILM_COLUMNS = (
    "id, content, wake_at, channel, CAST(status AS BLOB), CAST(film AS BLOB),"
    " CAST(snapshot AS BLOB)"
)
MOVE_COLUMNS = "number, turn, seat, CAST(move AS BLOB), CAST(events AS BLOB), CAST(before AS BLOB)"
SETTINGS = "CAST(settings AS BLOB)"
CARDS = "SELECT CAST(json AS BLOB) FROM contents WHERE id = ?"

EVENTS = TypeAdapter(tuple[Event, ...])

Row = tuple[Any, ...]


def read_player(settings: bytes) -> Player:
    player = Player.model_validate_json(settings)
    try:
        player.model_copy(update={"quiet": player.quiet or (0, 1)}).next_quiet(0)
    except (OSError, OverflowError) as error:  # a zone such as "Europe" is a folder
        raise ValueError("not a time zone and two hours") from error
    return player


def read_film(row: Row, content: Content | None) -> Film:
    """A row of `FILM_COLUMNS`, with its game but not its log."""
    key, _, _, channel, status, text, snapshot = row
    film = Film.model_validate_json(text)
    film.id = key
    if (film.channel, film.status) != (channel, status.decode()):
        raise ValueError("the film disagrees with its columns")
    if content or snapshot or film.status == "playing":
        if not (content and snapshot):
            raise ValueError("the game or its cards are missing")
        film.started = Game.load(content, snapshot.decode())
        state = film.game.state
        if len(film.seats) != state.players or not film.waits.keys() <= set(range(state.players)):
            raise ValueError("the seats are not the game's")
    return film


def read_entry(row: Row, film: Film) -> Entry:
    """A row of `MOVE_COLUMNS`."""
    number, turn, seat, move, text, before = row
    events, content = EVENTS.validate_json(text), film.game.state.content
    seats = {seat, *(event.seat or 0 for event in events)}
    cards = {card for event in events for card in event.cards}
    if not (
        number in range(film.moves)
        and turn in range(film.turn + 1)
        and seats <= set(range(len(film.seats)))
        and cards <= content.cards.keys()
    ):
        raise ValueError("the move is not from this game")
    if number:
        parse_move(move.decode())
    if before:
        Game.load(content, before.decode())
    return Entry(number, turn, seat, move.decode(), events, before and before.decode())


def bridged(entries: Iterable[Entry], first_turn: int, film: Film) -> list[Entry]:
    """The entries, and a stand-in with no move for each lost one that had begun a turn."""
    log, reached = [], first_turn
    for entry in (*entries, Entry(film.moves, film.turn, 0, "", ())):
        if entry.turn > reached:
            turns = (Event("turn", ""),) * (entry.turn - reached)
            log.append(Entry(entry.number - 1, reached, 0, "", turns))
        log.append(entry)
        reached = entry.turn + sum(event.kind == "turn" for event in entry.events)
    return log[:-1]
