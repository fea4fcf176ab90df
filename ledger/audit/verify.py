"""Verifying whatever someone hands over: a ledger, an export, a proof or a fork file."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from ledger.audit.cuts import KeptCut
from ledger.audit.intake import new_draft, read_origin
from ledger.audit.logs import audit
from ledger.audit.verdict import Problem, Verdict
from ledger.errors import Unverified
from ledger.files import StrPath, open_input, read_lines
from ledger.log.keys import Key
from ledger.logs import Progress
from ledger.store.locations import choose_campaign, connect, is_database
from ledger.store.stored import stored_lines


@contextmanager
def lines_of(source: StrPath, campaign: str | None = None) -> Iterator[Iterator[bytes]]:
    """The lines of an export, or those that a ledger would export."""
    if is_database(source):
        with closing(connect(source)) as database:
            yield stored_lines(database, choose_campaign(database, campaign))
    else:
        with open_input(source) as file:
            yield read_lines(file)


def verify(
    source: StrPath,
    *,
    key: Key | None = None,
    gm: bool = False,
    receipts: Sequence[str] = (),
    cuts: Sequence[KeptCut] = (),
    campaign: str | None = None,
    workers: int = 0,
    progress: Progress | None = None,
) -> Verdict:
    """Check everything that can be checked.

    A player's key also proves the claims that it can open, and with `gm` so does a GM's.
    With `workers`, signatures of a long log are checked in that many processes, so the calling
    program's main module must be safe to import.
    """
    with lines_of(source, campaign) as lines:
        try:
            draft = new_draft(read_origin(lines))
        except Unverified as fault:
            return Verdict(problems=[Problem.of(fault)])
        with closing(draft):
            return audit(
                draft,
                lines,
                key=key,
                gm=gm,
                receipts=receipts,
                cuts=cuts,
                workers=workers,
                progress=progress,
            )
