"""Importing: making or extending a ledger from an export, through the gate."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ledger.audit.exports import audit
from ledger.audit.intake import ends_early, new_draft, read_checkpoint, read_origin
from ledger.audit.verdict import Problem, Verdict
from ledger.audit.verify import lines_of
from ledger.campaign.draft import Draft
from ledger.campaign.history import Log, Progress
from ledger.campaign.parts import Part, split_part
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import canonical, parse
from ledger.log.entries import check_entry
from ledger.log.heads import open_checkpoint
from ledger.log.keys import Key
from ledger.play.book import Book
from ledger.remote.copy import Copy
from ledger.store.database import Database, LostRace
from ledger.store.files import StrPath, exists, scratch_file
from ledger.store.locations import connect, is_database, is_url, new_home
from ledger.store.races import retrying
from ledger.store.seatfiles import saved_for
from ledger.store.stored import RESTORED, StoredLog, save
from ledger.store.writes import note_written, owning_up


class Imported(msgspec.Struct, frozen=True):
    """`added` are the new entries. `problems` are the alarms that did not stop the import.

    `unanswered` has the counters of this key's requests that the log has yet to answer.
    """

    campaign: str
    added: range
    receipt: str
    problems: list[Problem]
    unanswered: list[int] = []


@owning_up()
def import_log(
    source: StrPath,
    location: StrPath,
    key: Key | None = None,
    *,
    campaign: str | None = None,
    receipts: Sequence[str] = (),
    workers: int = 0,
    progress: Progress | None = None,
) -> Imported:
    """Create a ledger from an export, or extend one. If a check fails, nothing is written."""
    with lines_of(source, campaign) as lines:
        return import_lines(lines, location, key, receipts, workers, progress)


def import_lines(
    lines: Iterator[bytes],
    location: StrPath,
    key: Key | None,
    receipts: Sequence[str] = (),
    workers: int = 0,
    progress: Progress | None = None,
) -> Imported:
    part, lines = split_part(lines)
    if part:
        with _continued(part, location, key) as log:
            return _noted(extend(log, part.start, lines, key, receipts, workers, progress))
    origin = read_origin(lines)
    if is_url(location) or Path(location).exists():
        if not is_database(location):
            raise exists(location)
        with closing(connect(location)) as database:
            if origin.id in (held := database.campaigns()):
                log = StoredLog(database, origin.id, key)
                return _noted(extend(log, 1, lines, key, receipts, workers, progress))
            if not is_url(location) and not held:
                raise database.no_campaign()
            if not is_url(location):
                raise Unreadable(
                    "wrong-campaign",
                    f"{location} holds another campaign. Import into a new file with --ledger.",
                )
    with closing(new_draft(origin)) as draft:
        verdict = _checked(draft, lines, key, receipts, workers, progress)
        with new_home(location) as database:
            return _store(database, draft, key, verdict)


def _noted(imported: Imported) -> Imported:
    note_taken_in(imported.added)
    return imported


def note_taken_in(added: range) -> None:
    if added:
        note_written(f"The entries up to #{added[-1]} are stored.")


@contextmanager
def _continued(part: Part, location: StrPath, key: Key | None) -> Iterator[StoredLog]:
    """The log that a partial export goes on from."""
    if not (is_url(location) or Path(location).exists()):
        raise part.needs_ledger()
    if not is_database(location):
        raise exists(location)
    with closing(connect(location)) as database:
        if part.campaign not in database.campaigns():
            raise Unreadable(
                "wrong-campaign",
                f"That is part of a campaign which {database.label} does not hold. Check --ledger.",
            )
        log = StoredLog(database, part.campaign, key)
        if part.start > log.size:
            raise Unreadable(
                "partial-export",
                f"This export starts at #{part.start}, but the ledger ends at #{log.size - 1}. "
                f"Import the one before it, or ask for `fairdeal export FILE --from {log.size}`.",
            )
        yield log


def extend(
    log: StoredLog,
    start: int,
    lines: Iterator[bytes],
    key: Key | None,
    receipts: Sequence[str] = (),
    workers: int = 0,
    progress: Progress | None = None,
) -> Imported:
    """Take in the end of an export, whose first line is entry `start`."""
    _pass_known(log, start, lines)
    with closing(Draft(log.load(log.size), log, scratch_file())) as draft:
        try:
            rest = _unless_other_head(log, lines)
            verdict = _checked(draft, rest, key, receipts, workers, progress)
        except Unverified as fault:
            if (fault.code, fault.entry) == ("wrong-prev", log.size) and start == log.size:
                raise forked(log.size - 1) from None
            raise
        imported = _store(log.database, draft, key, verdict)
        if not imported.added:
            retrying(lambda: log.keep_signers(draft.checkpoint))
    if key is None or key.public == log.origin.host:
        return imported
    copy = Copy(Book(log, key))
    waiting = [request.counter for request in copy.unsettled().waiting]
    problems = imported.problems + copy.alarms(imported.added)
    return replace(imported, problems=problems, unanswered=waiting)


def _pass_known(log: Log, start: int, lines: Iterator[bytes]) -> None:
    for seq, ours in enumerate(log.raws(start, log.size), start):
        line = next(lines, None)
        if line == ours:
            continue
        if line is None:
            raise ends_early(seq)
        try:
            if (checkpoint := read_checkpoint(line)) is not None:
                _other_head(log, checkpoint)
            entry = parse(line)
            if (theirs := canonical(entry)) == ours:
                continue
        except Unverified as fault:
            raise fault.at(seq) if fault.entry is None else fault from None
        check_entry(log.origin.host, theirs, seq)
        if entry.get("seq") != seq:
            raise Unverified("wrong-seq", "Lines were dropped, repeated or swapped here.", seq)
        log.raw(seq)  # Raises if it is our own row that is damaged.
        raise forked(seq)


def _unless_other_head(log: Log, lines: Iterator[bytes]) -> Iterator[bytes]:
    first = next(lines, None)
    if first is None:
        return lines
    checkpoint = read_checkpoint(first)
    if checkpoint is not None and checkpoint != log.checkpoint:
        _other_head(log, checkpoint)
    return chain([first], lines)


def _other_head(log: Log, checkpoint: str) -> None:
    """Raise if a log that brings nothing new ends anywhere but where ours does."""
    head = open_checkpoint(checkpoint, log.origin.id, log.origin.host)
    if not 0 < head.size <= log.size:
        return
    if head != log.head(head.size):
        raise forked(head.size - 1)
    if head.size < log.size:
        raise Unverified(
            "rewound",
            f"That log has {head.size:,} entries, and this ledger has already seen {log.size:,}. "
            "Either it is an older copy, or the host has rewound. This ledger is unchanged.",
            head.size,
        )


def forked(seq: int) -> Unverified:
    return Unverified(
        "forked",
        "The host has signed two different histories: that log differs from this ledger at or "
        "before this entry. This ledger is unchanged.",
        seq,
    )


def _checked(
    draft: Draft,
    lines: Iterator[bytes],
    key: Key | None,
    receipts: Sequence[str],
    workers: int,
    progress: Progress | None,
) -> Verdict:
    draft.keeps_snapshots = key is not None
    # The host sealed every envelope. Anyone else learns now whether theirs open.
    reader = key if key and key.public != draft.origin.host else None
    receipts = [*receipts, *saved_for(key, draft.origin.id).receipts[-1:]]
    verdict = audit(
        draft, lines, key=reader, gm=True, receipts=receipts, workers=workers, progress=progress
    )
    for problem in verdict.problems:
        if problem.code not in ("false-claim", "bad-envelope"):
            raise Unverified(problem.code, problem.message, problem.entry)
    return verdict


def _store(database: Database, draft: Draft, key: Key | None, verdict: Verdict) -> Imported:
    if draft.size > draft.start:
        try:
            save(database, draft, key, [(RESTORED, draft.size, b"")])
        except LostRace:
            raise Unreadable(
                "ledger-busy", "The ledger changed during the import. Run it again."
            ) from None
    added = range(draft.start, draft.size)
    return Imported(draft.origin.id, added, draft.campaign.head.receipt, verdict.problems)
