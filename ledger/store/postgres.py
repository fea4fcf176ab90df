"""Many campaigns in one PostgreSQL database."""

from ledger.store.database import Database


def connect_postgres(url: str) -> Database:
    raise NotImplementedError
