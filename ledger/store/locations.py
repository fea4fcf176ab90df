"""Finding a database, and the campaign in it, from a path or a URL."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ledger.errors import Unreadable
from ledger.store.database import Database
from ledger.store.files import StrPath, os_errors, staged
from ledger.store.sqlite import SQLiteDatabase, is_sqlite, journal_of
from ledger.store.urls import is_url as is_url
from ledger.store.writes import note_written

if TYPE_CHECKING:
    from ledger.store.postgres import PostgresDatabase


def _file(location: StrPath) -> Path:
    """What looks like a mistyped URL is not repeated, since it may hold a password."""
    if re.search(r"://|^postgres(ql)?:|password\s*=", str(location), re.IGNORECASE):
        raise Unreadable("bad-url", "A ledger is a file, or a URL that starts with postgresql://.")
    return Path(location)


def is_database(location: StrPath) -> bool:
    """Whether a ledger is a database, as opposed to an export."""
    if is_url(location):
        return True
    path = _file(location)
    with os_errors(f"read {location}"):
        try:
            path.stat()  # From Python 3.14 on, `exists` takes any failure for a missing file.
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise Unreadable(
                "no-ledger",
                f"There is no file at {location}. Check the name, point --ledger at your ledger, "
                "or start one with `fairdeal init`.",
            ) from None
        return path.is_file() and is_sqlite(path)  # Looking into a pipe would use up its start.


def connect(location: StrPath) -> Database:
    if is_url(location):
        return connect_server(str(location))
    return SQLiteDatabase(_file(location), str(location))


def connect_server(url: str) -> "PostgresDatabase":
    try:
        from ledger.store.postgres import PostgresDatabase
    except ImportError:
        raise Unreadable(
            "missing-extra",
            "PostgreSQL needs fairdeal's `postgres` extra. In fairdeal's folder, run: "
            'pip install ".[postgres]"',
        ) from None
    return PostgresDatabase(url)


@contextmanager
def new_home(location: StrPath) -> Iterator[Database]:
    """A database for one more campaign. A file appears only once that is saved in it."""
    if is_url(location):
        with closing(connect(location)) as database:
            database.create_tables()
            yield database
        note_written(f"{database.label} has the campaign now.", repeatable=False)
        return
    path = _file(location)
    with staged(location, replace=False) as draft:
        if journal_of(path).exists() and not path.exists():
            # SQLite would write that other ledger's pages into the new one.
            raise Unreadable(
                "would-overwrite",
                f"{location}-journal belongs to a ledger that had this name. Keep it beside that "
                "ledger, and choose another name.",
            )
        with closing(SQLiteDatabase(draft, str(location))) as database:
            database.create_tables()
            try:
                yield database
            except Unreadable as error:
                if not error.written:
                    raise
                raise Unreadable(  # Whatever the draft holds is thrown away with it.
                    "disk-error", f"{location} cannot be written. Check the disk, and try again."
                ) from None
    note_written(f"The ledger {location} is made.")


def choose_campaign(database: Database, wanted: str | None, among: list[str] | None = None) -> str:
    """The id of the only campaign, or of the one whose id starts with `wanted`."""
    held = database.campaigns() if among is None else among
    found = [campaign for campaign in held if campaign.startswith((wanted or "").lower())]
    if len(found) == 1:
        return found[0]
    if not held:
        raise database.no_campaign()
    count = f"{len(found)} campaigns" if found else "no campaign"
    fitting = f" whose id starts with “{wanted}”" if wanted else ""
    raise Unreadable(
        "which-campaign",
        f"{database.label} holds {count}{fitting}. `fairdeal campaigns` lists what it holds; "
        "choose with --campaign ID, or set FAIRDEAL_CAMPAIGN.",
    )
