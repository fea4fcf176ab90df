"""An `eventsourcing` application that keeps signed bytes exactly as they are.

A campaign's entries are the events of one aggregate, so two writers cannot take the same `seq`.
Checkpoints, marks and a ledger's own notes are events of side streams, saved in the same
transaction.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import (
    EventStore,
    IntegrityError,
    JSONTranscoder,
    Mapper,
    PersistenceError,
    StoredEvent,
)
from eventsourcing.utils import Environment, EnvType

from ledger.errors import Unreadable

Row = StoredEvent
CATALOGUE = "campaigns"
PAGE = 1000
LOCK_SECONDS = 15
UNCONFIRMED = "unconfirmed-write"


class LostRace(Exception):
    """Another writer saved first. Nothing of ours was written."""


class _Verbatim(Mapper[str]):
    """The stock mapper would re-serialise signed bytes, and import what a stored topic names."""

    def to_stored_event(self, domain_event: Any) -> Any:
        return domain_event

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return stored_event


class _Paged(EventStore[str]):
    """Reads a page at a time, where the stock store would load a whole log."""

    def get(
        self,
        originator_id: str,
        *,
        gt: int | None = None,
        lte: int | None = None,
        desc: bool = False,
        limit: int | None = None,
    ) -> Iterator[Any]:
        while True:
            rows = self.recorder.select_events(
                originator_id, gt=gt, lte=lte, desc=desc, limit=limit or PAGE
            )
            yield from rows
            if limit or len(rows) < PAGE:
                return
            gt = rows[-1].originator_version


class Database(Application[str], ABC):
    """`label` names it in messages, and holds no password."""

    label: str

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        # Not os.environ: another application's settings must not redirect a ledger.
        fixed = {"ORIGINATOR_ID_TYPE": "text", "IS_SNAPSHOTTING_ENABLED": "y", "CREATE_TABLE": "n"}
        return Environment("fairdeal", {**fixed, **(env or {})})

    def construct_mapper(self) -> Mapper[str]:
        return _Verbatim(JSONTranscoder())

    def construct_event_store(self) -> EventStore[str]:
        return _Paged(self.mapper, self.recorder)

    @abstractmethod
    def create_tables(self) -> None:
        """Make whatever is missing, with the guards against UPDATE and DELETE."""

    @abstractmethod
    def insert_pages(self, pages: Iterable[Sequence[Row]]) -> None:
        """Insert more rows than memory should hold, in one transaction."""

    @abstractmethod
    def versions(self, first: str, stop: str) -> Iterator[tuple[str, int]]:
        """Stream and version of each row in a range of streams, in order."""

    def moved(self) -> bool:
        """Whether its place now holds another database, or none."""
        return False

    def no_campaign(self) -> Unreadable:
        return Unreadable(
            "no-ledger", f"{self.label} holds no campaign. Start one with `fairdeal init`."
        )

    @abstractmethod
    def explain(self, error: Exception) -> Unreadable:
        """A failure of the database, with its next step."""

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise LostRace from None
        except PersistenceError as error:
            raise self.explain(error) from None

    @contextmanager
    def writing(self, witness: Row) -> Iterator[None]:
        """Guards a transaction with this row in it, which may fail after it has taken effect."""
        try:
            with self.guarded():
                yield
        except Unreadable as error:
            if error.code == "disk-error":
                raise self._looked_for(witness, error) from None
            error.written = error.code == "connection-lost"  # The commit may be under way still.
            raise

    def _looked_for(self, witness: Row, error: Unreadable) -> Unreadable:
        number = witness.originator_version
        try:
            found = [*self.rows(str(witness.originator_id), number, number + 1)]
        except Unreadable:
            error.written = True  # There is no telling.
            return error
        if [row.state for row in found] == [witness.state]:
            error = Unreadable(
                UNCONFIRMED,
                f"{self.label} took the write, but its disk did not confirm it, so a power cut "
                "could undo it. Check the disk, and export the log to another.",
            )
            error.written = True
        return error

    def rows(self, stream: str, start: int = 0, stop: int | None = None) -> Iterator[Row]:
        with self.guarded():
            yield from self.events.get(stream, gt=start - 1, lte=None if stop is None else stop - 1)  # type: ignore[misc]

    def states(self, stream: str, start: int, stop: int | None) -> Iterator[tuple[int, Any]]:
        """Only the version and data of those rows, for which a database may have a quicker way."""
        return ((row.originator_version, row.state) for row in self.rows(stream, start, stop))

    def last(self, stream: str) -> Row | None:
        with self.guarded():
            return next(iter(self.recorder.select_events(stream, desc=True, limit=1)), None)

    def campaigns(self) -> list[str]:
        return [str(row.topic) for row in self.rows(CATALOGUE)]
