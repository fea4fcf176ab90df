"""Where in a session a receipt was handed out, so that a proof can answer for it."""

from collections.abc import Iterator

from ledger.campaign.history import Log
from ledger.rules.common.sessions import session_mark
from ledger.rules.disclosure import session_span
from ledger.rules.events import Event


def session_of(log: Log, sessions: int, seq: int) -> int:
    """The last session that had opened by an entry, or 0."""
    opened = (n for n in range(sessions, 0, -1) if log.marked(session_mark(n))[0] <= seq)
    return next(opened, 0)


def opening_size(log: Log, session: int) -> int:
    """The opening receipt comes once the host has shuffled all that a new session is owed."""
    campaign = log.load(session_span(log, session).start + 1)
    while (size := campaign.tree.size) < log.size and any(campaign.ruleset.owed(campaign.state)):
        if not log.event(size).body.command.HOUSEKEEPING:
            break
        campaign.apply(log.raw(size), log.event(size))
    return size


def further_sizes(log: Log, session: int, opening: int) -> Iterator[int]:
    """After each later deck or table lane, and each difficulty that waits for its player."""
    before = None
    for event in map(log.event, range(opening, session_span(log, session).stop)):
        body = event.body
        # A shuffle on the way to a draw has its receipt after that draw.
        on_the_way = before is not None and _commits(before) and body.draw is not None
        sets = any(share.kind == "difficulty" for share in body.shares)
        if _commits(event) or on_the_way or (sets and not body.command.has_outcome(body.result)):
            yield event.seq + 1
        before = event


def _commits(event: Event) -> bool:
    return bool(event.body.deck) or any(not lane.seat for lane in event.body.lanes)
