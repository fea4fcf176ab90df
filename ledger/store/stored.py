"""One campaign in a database, as it stood when it was opened."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from eventsourcing.application import AggregateNotFoundError, Repository

from ledger.campaign import snapshots
from ledger.campaign.aggregate import Campaign, Origin
from ledger.campaign.draft import Draft
from ledger.campaign.history import Log, checkpoint_line, damaged, replay
from ledger.errors import FairdealError, Refused, Unverified
from ledger.log.entries import campaign_id, check_entry
from ledger.log.heads import Head, with_all_signers
from ledger.log.keys import Key
from ledger.store import sifting
from ledger.store.database import CATALOGUE, PAGE, Database, LostRace, Row

CHECKPOINTS = "checkpoints"
RESTORED = "restored"  # Notes of the sizes that imports have brought the ledger to.
Note = tuple[str, int, bytes]  # A kind, a number that is unique within it, and the data.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def _side(campaign: str, name: str) -> str:
    return f"{campaign}/{name}"


def mark_stream(campaign: str, key: str) -> str:
    return _side(campaign, f"mark/{key}")


def data_of(row: Row) -> bytes:
    return _as_bytes(row.state)


def _as_bytes(state: object) -> bytes:
    """SQLite lets an editor leave any type in any column."""
    return state if isinstance(state, bytes) else str(state).encode()


def missing(seq: int) -> Unverified:
    return Unverified("missing-entry", "This entry's row is lost, moved or unreadable.", seq)


def _checkpoint(database: Database, campaign: str) -> Row | None:
    """The latest checkpoint, unless there are entries beyond it."""
    # In this order, a writer at work can only make the checkpoint the newer of the two.
    newest = database.last(campaign)
    checkpoint = database.last(_side(campaign, CHECKPOINTS))
    if newest and checkpoint:
        seq, size = newest.originator_version, checkpoint.originator_version
        if isinstance(seq, int) and isinstance(size, int) and seq < size:
            return checkpoint
    return None


def _cosigned(size: int) -> str:
    """Notes that restate one checkpoint with further signers, since no row is ever changed."""
    return f"cosigned/{size}"


def _with_cosigners(database: Database, campaign: str, checkpoint: Row) -> str:
    restated = database.last(_side(campaign, _cosigned(checkpoint.originator_version)))
    return data_of(restated or checkpoint).decode(errors="replace")


def stored_lines(database: Database, campaign: str) -> Iterator[bytes]:
    """A campaign as an export would have it, with nothing taken on trust."""
    checkpoint = _checkpoint(database, campaign)
    size, seq = checkpoint.originator_version if checkpoint else None, 0
    for version, state in database.states(campaign, 0, size):
        if version != seq:
            raise missing(seq)
        yield _as_bytes(state)
        seq += 1
    if seq < (size or 1):
        raise missing(seq)
    if checkpoint:
        yield checkpoint_line(_with_cosigners(database, campaign, checkpoint))


class StoredLog(Log):
    def __init__(self, database: Database, campaign: str, key: Key | None = None) -> None:
        """Snapshots count if they are the host's, or this key's own."""
        first = next(database.rows(campaign, 0, 1), None)
        checkpoint = _checkpoint(database, campaign)
        if first is None or checkpoint is None:
            raise damaged()
        try:
            super().__init__(Origin(data_of(first)))
        except Unverified as fault:
            # If the row is what the catalogue names, then it is whole, and may just be newer.
            raise fault if campaign_id(data_of(first)) == campaign else damaged(0) from None
        self.database = database
        self.size = checkpoint.originator_version
        self.checkpoint = _with_cosigners(database, campaign, checkpoint)
        self.checkpoint_note = (self.size, data_of(checkpoint))
        self._key = key
        self._signers = {self.origin.host, *([key.public] if key else [])}
        if self.origin.id != campaign:
            raise damaged()

    def refreshed(self) -> "StoredLog":
        """This log if it is still the latest, or else the longer one."""
        if self.last_note(CHECKPOINTS) == self.checkpoint_note:
            return self
        return StoredLog(self.database, self.origin.id, self._key)

    def keep_signers(self, checkpoint: str) -> None:
        """Add the signature lines of another checkpoint of this head. May raise LostRace."""
        last = self.last_note(kind := _cosigned(self.size))
        held = last[1].decode(errors="replace") if last else self.checkpoint
        if (joined := with_all_signers(held, checkpoint)) != held:
            self.save_notes([(kind, last[0] + 1 if last else 0, joined.encode())])
        self.checkpoint = joined

    def close(self) -> None:
        self.database.close()

    def raws(self, start: int, stop: int) -> Iterator[bytes]:
        seq = start
        for version, state in self.database.states(self.origin.id, start, stop):
            if version != seq:
                break
            yield _as_bytes(state)
            seq += 1
        if seq < stop:
            raise damaged(seq)

    def raw(self, seq: int) -> bytes:
        raw = super().raw(seq)
        try:
            check_entry(self.origin.host, raw, seq)
        except Unverified:
            raise damaged(seq) from None
        if b',"seq":%d,"sig"' % seq not in raw[-200:]:
            raise damaged(seq)
        return raw

    def head(self, size: int) -> Head:
        if size < self.size:
            return super().head(size)
        with suppress(Unverified):
            if (head := super().head(size)).size == self.size:
                return head
        raise damaged()

    def marked(self, key: str) -> Sequence[int]:
        stream = mark_stream(self.origin.id, key)
        if _UNSTORABLE.search(stream):
            return ()
        return [int(row.originator_version) for row in self.database.rows(stream, 0, self.size)]

    def load(self, size: int) -> Campaign:
        try:
            return self._load(self.database.repository, size)
        except FairdealError as error:
            # The fault may be a snapshot's. If it is not, it will come again.
            if error.code in ("ledger-locked", "no-connection"):
                raise
        try:
            return self._load(Repository(self.database.events), size)
        except Refused:
            raise damaged() from None
        except Unverified as fault:
            if fault.entry is not None:
                self.raw(fault.entry)  # If the host did sign it, it may need a newer release.
            raise

    def _load(self, repository: Repository[str], size: int) -> Campaign:
        try:
            with self.database.guarded():
                campaign: Campaign = repository.get(
                    self.origin.id, version=size - 1, projector_func=self._project
                )
        except AggregateNotFoundError:
            raise damaged() from None
        # One signed head vouches for the snapshot's place, and for every entry replayed after it.
        if campaign.head != self.head(size):
            raise damaged()
        return campaign

    def _project(self, _: Campaign | None, rows: Iterable[Row]) -> Campaign | None:
        rows = iter(rows)
        if (first := next(rows, None)) is None:
            return None
        campaign: Campaign | None = Campaign(self.origin)
        if data_of(first) != self.origin.raw:
            campaign = snapshots.restore(self.origin, data_of(first), self._signers)
        return campaign and replay(campaign, map(data_of, rows))

    def notes(self, kind: str) -> dict[int, bytes]:
        """What this ledger keeps for itself, outside the log."""
        rows = self.database.rows(_side(self.origin.id, kind))
        return {row.originator_version: data_of(row) for row in rows}

    def last_note(self, kind: str) -> tuple[int, bytes] | None:
        row = self.database.last(_side(self.origin.id, kind))
        return (row.originator_version, data_of(row)) if row else None

    def sifted_out(self) -> set[int]:
        if self._key is None:
            return set()
        notes = self.notes(sifting.kind_for(self._key))
        return sifting.sifted_out(notes, self._key, self.origin.id)

    def save_notes(self, notes: Sequence[Note]) -> None:
        """Raises LostRace if a number is taken."""
        if rows := [*_note_rows(self.origin.id, notes)]:
            with self.database.writing(rows[-1]):
                self.database.save(*rows)  # type: ignore[arg-type]


def _note_rows(campaign: str, notes: Iterable[Note]) -> Iterator[Row]:
    return (Row(_side(campaign, kind), number, "note", data) for kind, number, data in notes)


def _rows(draft: Draft, notes: Sequence[Note]) -> Iterator[Row]:
    campaign = draft.origin.id
    for seq, raw in enumerate(draft.raws(draft.start, draft.size), draft.start):
        yield Row(campaign, seq, "entry", raw)
    for key in draft.marks:
        for seq in draft.marks[key]:
            yield Row(mark_stream(campaign, key), seq, "mark", b"")
    yield from _note_rows(campaign, notes)


def save(database: Database, draft: Draft, key: Key | None, notes: Sequence[Note] = ()) -> None:
    """Store a draft in one transaction, or raise LostRace. Its snapshots follow the commit."""
    campaign = draft.origin.id
    # Numbered by its id, so that two new campaigns do not race for a place in the catalogue.
    listing = [] if draft.start else [Row(CATALOGUE, int(campaign[:15], 16), campaign, b"")]
    [checkpoint] = _note_rows(campaign, [(CHECKPOINTS, draft.size, draft.checkpoint.encode())])
    rows = chain(_rows(draft, notes), [checkpoint], listing)
    with database.writing(checkpoint):
        if draft.size - draft.start < PAGE:
            database.save(*rows)  # type: ignore[arg-type]
        else:
            database.insert_pages(iter(lambda: list(islice(rows, PAGE)), []))
    if key and database.snapshots:
        taken = (
            Row(campaign, size - 1, "snapshot", snapshots.sign(key, campaign, data))
            for size, data in draft.snapshots()
        )
        # The entries are durable by now, so nothing here may count as a failure.
        with suppress(FairdealError, LostRace, OSError), database.guarded():
            while batch := list(islice(taken, 50)):
                database.create_tables()  # Someone may have dropped the snapshots' table.
                database.snapshots.put(batch)  # type: ignore[arg-type]
            if draft.campaign.snapshot_size > draft.start:
                _sift(database, draft, key)


def _sift(database: Database, draft: Draft, key: Key) -> None:
    campaign, kind = draft.origin.id, sifting.kind_for(key)
    last = database.last(_side(campaign, kind))
    start = last.originator_version if last else 0
    if isinstance(start, int) and (note := sifting.sift(draft, key, max(start, 0))):
        database.save(*_note_rows(campaign, [(kind, draft.size, note)]))  # type: ignore[arg-type]
