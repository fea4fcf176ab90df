"""Many campaigns in one PostgreSQL database."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from eventsourcing.persistence import InfrastructureFactory
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.rows import tuple_row
from psycopg.sql import SQL, Identifier

from ledger.errors import Unreadable
from ledger.store.connection import Link
from ledger.store.database import Database, Row

_EVENTS = "public.fairdeal_events"
_CREATION_LOCK = int.from_bytes(b"fairdeal")
_WITH_EVENTS = (
    # In byte order, the streams with one prefix lie together in the index.
    f'ALTER TABLE {_EVENTS} ALTER originator_id TYPE text COLLATE "C"',
    "CREATE OR REPLACE FUNCTION public.fairdeal_refuse() RETURNS trigger LANGUAGE plpgsql "
    "AS $$ BEGIN RAISE EXCEPTION 'a ledger is append-only'; END $$",
    f"CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON {_EVENTS} "
    "EXECUTE FUNCTION public.fairdeal_refuse()",
)
# The factory insists on these, though the link does the connecting.
_UNUSED = {f"POSTGRES_{name}": "unused" for name in ("DBNAME", "HOST", "USER", "PASSWORD")}


class _Recorder(PostgresAggregateRecorder):
    """Not the application recorder, which locks all campaigns to write to one."""

    def __init__(self, datastore: PostgresDatastore, *, events_table_name: str) -> None:
        super().__init__(datastore, events_table_name=events_table_name)
        # The stock query's NULL, from a row that someone emptied, would end in a TypeError.
        self.select_events_statement = SQL(
            "SELECT originator_id, originator_version, topic, coalesce(state, '') AS state "
            "FROM public.{} WHERE originator_id = %s"
        ).format(Identifier(events_table_name))

    def insert_events(self, stored_events: Sequence[Row], **kwargs: Any) -> None:
        self.datastore.register_type_adapters()  # The row type may be newer than this object.
        super().insert_events(stored_events)

    def insert_pages(self, pages: Iterable[Sequence[Row]]) -> None:
        self.datastore.register_type_adapters()
        with self.datastore.transaction(commit=True) as cursor:
            for page in pages:
                self._insert_stored_events(cursor, page)

    def select_events(self, *args: Any, **kwargs: Any) -> Sequence[Row]:
        select: Callable[..., Sequence[Row]] = super().select_events
        try:
            return select(*args, **kwargs)
        except Unreadable as error:
            if error.code != "connection-lost":
                raise
        return select(*args, **kwargs)  # It may have gone while idle.


class _Factory(PostgresFactory):
    aggregate_recorder_class = _Recorder  # type: ignore[assignment]


class PostgresDatabase(Database):
    recorder: _Recorder  # type: ignore[assignment]
    factory: PostgresFactory  # type: ignore[assignment]

    def __init__(self, url: str) -> None:
        self._link = Link(url)
        self.label = self._link.label
        super().__init__(_UNUSED)

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        factory = _Factory(env)
        factory.datastore.pool = self._link  # type: ignore[assignment]
        return factory  # type: ignore[return-value]

    def construct_recorder(self) -> _Recorder:  # type: ignore[override]
        return _Recorder(self.factory.datastore, events_table_name=_EVENTS.partition(".")[2])

    def create_tables(self) -> None:
        assert self.snapshots and isinstance(self.snapshots.recorder, PostgresAggregateRecorder)
        events, snapshots = self.recorder, self.snapshots.recorder
        events_table, row_type = events.sql_create_statements
        wanted: dict[str, Sequence[Any]] = {
            events.stored_event_type_name: [row_type],
            events.events_table_name: [events_table, *_WITH_EVENTS],
            snapshots.events_table_name: snapshots.sql_create_statements[:1],
        }
        with self.factory.datastore.transaction(commit=True) as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_CREATION_LOCK])
            # Even IF NOT EXISTS would need the right to create, which later users may lack.
            cursor.execute(
                "SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace"
            )
            present = {row["relname"] for row in cursor.fetchall()}
            for name, statements in wanted.items():
                for statement in () if name in present else statements:
                    cursor.execute(statement)
        self.factory.datastore.register_type_adapters()

    def insert_pages(self, pages: Iterable[Sequence[Row]]) -> None:
        self.recorder.insert_pages(pages)

    def versions(self, first: str, stop: str) -> Iterator[tuple[str, int]]:
        with (
            self.factory.datastore.get_connection() as connection,
            connection.cursor(row_factory=tuple_row) as cursor,
        ):
            yield from cursor.stream(
                f"SELECT originator_id, originator_version FROM {_EVENTS} "
                "WHERE originator_id >= %s AND originator_id < %s ORDER BY 1, 2",
                [first, stop],
            )

    def campaigns(self) -> list[str]:
        try:
            return super().campaigns()
        except Unreadable as error:
            if error.code == "no-ledger":  # Reading creates no tables.
                return []
            raise

    def beginnings(self) -> list[str]:
        """The campaigns that have a first entry, whether or not the catalogue lists them."""
        with self.factory.datastore.cursor() as cursor:
            cursor.execute(
                f"SELECT originator_id FROM {_EVENTS} "
                "WHERE originator_version = 0 AND topic = 'entry'"
            )
            return [row["originator_id"] for row in cursor.fetchall()]

    def explain(self, error: Exception) -> Unreadable:
        return self._link.explain(error)
