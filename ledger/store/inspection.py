"""Checking a database itself: what an export of it would not show."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import starmap

from ledger.campaign.draft import Draft
from ledger.errors import Unverified
from ledger.store.database import Database
from ledger.store.files import StrPath
from ledger.store.locations import connect
from ledger.store.stored import data_of, mark_stream

_MEND = "The log itself is sound: `fairdeal recover` makes a sound ledger of it."


def storage_faults(location: StrPath, verified: Draft) -> Iterator[Unverified]:
    """`verified` is the database's whole log, which has passed the gate."""
    campaign = verified.origin.id
    with closing(connect(location)) as database:
        first = next(database.rows(campaign, 0, 1), None)
        respelled = verified.respelled if first and data_of(first) == verified.origin.raw else 0
        if respelled is not None:
            message = f"This entry's row was rewritten in another spelling. {_MEND}"
            yield Unverified("not-canonical", message, respelled)
        if (seq := min(_wrongly_indexed(database, verified), default=None)) is not None:
            message = f"The ledger's index is wrong about this entry, and may mislead. {_MEND}"
            yield Unverified("wrong-index", message, seq)


def _wrongly_indexed(database: Database, verified: Draft) -> Iterator[int]:
    prefix, size, marks = mark_stream(verified.origin.id, ""), verified.size, verified.marks

    def rows() -> Iterator[tuple[str, int | float]]:
        for stream, seq in database.versions(prefix, prefix[:-1] + chr(ord(prefix[-1]) + 1)):
            # Later rows may be those of a writer at work, and no reader looks at them.
            if isinstance(seq, (int, float)) and 0 <= seq < size:
                yield stream[len(prefix) :], seq

    # No row can be there twice, so a count shows that none is missing.
    counts = Counter(starmap(marks.has, rows()))
    if counts[False] or counts[True] != marks.pairs():
        expected = {(key, seq) for key in marks for seq in marks[key]}
        yield from (int(seq) for _, seq in expected.symmetric_difference(rows()))
