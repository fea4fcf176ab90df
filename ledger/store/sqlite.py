"""A ledger in one SQLite file."""

import math
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteFactory,
    SQLiteRecorder,
)
from eventsourcing.utils import Environment

from ledger.errors import Unreadable
from ledger.store.database import LOCK_SECONDS, Database, Row
from ledger.store.files import starts_as_ledger

_PAGE = 200
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'a ledger is append-only'); END"
_GUARDS = (
    f"CREATE TRIGGER IF NOT EXISTS no_update BEFORE UPDATE ON stored_events {_REFUSE}",
    f"CREATE TRIGGER IF NOT EXISTS no_delete BEFORE DELETE ON stored_events {_REFUSE}",
    # INSERT OR REPLACE deletes without firing the trigger above.
    "CREATE TRIGGER IF NOT EXISTS no_replace BEFORE INSERT ON stored_events WHEN EXISTS (SELECT 1 "
    "FROM stored_events WHERE originator_id = NEW.originator_id "
    f"AND originator_version = NEW.originator_version) {_REFUSE}",
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: (
        "ledger-locked",
        "is locked by another program. Close that one, and try again",
    ),
    sqlite3.SQLITE_FULL: (
        "disk-full",
        "cannot grow: the disk is full. Free some space, and try again",
    ),
    sqlite3.SQLITE_READONLY: (
        "read-only",
        "or its folder is read-only. Move it, or change the permissions",
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "read-only",
        "cannot be opened. Check its and its folder's permissions",
    ),
    sqlite3.SQLITE_IOERR: (
        "disk-error",
        "cannot be read or written. Check the disk and its free space",
    ),
}


def file_uri(absolute: PurePath) -> str:
    """`Path.as_uri` would make a share's server the URI's host, which SQLite refuses."""
    path = absolute.as_posix()
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"))


def is_sqlite(path: Path) -> bool:
    # Ask SQLite first: on POSIX, closing a file of our own would release other threads' locks.
    uri = file_uri(path.absolute()) + "?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.execute("PRAGMA writable_schema=ON")  # Bears with a write in progress.
        return bool(connection.execute("PRAGMA schema_version").fetchone()[0])
    with path.open("rb") as file:
        return starts_as_ledger(file.read(4096))


def journal_of(path: Path) -> Path:
    """The file that undoes a write that was cut off. It exists only during or after one."""
    return Path(f"{path.resolve()}-journal")


def _inode(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_ino
    return None


class _Pool(SQLiteConnectionPool):
    """Keeps SQLite's rollback journal. In WAL mode the file alone would not be the whole ledger."""

    def _create_connection(self) -> SQLiteConnection:
        self.is_journal_mode_wal = True  # Stops the base class from switching to it.
        connection = super()._create_connection()
        cursor = connection.cursor()
        cursor.execute("PRAGMA synchronous=EXTRA")
        cursor.execute("PRAGMA fullfsync=ON")  # Or macOS leaves a commit in the drive's cache.
        cursor.execute("PRAGMA trusted_schema=OFF")
        return connection

    def get_connection(
        self, timeout: float | None = None, *, is_writer: bool | None = None
    ) -> SQLiteConnection:
        # SQLite does the locking. The base class's lock would stay taken after a failure here.
        return super().get_connection(timeout)

    def put_connection(self, conn: SQLiteConnection) -> None:
        with suppress(sqlite3.Error):
            conn.rollback()  # A commit that failed leaves its transaction open, with its lock.
        super().put_connection(conn)


class _Recorder(SQLiteApplicationRecorder):
    def insert_pages(self, pages: Iterable[Sequence[Row]]) -> None:
        with self.datastore.transaction(commit=True) as cursor:
            for page in pages:
                self._insert_events(cursor, page)


class SQLiteDatabase(Database):
    recorder: _Recorder
    factory: SQLiteFactory  # type: ignore[assignment]

    def __init__(self, path: Path, label: str) -> None:
        self.label = label
        self._path = path.absolute()
        self._inode = _inode(path)
        super().__init__({"SQLITE_DBNAME": file_uri(self._path) + "?mode=rw"})

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        factory = SQLiteFactory(env)
        name = factory.datastore.pool.db_name
        factory.datastore.pool = _Pool(db_name=name, lock_timeout=LOCK_SECONDS)
        return factory  # type: ignore[return-value]

    def construct_recorder(self) -> _Recorder:
        return _Recorder(self.factory.datastore)

    def create_tables(self) -> None:
        assert self.snapshots and isinstance(self.snapshots.recorder, SQLiteRecorder)
        tables = (
            self.recorder.create_table_statements + self.snapshots.recorder.create_table_statements
        )
        with self.guarded(), self.factory.datastore.transaction(commit=True) as cursor:
            for statement in (*tables, *_GUARDS):
                cursor.execute(statement)

    def insert_pages(self, pages: Iterable[Sequence[Row]]) -> None:
        self.recorder.insert_pages(pages)

    @contextmanager
    def _tuples(self) -> Iterator[sqlite3.Cursor]:
        """The library's objects for a row cost more than reading it does."""
        with self.guarded(), self.factory.datastore.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None
            yield cursor.sqlite_cursor

    def states(self, stream: str, start: int, stop: int | None) -> Iterator[tuple[int, Any]]:
        after = start - 1
        while True:  # A page at a time, since no writer can commit during a read.
            with self._tuples() as rows:
                page = rows.execute(
                    "SELECT originator_version, state FROM stored_events WHERE originator_id = ? "
                    "AND originator_version > ? AND originator_version <= ? ORDER BY 1 LIMIT ?",
                    (stream, after, math.inf if stop is None else stop - 1, _PAGE),
                ).fetchall()
            yield from page
            if len(page) < _PAGE:
                return
            after = page[-1][0]

    def versions(self, first: str, stop: str) -> Iterator[tuple[str, int]]:
        with self._tuples() as rows:
            yield from rows.execute(
                "SELECT originator_id, originator_version FROM stored_events "
                "WHERE originator_id >= ? AND originator_id < ? ORDER BY 1, 2",
                (first, stop),
            )

    def moved(self) -> bool:
        return _inode(self._path) != self._inode

    def no_campaign(self) -> Unreadable:
        return self._damaged()  # A file appears only with its campaign in it.

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            with super().guarded():
                yield
        except (sqlite3.Error, UnicodeDecodeError, IndexError) as error:  # Or a garbled schema.
            raise self.explain(error) from None

    def explain(self, error: Exception) -> Unreadable:
        number = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
        if number not in _CAUSES:
            return self._damaged()
        code, cause = _CAUSES[number]
        return Unreadable(code, f"{self.label} {cause}.")

    def _damaged(self) -> Unreadable:
        return Unreadable(
            "ledger-damaged",
            f"{self.label} is damaged, or is no ledger. `fairdeal recover` saves what can still "
            "be read.",
        )
