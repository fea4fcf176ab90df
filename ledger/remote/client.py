"""Keeping a copy in step with its host, and playing through it, over any transport.

    client = Client(Copy(book), Server(url), alarms)
    sent = client.play(Roll("Ada", ["Ride"]))
    show(sent.played)
    client.copy.settle(sent.requests)

What holds, whenever the process or the network fails:

- Nothing that the transport gives is believed or stored until the gate has passed it.
- A request is stored before it is sent, and is sent again, unchanged, until the log answers it.
- No move is made on top of a fresh alarm.
- An alarm about stored entries goes into `alarms` at once, so a later error cannot lose it.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import NamedTuple, Protocol

from ledger.audit.doubts import unanswered
from ledger.audit.verdict import Problem
from ledger.campaign.history import Progress
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import SAFE
from ledger.play.transaction import Played
from ledger.remote.copy import Asked, Copy
from ledger.remote.importing import Imported, extend
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import SeatTaken
from ledger.rules.events import Request
from ledger.rules.moves.base import Move
from ledger.rules.moves.common import Renew
from ledger.rules.steps import is_veto
from ledger.store.writes import note_logged, note_written

_TRIES = 20


class Transport(Protocol):
    """The way to the host. Both calls raise Unreadable if it cannot be reached."""

    def lines(self, start: int) -> Generator[bytes, None, None]:
        """The entries from `start` on, and the checkpoint."""

    def send(self, requests: Sequence[Request]) -> dict[int, Refused]:
        """Gives the host's reasons, by counter, for those that it did not log."""


class Sent(NamedTuple):
    """`own` are the move's entries. Others' may lie between them, in `played.entries`."""

    played: Played
    own: list[int]
    requests: list[Request]


class Client:
    def __init__(
        self, copy: Copy, transport: Transport, alarms: list[Problem], workers: int = 0
    ) -> None:
        self.copy = copy
        self.alarms = alarms
        self._book = copy.book
        self._transport = transport
        self._workers = workers

    def pull(self, receipts: Sequence[str] = (), progress: Progress | None = None) -> Imported:
        """Verify and store all that the host has added."""
        tries, key = _TRIES, self._book.key
        while True:
            log = self._book.stored()
            try:
                with closing(self._transport.lines(log.size)) as lines:
                    imported = extend(log, log.size, lines, key, receipts, self._workers, progress)
            except Unverified as fault:
                raise self.copy.with_evidence(fault, lambda: self._transport.lines(0)) from None
            except Unreadable as error:
                # Another command on this copy took the same entries in first.
                if error.code != "ledger-busy" or not (tries := tries - 1):
                    raise
            else:
                self.copy.note_alarms(imported.problems, self.alarms)
                return imported

    def resend(self) -> dict[int, Refused]:
        """Send every request that waits, and take in the answers. Gives the host's excuses."""
        if not (waiting := self.waiting()):
            return {}
        excuses = self._transport.send(waiting)
        self.pull()
        return excuses

    def waiting(self) -> list[Request]:
        """The requests that the host owes an answer. A seat is not among them: it goes by post."""
        return [r for r in self.copy.unsettled().waiting if r.type != SeatTaken.TYPE]

    def play(self, move: Move, progress: Progress | None = None, seen: int = SAFE) -> Sent:
        """Catch up, and make a move. Raises Refused if the host logs a refusal.

        `seen` is the size of the log as the user knew it, if the copy is ahead of that.
        """
        seen = min(seen, self._book.size)
        try:
            problems = self.pull(progress=progress).problems
        except Unreadable as error:
            raise Unreadable(
                error.code, f"{error} Your move was not made: give it again."
            ) from None
        if problems:
            first = self.alarms.pop(0)
            raise Unverified(first.code, f"{first.message} Your move was not made.", first.entry)
        asked, seqs = self.ask(move, seen)
        log = self._book.latest()
        for seq in seqs:
            if isinstance(no := log.event(seq).body.command, RequestRefused):
                self.copy.settle(asked.requests)
                if is_veto(log.origin.ruleset, log.load(seq).state, log, log.event(seq)):
                    said = f"The rules allowed this, and the host vetoed it, saying: {no.reason}"
                    raise Refused("vetoed", said, seq)
                raise Refused(no.code, f"The host logged a refusal: {no.reason}", seq)
        entry = max(seqs, default=None)
        # A new lane or deck that follows an answer is part of it, and brings its receipt.
        for later in map(log.event, range(min(seqs, default=log.size), log.size)):
            if later.seq - 1 not in seqs or later.seq in seqs:
                continue
            if later.body.command.is_sequel():
                seqs.append(entry := later.seq)
            elif later.body.command.HOUSEKEEPING:
                seqs.append(later.seq)
        span = range(min(seqs), max(seqs) + 1) if seqs else range(0)
        if entry is not None:
            note_logged(range(entry, entry + 1))
        played = Played(entry, span, self._book.receipt, asked.warnings, asked.repeated)
        return Sent(played, seqs, asked.requests)

    def ask(self, move: Move, seen: int) -> tuple[Asked, list[int]]:
        """A move's requests and the entries that answer them, on a new lane if the old will not do.

        `seen` is the size of the log as the user knew it.
        """
        try:
            asked = self.copy.request(move, seen)
        except Refused as refusal:
            if refusal.code != "renew-needed":
                raise
            renewal = self.copy.request(Renew()).requests
            self._answers(renewal)
            self.copy.settle(renewal)
            asked = self.copy.request(move, seen)
        return asked, self._answers(asked.requests)

    def _answers(self, requests: list[Request]) -> list[int]:
        try:
            excuses = self.resend()
        except Unreadable as error:
            kept = "Your request is kept, and `fairdeal sync` sends it again."
            error.message, error.written = f"{error} {kept}", True
            raise
        note_written("Your request is sent, and `fairdeal sync` shows its answer.")
        outbox, seqs = self.copy.outbox(), []
        for request in requests:
            if (seq := outbox.answer(request)) is None:
                problem, excuse = unanswered(request), excuses.get(request.counter)
                said = f" The server says: {excuse.message}" if excuse else ""
                raise Unverified(
                    problem.code, f"{problem.message}{said} `fairdeal sync` sends it again."
                )
            seqs.append(seq)
        return seqs
