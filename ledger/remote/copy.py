"""A player's or a further GM's copy of the ledger: what it has asked, and what came of that."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from ledger.audit.doubts import parties_of, unanswered
from ledger.audit.forks import prove_fork
from ledger.audit.verdict import Problem
from ledger.campaign.history import Log
from ledger.chance.lanes import Lane
from ledger.errors import Refused, Unreadable, Unverified
from ledger.log.canonical import SAFE, b64
from ledger.play.book import Book, wrong_key
from ledger.play.desks.keyed import check_token, encoded
from ledger.play.desks.seat import SeatDesk
from ledger.play.tokens import REUSED
from ledger.rules.common.requests import RequestRefused
from ledger.rules.common.seats import SeatTaken, player_key, role_of, seat_mark
from ledger.rules.events import Event, Request
from ledger.rules.moves.base import Move
from ledger.rules.moves.common import Join
from ledger.rules.past import origin
from ledger.rules.probe import SharedDeck
from ledger.rules.state import State
from ledger.store.database import LostRace
from ledger.store.files import write_file
from ledger.store.outbox import Outbox, Posted
from ledger.store.races import retrying
from ledger.store.stored import StoredLog

_SERVER, _TOLD, _SHOWN = "server", "told", "shown"


class Asked(NamedTuple):
    requests: list[Request]
    warnings: list[str]
    repeated: bool  # These were made before, for the same move or token.


class Unsettled(NamedTuple):
    """The unsettled requests: answered, with their entries; still answerable; and past that."""

    answered: list[tuple[Request, int]]
    waiting: list[Request]
    lost: list[Request]


class Copy:
    def __init__(self, book: Book, show: Callable[[SharedDeck], None] | None = None) -> None:
        """`show` is told of each shared deck before a draw from it is stored, and may raise.

        Without it, the deck is among the move's warnings.
        """
        self.book = book
        self._show = show

    @property
    def _log(self) -> StoredLog:
        return self.book.stored()

    @property
    def server(self) -> str | None:
        """The URL last synced with."""
        note = self._log.last_note(_SERVER)
        return note[1].decode() if note else None

    def remember_server(self, url: str) -> None:
        def save() -> None:
            note = self._log.last_note(_SERVER)
            if note is None or note[1] != url.encode():
                self._log.save_notes([(_SERVER, note[0] + 1 if note else 0, url.encode())])

        retrying(save)

    @property
    def told(self) -> int:
        """The size of the log up to which the user has been told what GMs did to them."""
        return self._reached(_TOLD)

    def mark_told(self, size: int) -> None:
        self._reach(_TOLD, size)

    @property
    def seen(self) -> int:
        """The size of the log when a player was last shown what waits for them.

        A move through a server takes entries in even if it fails, so the copy can be ahead of that.
        """
        seat = self.book.state().seats.get(self.book.own_key().public)
        if not (self.server and seat and seat.role == "player"):
            return self.book.size
        return max(self.told, self._reached(_SHOWN))

    def mark_shown(self, size: int) -> None:
        self._reach(_SHOWN, size)

    def _reached(self, name: str) -> int:
        note = self._log.last_note(name)
        return note[0] if note else 0

    def _reach(self, name: str, size: int) -> None:
        if size > self._reached(name):
            with suppress(LostRace):
                self._log.save_notes([(name, size, b"")])

    def by_gms(self, size: int) -> list[int]:
        """The entries, from `told` up to `size`, that a GM made for or to this key's characters."""
        log, key = self._log, self.book.key
        seats = log.marked(seat_mark(key.public)) if key else ()
        taken = (log.event(seq).body.command for seq in seats)
        mine = {who for command in taken if isinstance(command, SeatTaken) for who in command.who}
        # Whoever is given the same player shares her hand and her actions, with or without her key.
        state = self.book.state()
        mine = {sibling for who in mine for sibling in state.siblings(who)}
        start = max(self.told, seats[0]) if mine else size
        events = map(log.origin.ruleset.decode, log.raws(start, size))
        return [e.seq for e in events if not mine.isdisjoint(_concerned(log, e))]

    def outbox(self) -> Outbox:
        return Outbox(self._log, self.book.own_key())

    def check_seated(self, move: Move) -> None:
        key, state = self.book.own_key().public, self.book.state()
        if self.book.is_host:
            raise Unreadable(
                "host-key",
                "This is the host's key, which acts without requests. A player uses their own.",
            )
        if key in state.seats or isinstance(move, Join):
            return
        if role_of(state, self._log, key):
            raise Refused("no-seat", "This key was dismissed. `fairdeal join` asks for a new seat.")
        raise wrong_key()

    def request(self, move: Move, seen: int = SAFE) -> Asked:
        """Sign the requests for a move, and store them. A retry gets the same ones again.

        `seen` is the size of the log as the user knew it, if it has grown since.
        """
        self.check_seated(move)
        key = self.book.own_key()
        digest = b64(key.derive("move", type(move).__name__, encoded(move).decode()))
        check_token(move.once)
        once = "" if move.once is None else b64(key.derive("once", move.once))

        def attempt() -> Asked:
            log = self._log
            campaign, outbox = log.load(log.size), Outbox(log, key)
            lost = _unsettled(outbox, campaign.state).lost
            same = [p for p in outbox.posted if once and p.once == once] or [
                p for p in outbox.unsettled if p.move == digest and p.request not in lost
            ]
            if same:
                warnings = [REUSED] * any(posted.move != digest for posted in same)
                return Asked([posted.request for posted in same], warnings, True)
            desk = SeatDesk(campaign, log, key, self.book.world, outbox)
            desk.move, desk.seen = move, seen
            desk.carry_out(move)
            for deck in desk.decks:
                if self._show:
                    self._show(deck)
                else:
                    desk.warn(f"You draw from {deck}.")
            outbox.add([Posted(request, digest, once) for request in desk.requests])
            return Asked(desk.requests, desk.warnings, False)

        return retrying(attempt)

    def unsettled(self) -> Unsettled:
        if self.book.key is None:
            return Unsettled([], [], [])
        return _unsettled(self.outbox(), self.book.state())

    def settle(self, requests: Iterable[Request]) -> None:
        """Call it once the user has been shown what became of them, and no sooner.

        Until then, the same move gives the same requests, so a crash cannot make it draw twice.
        """
        if requests := list(requests):
            self.outbox().settle(requests)

    def note_alarms(self, problems: list[Problem], into: list[Problem]) -> None:
        """Pass on an import's alarms. A lost request is an alarm only once."""
        into += problems
        if any(problem.code == "request-lost" for problem in problems):
            self.settle(self.unsettled().lost)

    def with_evidence(self, fault: Unverified, other: Callable[[], Iterator[bytes]]) -> Unverified:
        """If the fault is a fork from that other log, save it as a file that anyone can check."""
        log = self.book.log
        evidence = prove_fork(log, other()) if fault.code == "forked" else None
        if evidence is None:
            return fault
        path = self.book.folder / f"fork-{log.head(log.size).receipt[:-24]}.json"
        write_file(path, [evidence])
        saved = f"Both signed heads are saved: anyone can run `fairdeal verify {path}`."
        return Unverified(fault.code, f"{fault.message} {saved}", fault.entry)

    def alarms(self, added: range) -> list[Problem]:
        """What is wrong for this key alone, now that some entries have been added."""
        state, outbox = self.book.state(), self.outbox()
        lost = [unanswered(request, lost=True) for request in _unsettled(outbox, state).lost]
        return [*self._usurped(state, outbox, added), *lost]

    def _usurped(self, state: State, outbox: Outbox, added: range) -> Iterator[Problem]:
        joins = (p.request for p in outbox.posted if p.request.type == SeatTaken.TYPE)
        mine = {who for r in joins for who in msgspec.convert(r.command, SeatTaken).who}
        for seat in state.seats.values():
            if seat.key == self.book.own_key().public or mine.isdisjoint(seat.characters):
                continue
            if (taken := self._log.marked(seat_mark(seat.key))[-1]) in added:
                yield Problem(
                    taken,
                    "seat-not-yours",
                    f"{seat.name} is now bound to the key {seat.fingerprint}, which is not this "
                    "one. Unless that is your new key, someone else can act and read as you.",
                )


