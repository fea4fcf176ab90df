"""Passing the lines of an export through the gate, up to and including its checkpoint."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing

from ledger.audit.signatures import SERIAL, SignaturePool
from ledger.campaign.aggregate import Campaign, Origin
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.campaign.history import Progress
from ledger.campaign.parts import read_part
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import canonical, parse
from ledger.log.heads import open_checkpoint
from ledger.store.files import os_errors, scratch_file

_CHECKPOINT = re.compile(rb'\{\s*"checkpoint"\s*:\s*"(?:[^"\\]++|\\.)*+"\s*\}')
_PROGRESS_EVERY = 500


def read_origin(lines: Iterator[bytes]) -> Origin:
    first = next(lines, b"")
    if part := read_part(first):
        raise part.needs_ledger()
    if not first.startswith(b"{") or (first.endswith(b"}") and b'"seq"' not in first):
        raise Unreadable(
            "not-a-log",
            "The file is not a fairdeal ledger, export or proof. `fairdeal export` makes one.",
        )
    try:
        return Origin(canonical(parse(first)))
    except Unverified as fault:
        raise fault.at(0) from None


def new_draft(origin: Origin) -> Draft:
    return Draft(Campaign(origin), None, scratch_file())


def read_checkpoint(line: bytes) -> str | None:
    if line.startswith(b'{"body"') or not _CHECKPOINT.fullmatch(line):
        return None
    note: str = parse(line)["checkpoint"]
    return note


def take_in(
    draft: Draft,
    lines: Iterator[bytes],
    watch: Callable[[Admitted], None],
    workers: int = 0,
    progress: Progress | None = None,
) -> None:
    """Add the lines to the draft, or raise the first fault."""
    with (
        closing(SignaturePool(draft.origin.host, workers)) as pool,
        os_errors("use a temporary file"),
    ):
        try:
            for line in lines:
                if (checkpoint := read_checkpoint(line)) is not None:
                    _finish(draft, checkpoint, lines)
                    break
                later = workers > 0 and draft.size - draft.start >= SERIAL
                before = draft.campaign.tree.copy()
                admitted = _append(draft, line, later, lines)
                if later:
                    pool.add(before, admitted.raw)
                watch(admitted)
                if progress and draft.size % _PROGRESS_EVERY == 0:
                    progress(draft.size)
            else:
                raise ends_early(draft.size)
        except Unverified:
            pool.finish()  # What was put off for an earlier entry may be the first fault.
            raise
        pool.finish()


def _append(draft: Draft, line: bytes, later: bool, rest: Iterator[bytes]) -> Admitted:
    try:
        return draft.append(line, later)
    except Unverified as fault:
        if fault.code == "malformed" and next(rest, None) is None:
            raise ends_early(draft.size) from None
        raise


def _finish(draft: Draft, checkpoint: str, rest: Iterator[bytes]) -> None:
    try:
        head = open_checkpoint(checkpoint, draft.origin.id, draft.origin.host)
    except Unverified as fault:
        raise fault.at(draft.size) from None
    if head != draft.campaign.head:
        raise Unverified(
            "wrong-checkpoint",
            f"The host signed a log of {head.size:,} entries that is not these {draft.size:,}. "
            "Ask for a fresh export.",
            min(head.size, draft.size),
        )
    if next(rest, None) is not None:
        raise Unverified(
            "trailing-data", "More follows the checkpoint, which ends a log.", draft.size
        )
    draft.checkpoint = checkpoint


def ends_early(size: int) -> Unverified:
    return Unverified(
        "ends-early",
        "The log is cut off here, before its checkpoint. Ask for a fresh export, or save the "
        "entries so far with `fairdeal recover`.",
        size,
    )
