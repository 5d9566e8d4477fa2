"""The database as a file: claiming, checking, migrating, copying and restoring it."""

import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
_OWNER_ONLY = 0o600  # it holds hands and the order of the decks


class Unusable(Exception):
    """A database that cannot be used, with the reason in a host's words."""


class Damaged(Unusable):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not a Roll Camera! database; "
            "`rollcamera restore` puts a backup in its place."
        )


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unusable(f"Cannot use {path}: {error.strerror}.") from None
    except sqlite3.OperationalError as error:
        raise Unusable(f"Cannot use {path}: {error}.") from None
    except sqlite3.DatabaseError:
        raise Damaged(path) from None


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """The system lets go of this lock when a process ends, however it ends."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(beside(path.resolve(), ".lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise Unusable(
                f"Another Roll Camera! process is using {path}; stop it first."
            ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """An existing database that this release understands."""
    with _explained(path):
        if not path.exists():
            raise Unusable(f"There is no database at {path.absolute()}.")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            if format_of(connection) > len(MIGRATIONS):
                raise Unusable(
                    f"{path} was written by a newer release of Roll Camera!; "
                    "upgrade, or restore an older backup."
                )
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
            if tables and not (format_of(connection) and "films" in tables):
                raise Damaged(path)
            yield connection


def format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(path: Path) -> None:
    """Create the database or bring it up to date, keeping a copy from before each step."""
    with _explained(path):
        if not path.exists():
            path.touch(_OWNER_ONLY)
    with opened(path) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        for old in range(format_of(connection), len(MIGRATIONS)):
            if old:
                copy(path, beside(path, f".format-{old}"))
            script = MIGRATIONS[old].read_text("utf-8")
            connection.executescript(f"BEGIN;\n{script}\nPRAGMA user_version = {old + 1}; COMMIT;")


def check(path: Path) -> None:
    """Read every page. It takes a while on a large file, so starting the bot does not."""
    with opened(path) as connection:
        sound = connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
        if not (sound and format_of(connection)):
            raise Damaged(path)


def copy(path: Path, target: Path) -> None:
    """One moment's state, even while the bot writes. The target appears whole or not at all."""
    partial = beside(target, ".partial")
    with opened(path) as connection, _explained(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(_OWNER_ONLY)
        try:
            with closing(sqlite3.connect(partial)) as duplicate:
                connection.backup(duplicate)
                duplicate.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _skip_used_ids(restored: Path, replaced: Path) -> None:
    """Games begun since the backup have buttons in channels, which must reach no new game.

    The replaced file may be ruined or gone, so ids also jump to the clock, which outruns them.
    A running game's serials jump too, or Discord would take its new messages for repeats.
    """
    last_id = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'films'"
    used = [int(time.time())]
    for path in (restored, replaced):
        untouched = f"{path.as_uri()}?mode=ro&immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(untouched, uri=True)) as connection:
            used += connection.execute(last_id).fetchone()
    with closing(sqlite3.connect(restored)) as connection, connection:
        connection.execute("DELETE FROM sqlite_sequence WHERE name = 'films'")
        connection.execute("INSERT INTO sqlite_sequence VALUES ('films', ?)", (max(used),))
        connection.execute(
            "UPDATE films"
            " SET film = json_set(film, '$.serials', json_extract(film, '$.serials') + ?)"
            " WHERE status != 'over' AND json_valid(film)",
            (1000 + secrets.randbelow(50_000),),
        )


def restore(backup: Path, path: Path) -> Path | None:
    """Put a backup in the database's place. Returns where what was there has been moved to."""
    check(backup)
    with claimed(path), _explained(path):
        path = path.resolve()
        incoming, old = beside(path, ".incoming"), beside(path, f".replaced-{time.time_ns()}")
        copy(backup, incoming)
        _skip_used_ids(incoming, path)
        # A write-ahead log left behind would be replayed over the restored file.
        for ending in ("", "-wal", "-shm"):
            if beside(path, ending).exists():
                beside(path, ending).rename(beside(old, ending))
        incoming.rename(path)
    return old if old.exists() else None
