"""Reaching a PostgreSQL server, and telling what went wrong without the password."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from ledger.errors import Unreadable
from ledger.store.database import LOCK_SECONDS, LostRace

# libpq would take the rest of a password with a bare @ or / for the host, and print it.
_UNAMBIGUOUS = re.compile(r"([^@/?\0]*@)?[^@\0]*")
_CONNECT_SECONDS = "5"
_DEFAULTS = {
    "fallback_application_name": "fairdeal",
    # A server that falls silent is given up after half a minute, not after the system's hours.
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "4",
    "tcp_user_timeout": "30000",
}
_SETTINGS = (
    "SET default_transaction_isolation = 'read committed'; "
    "SELECT set_config('synchronous_commit', 'on', false) "
    "WHERE current_setting('synchronous_commit') = 'off'"
)
_CAUSES = (
    (errors.UndefinedTable, "no-ledger", "holds no campaign. Start one with `fairdeal init`"),
    (errors.LockNotAvailable, "ledger-locked", "is locked by another program. Try again later"),
    (errors.DiskFull, "disk-full", "cannot grow: the disk is full. Free some space, and try again"),
    (errors.ReadOnlySqlTransaction, "read-only", "is read-only. Connect to one that takes writes"),
)


def _parameters(url: str) -> dict[str, Any]:
    rest = url.partition("://")[2]
    try:
        if _UNAMBIGUOUS.fullmatch(rest):
            found = conninfo_to_dict(f"postgresql://{rest}")
            if re.fullmatch("[0-9,]*", str(found.get("port", ""))):
                return found
    except (psycopg.Error, UnicodeError):
        pass  # Its message quotes the URL.
    raise Unreadable(
        "bad-url",
        "That URL cannot be read. It takes a user, host, port and database, as in "
        "postgresql://gm@localhost:5432/club, and libpq's parameters. Percent-encode any "
        "@ / ? & or % in a password, or put the password in PGPASSWORD.",
    )


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")


class Link:
    """One connection, made when needed, in the place of a pool.

    psycopg's pool connects in the background, so a wrong password would show only as a timeout.
    """

    def __init__(self, url: str) -> None:
        given = _parameters(url)
        timeout = os.environ.get("PGCONNECT_TIMEOUT") or _CONNECT_SECONDS
        self._parameters: dict[str, Any] = {
            **_DEFAULTS,
            "connect_timeout": timeout,
            **given,
            "client_encoding": "utf8",
        }
        self._connection: psycopg.Connection[DictRow] | None = None
        port = f":{given['port']}" if "port" in given else ""
        place = f" at {given['host']}{port}" if "host" in given else ""
        name = f" “{given['dbname']}”" if "dbname" in given else ""
        self.label = f"The database{name}{place}"

    def open(self, wait: bool, timeout: float) -> None:
        """`eventsourcing` calls this before each use."""
        if self._connection is not None and not self._connection.closed:
            return
        try:
            self._connection = psycopg.connect(
                autocommit=True, row_factory=dict_row, **self._parameters
            )
        except (psycopg.Error, UnicodeError) as error:
            raise self._refusal(error) from None
        with self.connection() as connection:
            connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'; {_SETTINGS}")

    @contextmanager
    def connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Fails in our own terms, which `eventsourcing` does not retry: it would repeat writes."""
        assert self._connection is not None
        try:
            yield self._connection
        except (errors.UniqueViolation, errors.DeadlockDetected):
            raise LostRace from None
        except psycopg.Error as error:
            raise self.explain(error) from None

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()

    def _refusal(self, error: Exception) -> Unreadable:
        cause = _first_line(error).rpartition("failed: ")[2].removeprefix("FATAL: ")
        if "password" in cause or "authentication" in cause:
            return Unreadable(
                "login-failed",
                f"{self.label} refuses the login ({cause}). Check the user and the password, which "
                "may be in the URL, in PGPASSWORD or in ~/.pgpass.",
            )
        return Unreadable(
            "no-connection",
            f"{self.label} cannot be reached ({cause}). Check the URL, that the server is running, "
            "and that the database exists.",
        )

    def explain(self, error: Exception) -> Unreadable:
        if self._connection is None or self._connection.closed:
            return Unreadable(
                "connection-lost",
                f"{self.label} dropped the connection. A command is logged whole or not at all; "
                "`fairdeal log` shows which.",
            )
        for kind, code, cause in _CAUSES:
            if isinstance(error, kind):
                return Unreadable(code, f"{self.label} {cause}.")
        return Unreadable(
            "database-error",
            f"{self.label} refuses: {_first_line(error)}. Show this to whoever runs the server.",
        )
