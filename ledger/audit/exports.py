"""Verifying a whole log."""

from collections.abc import Iterator, Sequence

from ledger.audit.cuts import CutWatch, KeptCut, check_receipt
from ledger.audit.intake import take_in
from ledger.audit.tally import Tally
from ledger.audit.verdict import Problem, Verdict
from ledger.campaign.draft import Draft
from ledger.campaign.gate import Admitted
from ledger.campaign.history import Progress
from ledger.errors import Unverified
from ledger.log.heads import read_receipt
from ledger.log.keys import Key, fingerprint


def audit(
    draft: Draft,
    lines: Iterator[bytes],
    *,
    key: Key | None = None,
    gm: bool = False,
    receipts: Sequence[str] = (),
    cuts: Sequence[KeptCut] = (),
    workers: int = 0,
    progress: Progress | None = None,
) -> Verdict:
    """Add the lines to a draft. It has its checkpoint afterwards only if all passed the gate."""
    origin = draft.origin
    verdict = Verdict(campaign=origin.id, title=origin.created.title, host=fingerprint(origin.host))
    receipts = [read_receipt(receipt)[1] for receipt in receipts]
    tally, cut_watch = Tally(draft, verdict, key, gm), CutWatch(cuts, draft.campaign.state)

    def watch_both(admitted: Admitted) -> None:
        tally(admitted)
        cut_watch(admitted)

    try:
        take_in(draft, lines, watch_both if cuts else tally, workers, progress)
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
    cut_watch.confirm(draft, verdict)
    verdict.problems = sorted(dict.fromkeys(verdict.problems), key=lambda p: p.entry or 0)
    return verdict
