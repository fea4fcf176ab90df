"""Verifying whatever someone hands over: a ledger, an export, a proof, a fork file or a page."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from ledger import limits
from ledger.audit.cuts import KeptCut
from ledger.audit.documents import Document, read_document
from ledger.audit.doubts import unanswered
from ledger.audit.exports import audit
from ledger.audit.intake import new_draft, read_origin
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.history import Log, Progress
from ledger.errors import Unreadable, Unverified
from ledger.log.canonical import canonical, parse
from ledger.log.keys import Key
from ledger.rules.events import Request
from ledger.rules.past import request_mark
from ledger.store.files import StrPath, open_input, read_lines
from ledger.store.inspection import storage_faults
from ledger.store.locations import choose_campaign, connect, is_database
from ledger.store.outbox import Outbox
from ledger.store.packing import open_unpacked
from ledger.store.seatfiles import saved_for
from ledger.store.stored import StoredLog, stored_lines

if TYPE_CHECKING:
    from ledger.audit.omissions import Omissions


def _document(source: StrPath) -> Document | None:
    return None if is_database(source) else read_document(source)


@contextmanager
def lines_of(source: StrPath, campaign: str | None = None) -> Iterator[Iterator[bytes]]:
    """The lines of an export, even one inside a page, or those that a ledger would export."""
    with _lines(source, _document(source), campaign) as lines:
        yield lines


@contextmanager
def _lines(
    source: StrPath, document: Document | None, campaign: str | None
) -> Iterator[Iterator[bytes]]:
    if document and not document.is_export:
        raise Unreadable(
            "not-a-log",
            "The file is a proof or a fork file, and not a whole log. `fairdeal verify` checks it.",
        )
    if is_database(source):
        with closing(connect(source)) as database:
            yield stored_lines(database, choose_campaign(database, campaign))
    else:
        with document.stream() if document else open_unpacked(source) as file:
            yield read_lines(file)


def verify(
    source: StrPath,
    *,
    key: Key | None = None,
    gm: bool = False,
    receipts: Sequence[str] = (),
    cuts: Sequence[KeptCut] = (),
    proof: StrPath | None = None,
    campaign: str | None = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Verdict:
    """Check everything that can be checked.

    In a log, a player's key also proves the claims that it can open, and with `gm` so does a GM's.
    A `proof` is checked too, and held against the log, which then tells what it left out.
    With `workers`, signatures of a long log are checked in that many processes, so the calling
    program's main module must be safe to import.
    """
    document = _document(source)
    if document and not document.is_export and proof is None:
        verdict = _check_document(document.text, receipts, cuts)
    else:
        with _lines(source, document, campaign) as lines:
            try:
                draft = new_draft(read_origin(lines))
            except Unverified as fault:
                return Verdict(problems=[Problem.of(fault)])
            with closing(draft):
                held, faults = (None, []) if proof is None else _hold(draft, proof)
                saved = saved_for(key, draft.origin.id)
                verdict = audit(
                    draft,
                    lines,
                    key=key,
                    gm=gm,
                    receipts=[*receipts, *saved.receipts[-1:]],
                    cuts=cuts,
                    proof=held,
                    workers=workers,
                    progress=progress,
                )
                verdict.problems += faults
                if draft.checkpoint:
                    verdict.doubts += _left_out(draft, saved.unanswered)
                if draft.checkpoint and is_database(source):
                    verdict.problems += map(Problem.of, storage_faults(source, draft))
                    verdict.doubts += _withheld(source, draft.origin.id, key) if key else ()
    verdict.in_page = bool(document and document.in_page)
    return verdict


def _hold(draft: Draft, source: StrPath) -> "tuple[Omissions | None, list[Problem]]":
    """The proof to hold against a log, or else why it fails."""
    from ledger.audit.excerpts import examine
    from ledger.audit.omissions import Omissions

    open_input(source).close()  # Names a missing file as such.
    document = _document(source)
    try:
        parsed = _parse(document.text) if document and not document.is_export else {}
        if "proof" not in parsed:
            raise Unreadable(
                "not-a-proof",
                f"{source} is not a proof. Run `fairdeal verify EXPORT --proof PROOF`.",
            )
        return Omissions(draft, examine(parsed, Verdict(kind="proof"))), []
    except Unverified as fault:
        return None, [Problem(fault.entry, fault.code, f"In the proof: {fault.message}")]


def _parse(text: str) -> dict[str, Any]:
    # Counted first, since a value takes far more time and memory than its few letters.
    if sum(map(text.count, ",[{")) > limits.PROOF_VALUES:
        raise Unreadable(
            "too-large",
            f"A proof may hold {limits.PROOF_VALUES:,} values. Verify an export instead.",
        )
    document = parse(text)
    if re.search(r"\\u[dD]", text):
        canonical(document)  # Refuses a lone surrogate, wherever it is.
    if not isinstance(document, dict) or not {"proof", "fork"} & set(document):
        raise Unverified("malformed", "The file is not a whole proof. Ask for a fresh copy.")
    return document


def _withheld(source: StrPath, campaign: str, key: Key) -> list[Problem]:
    """A sound log can still leave out a draw that was signed. Only its signer's copy knows."""
    with closing(connect(source)) as database:
        outbox = Outbox(StoredLog(database, campaign, key), key)
        requests = [p.request for p in outbox.posted if outbox.answer(p.request) is None]
    return [unanswered(request) for request in requests if request.draw]


def _left_out(log: Log, requests: list[Request]) -> list[Problem]:
    """Those of a saved seat's requests that the log does not answer."""
    return [
        unanswered(request)
        for request in requests
        if request not in (log.event(seq).body.request for seq in log.marked(request_mark(request)))
    ]


def _check_document(text: str, receipts: Sequence[str], cuts: Sequence[KeptCut]) -> Verdict:
    from ledger.audit.excerpts import check_proof
    from ledger.audit.forks import check_fork

    try:
        document = _parse(text)
    except Unverified as fault:
        return Verdict(kind="proof", problems=[Problem.of(fault)])
    if cuts or (receipts and "fork" in document):
        raise Unreadable(
            "needs-log",
            f"Only the whole log can be checked against a {'cut word' if cuts else 'receipt'}. "
            "Ask for an export, and verify that, with any proof as --proof FILE.",
        )
    return check_fork(document) if "fork" in document else check_proof(document, receipts)
