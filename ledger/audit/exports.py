"""Verifying a whole log."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ledger.audit.cuts import KeptCut
from ledger.audit.intake import take_in
from ledger.audit.players import Watch, answer
from ledger.audit.receipts import check_receipt
from ledger.audit.tally import Tally
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.campaign.history import Progress
from ledger.errors import Unverified
from ledger.log.heads import read_receipt
from ledger.log.keys import Key, fingerprint

if TYPE_CHECKING:
    from ledger.audit.omissions import Omissions


def audit(
    draft: Draft,
    lines: Iterator[bytes],
    *,
    key: Key | None = None,
    gm: bool = False,
    receipts: Sequence[str] = (),
    cuts: Sequence[KeptCut] = (),
    proof: "Omissions | None" = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Verdict:
    """Add the lines to a draft. It has its checkpoint afterwards only if all passed the gate."""
    origin = draft.origin
    verdict = Verdict(campaign=origin.id, title=origin.created.title, host=fingerprint(origin.host))
    receipts = [read_receipt(receipt)[1] for receipt in receipts]
    # An import takes in only the end of a log, which is too little to answer a player from.
    asker = key.public if key and key.public != origin.host and draft.base is None else None
    tally, watch = Tally(draft, verdict, key, gm), Watch(draft, cuts, asker)

    tally.shown = proof.openings if proof else {}

    def watch_all(admitted: Admitted) -> None:
        tally(admitted)
        watch(admitted)
        if proof:
            proof(admitted)

    try:
        take_in(draft, lines, watch_all if cuts or asker or proof else tally, workers, progress)
    except Unverified as fault:
        tally.finish()
        draft.checkpoint = ""
        entry = draft.size if fault.entry is None else fault.entry
        verdict.entries = min(entry, draft.size)
        verdict.problems = [p for p in verdict.problems if (p.entry or 0) < verdict.entries]
        verdict.problems.append(Problem.of(fault.at(entry)))
        return verdict
    tally.finish()
    verdict.entries, verdict.receipt = draft.size, draft.campaign.head.receipt
    for receipt in receipts:
        if problem := check_receipt(draft, receipt):
            verdict.problems.append(problem)
        else:
            verdict.receipts.append(receipt)
    answer(watch, tally, verdict)
    if proof:
        proof.judge(verdict)
    verdict.problems = sorted(dict.fromkeys(verdict.problems), key=lambda p: p.entry or 0)
    return verdict
