"""Holding a log against a receipt that someone kept."""

from ledger.audit.verdict import Problem
from ledger.campaign.history import Log
from ledger.log.heads import read_receipt


def check_receipt(log: Log, receipt: str) -> Problem | None:
    size, spelled = read_receipt(receipt)
    if size > log.size:
        return Problem(
            log.size,
            "rewound",
            f"Receipt {spelled} is for {size:,} entries, and this log has only {log.size:,}. "
            "It was rewound, or this copy is older than the receipt.",
        )
    if log.head(size).receipt != spelled:
        return Problem(
            size - 1,
            "rewritten",
            f"This log does not extend receipt {spelled}. It was rewritten at or before this "
            "entry, or the receipt is miscopied or from another campaign.",
        )
    return None
