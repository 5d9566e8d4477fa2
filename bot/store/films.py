"""Films: a snapshot, a move log and the messages owed, written in one transaction."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import aiosqlite

from bot.film.clock import wake_time
from bot.film.model import Entry, Film, Refusal
from bot.film.posts import TurnRecord
from bot.store import rows
from bot.store.contents import Contents
from bot.store.database import Database
from bot.store.players import Players, change_player
from engine import Game

log = logging.getLogger(__name__)

_SELECT = f"SELECT {rows.FILM_COLUMNS} FROM films"


class Unreadable(Refusal):
    def __init__(self, film: int, over: bool) -> None:
        way_out = "`/film new` starts another" if over else "`/film end` frees the channel"
        super().__init__(
            f"This game's save cannot be read. The bot's host may have a backup; or {way_out}."
        )
        self.film = film


@dataclass
class Stored:
    """A film, with what the database holds of it, so that only the difference is written."""

    film: Film
    json: str = ""
    game: Game | None = None
    log: tuple[Entry, ...] = ()
    people: frozenset[int] = frozenset()
    wake_at: float | None = None


class Films:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._players = Players(database)
        self.contents = Contents(database)

    async def by_id(self, key: int, whole_log: bool = False) -> Stored | None:
        found = await self._database.rows(f"{_SELECT} WHERE id = ?", key)
        return await self._read(found[0], whole_log) if found else None

    async def latest_in(self, channel: int, whole_log: bool = False) -> Stored | None:
        """The channel's game, or else the last one that was played there."""
        newest = f"{_SELECT} WHERE channel = ? ORDER BY id DESC LIMIT 1"
        found = await self._database.rows(newest, channel)
        return await self._read(found[0], whole_log) if found else None

    async def readable(self, keys: Iterable[int]) -> list[Film]:
        """For lists, which a damaged save should not spoil."""
        films = []
        for key in keys:
            with suppress(Unreadable):
                if stored := await self.by_id(key):
                    films.append(stored.film)
        return films

    async def is_running_in(self, channel: int) -> bool:
        query = "SELECT 1 FROM films WHERE channel = ? AND status != 'over'"
        return bool(await self._database.rows(query, channel))

    async def running_in(self, channel: int) -> Film | None:
        """The lobby or game that is open there, if it can be read."""
        query = "SELECT id FROM films WHERE channel = ? AND status != 'over'"
        found = await self.readable(key for (key,) in await self._database.rows(query, channel))
        return found[0] if found else None

    async def _read(self, row: rows.Row, whole_log: bool) -> Stored:
        key, content, wake_at, _, status, *_ = row
        try:
            film = rows.read_film(row, await self.contents.load(content) if content else None)
        except rows.DAMAGE as error:
            log.warning("The save of film %d cannot be read", key, exc_info=True)
            raise Unreadable(key, over=status == b"over") from error
        if film.started:
            film.log = await self._log(film, whole_log)
        film.players = await self._players.among(film.people)
        json = film.model_dump_json()
        # A crash may have come between sending a message and noting that it went.
        for post in (film.live, *film.outbox):
            post.attempted = post.attempted or post.message is None
        return Stored(film, json, film.started, tuple(film.log), film.people, wake_at)

    async def _log(self, film: Film, whole: bool) -> list[Entry]:
        """A press needs only the last round, and any turn whose record is still owed."""
        owed = (post.turn for post in film.outbox if isinstance(post, TurnRecord))
        first = 0 if whole else max(0, min((film.turn - len(film.seats), *owed)) - 1)
        query = f"SELECT {rows.MOVE_COLUMNS} FROM moves WHERE film = ? AND turn >= ?"
        entries = []
        for row in await self._database.rows(f"{query} ORDER BY number", film.id, first):
            try:
                entries.append(rows.read_entry(row, film))
            except rows.DAMAGE:  # the snapshot is the game, so play goes on without it
                log.warning("A move of film %d cannot be read", film.id)
        return rows.bridged(entries, first, film)

    async def save(self, stored: Stored, now: float) -> None:
        film = stored.film
        if film.people != stored.people:
            film.players = await self._players.among(film.people)
        json, wake_at = film.model_dump_json(), wake_time(film, now)
        if (json, wake_at) == (stored.json, stored.wake_at):
            return
        moved, people = film.started is not stored.game, film.people
        if moved or people != stored.people or not film.id:
            await self._write_all(stored, json, wake_at)
        else:
            update = "UPDATE films SET status = ?, wake_at = ?, film = ? WHERE id = ?"
            await self._database.write(update, film.status, wake_at, json, film.id)
        stored.json, stored.game, stored.log = json, film.started, tuple(film.log)
        stored.people, stored.wake_at = people, wake_at

    async def _write_all(self, stored: Stored, json: str, wake_at: float | None) -> None:
        film = stored.film
        moved = film.started is not stored.game
        content = await self.contents.id_of(film.game.state.content) if moved else None
        snapshot = film.game.save() if moved else None
        async with self._database.transaction() as connection:
            ((key,),) = await connection.execute_fetchall(
                "INSERT INTO films (id, guild, channel, status, wake_at, film, content, snapshot)"
                " VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
                " status = excluded.status, wake_at = excluded.wake_at, film = excluded.film,"
                " content = coalesce(excluded.content, content),"
                " snapshot = coalesce(excluded.snapshot, snapshot) RETURNING id",
                (film.id, film.guild, film.channel, film.status, wake_at, json, content, snapshot),
            )
            if moved:
                await self._write_log(connection, key, stored)
            if film.people != stored.people:
                await connection.execute("DELETE FROM people WHERE film = ?", (key,))
                people = [(key, user) for user in film.people]
                await connection.executemany("INSERT INTO people VALUES (?, ?)", people)
            if moved and film.game.outcome and not film.private:
                for user in film.users:
                    await change_player(connection, user, has_played=True)
        film.id = key

    @staticmethod
    async def _write_log(connection: aiosqlite.Connection, key: int, stored: Stored) -> None:
        film = stored.film
        if stored.log and stored.log[-1].number >= film.moves:
            undone = "DELETE FROM moves WHERE film = ? AND number >= ?"
            await connection.execute(undone, (key, film.moves))
        kept = set(map(id, stored.log))
        await connection.executemany(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (key, *entry[:4], rows.EVENTS.dump_json(entry.events).decode(), entry.before)
                for entry in film.log
                if id(entry) not in kept
            ],
        )

    async def due(
        self, now: float, after: tuple[float, int], limit: int
    ) -> list[tuple[float, int, int]]:
        """The wake time, id and channel of films whose timers have run out, in that order."""
        return await self._database.rows(
            "SELECT wake_at, id, channel FROM films WHERE wake_at <= ? AND (wake_at, id) > (?, ?)"
            " ORDER BY wake_at, id LIMIT ?",
            *(now, *after, limit),
        )

    async def next_wake(self, after: float) -> float | None:
        query = "SELECT min(wake_at) FROM films WHERE wake_at > ? AND typeof(wake_at) = 'real'"
        ((moment,),) = await self._database.rows(query, after)
        return None if moment is None else float(moment)

    async def set_wake(self, key: int, moment: float | None) -> None:
        await self._database.write("UPDATE films SET wake_at = ? WHERE id = ?", moment, key)

    async def wake_untimed_lobbies(self, now: float) -> None:
        """A lobby that has no timer would hold its channel for ever."""
        await self._database.write(
            "UPDATE films INDEXED BY one_game_a_channel SET wake_at = ?"
            " WHERE status != 'over' AND status = 'lobby' AND wake_at IS NULL"
            " AND guild NOT IN (SELECT guild FROM departures)",
            now,
        )

    async def of_person(self, user: int, limit: int = -1) -> list[tuple[int, int]]:
        """The id and channel of each film that mentions them: unfinished first, then newest."""
        return await self._database.rows(
            "SELECT id, channel FROM people JOIN films ON id = people.film"
            " WHERE user = ? ORDER BY status = 'over', id DESC LIMIT ?",
            user,
            limit,
        )

    async def with_trace_of(self, user: int) -> list[tuple[int, int]]:
        """Those of `of_person`, and any running film that holds their id without listing them."""
        unlisted = await self._database.rows(
            "SELECT id, channel FROM films WHERE status != 'over' AND instr(film, ?1)"
            " AND CASE WHEN json_valid(film)"
            " THEN EXISTS (SELECT 1 FROM json_tree(film) WHERE atom = ?1) END",
            user,
        )
        return list(dict.fromkeys((*await self.of_person(user), *unlisted)))

    async def finished_in(self, guild: int) -> list[tuple[int, int]]:
        """The id and channel of each film that was played to its end there, the latest first."""
        return await self._database.rows(
            "SELECT id, channel FROM films WHERE guild = ? AND status = 'over'"
            " AND CASE WHEN json_valid(film) AND json_valid(snapshot)"
            " THEN json_extract(snapshot, '$.outcome') IS NOT NULL END"
            " ORDER BY json_extract(film, '$.touched') DESC, id DESC",
            guild,
        )

    async def abandon(self, key: int) -> None:
        """Free the channel of a film that cannot be read, keeping its rows for the host to mend."""
        retire = "UPDATE films SET status = 'over', channel = -channel, wake_at = NULL WHERE id = ?"
        await self._database.write(retire, key)

    async def delete(self, key: int) -> None:
        await self._database.write("DELETE FROM films WHERE id = ?", key)
