"""Finding a database, and the campaign in it, from a path or a URL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ledger.errors import Unreadable
from ledger.files import SQLITE_MAGIC, StrPath, open_input, staged
from ledger.store.database import Database
from ledger.store.sqlite import SQLiteDatabase


def is_url(location: StrPath) -> bool:
    return isinstance(location, str) and location.lower().startswith(
        ("postgresql://", "postgres://")
    )


def is_database(location: StrPath) -> bool:
    """Whether a ledger is a database, as opposed to an export."""
    if is_url(location):
        return True
    if "://" in str(location):
        raise Unreadable("bad-url", "A ledger is a file, or a URL that starts with postgresql://.")
    if not Path(location).exists():
        raise Unreadable(
            "no-ledger",
            f"There is no ledger at {location}. Start one with `fairdeal init`, or point --ledger "
            "at yours.",
        )
    if not Path(location).is_file():
        return False  # Looking into a pipe would use up its start.
    with open_input(location) as file:
        return file.read(len(SQLITE_MAGIC)) == SQLITE_MAGIC


def connect(location: StrPath) -> Database:
    if is_url(location):
        from ledger.store.postgres import connect_postgres

        return connect_postgres(str(location))
    return SQLiteDatabase(Path(location), str(location))


@contextmanager
def new_home(location: StrPath) -> Iterator[Database]:
    """A database for one more campaign. A file appears only once that is saved in it."""
    if is_url(location):
        with closing(connect(location)) as database:
            database.create_tables()
            yield database
        return
    with (
        staged(location, replace=False) as draft,
        closing(SQLiteDatabase(draft, str(location))) as database,
    ):
        database.create_tables()
        yield database


def choose_campaign(database: Database, wanted: str | None) -> str:
    """The id of the only campaign, or of the one whose id starts with `wanted`."""
    found = [c for c in database.campaigns() if c.startswith((wanted or "").lower())]
    if len(found) == 1:
        return found[0]
    if not found and not wanted:
        raise Unreadable(
            "no-ledger", f"{database.label} holds no campaign. Start one with `fairdeal init`."
        )
    raise Unreadable(
        "which-campaign",
        f"{database.label} holds {len(found)} campaigns that fit. `fairdeal campaigns` lists "
        "them; choose one with --campaign.",
    )