def _concerned(log: Log, event: Event) -> Sequence[int]:
    """The characters for or to whom a GM did this. A refusal is a GM's act, whoever had asked."""
    body = event.body
    if body.command.HOUSEKEEPING or (player_key(log, event) and event.type != RequestRefused.TYPE):
        return ()
    told = (who for share in body.shares for who in share.to)
    dealt = (origin(log, ref) for ref in body.command.cards())
    holders = (found[0].drawer for found in dealt if found and found[0].drawer is not None)
    return [*body.command.characters(body.result), *parties_of(log, event), *told, *holders]


def _unsettled(outbox: Outbox, state: State) -> Unsettled:
    unsettled = Unsettled([], [], [])
    for request in (posted.request for posted in outbox.unsettled):
        seat = state.seats.get(request.key)
        lane = state.lanes.get(seat.lane) if seat else None
        if (entry := outbox.answer(request)) is not None:
            unsettled.answered.append((request, entry))
        elif answerable(request, outbox, seat is not None, lane):
            unsettled.waiting.append(request)
        else:
            unsettled.lost.append(request)
    return unsettled


def answerable(request: Request, outbox: Outbox, seated: bool, lane: Lane | None) -> bool:
    """Whether the log can still take it. `lane` is its key's live one."""
    if outbox.logged(request):
        return False
    if not seated:
        return request.type == SeatTaken.TYPE
    draw = request.draw
    return draw is None or (lane is not None and lane.id == draw.lane and lane.n < draw.n)
