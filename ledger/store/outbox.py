"""A key's own requests, kept in its copy of the ledger from before they are sent."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec

from ledger.log.keys import Key, fingerprint
from ledger.rules.events import Request
from ledger.rules.past import request_mark
from ledger.store.database import LostRace
from ledger.store.stored import StoredLog


class Posted(msgspec.Struct):
    """`move` and `once` are keyed digests, by which a retry finds the request that it repeats."""

    request: Request
    move: str
    once: str = ""


class Outbox:
    """A request is *settled* once its user has been shown what became of it."""

    def __init__(self, log: StoredLog, key: Key) -> None:
        self._log = log
        self._posted_notes = f"outbox/{fingerprint(key.public)}"
        self._settled_notes = f"settled/{fingerprint(key.public)}"
        decode = msgspec.json.Decoder(Posted).decode
        self.posted = [decode(data) for data in log.notes(self._posted_notes).values()]
        settled = log.notes(self._settled_notes)
        self.unsettled = [p for p in self.posted if p.request.counter not in settled]

    def add(self, posted: Sequence[Posted]) -> None:
        """Raises LostRace if another process took one of these counters, and so perhaps a link."""
        encode = msgspec.json.encode
        self._log.save_notes([(self._posted_notes, p.request.counter, encode(p)) for p in posted])

    def settle(self, requests: Iterable[Request]) -> None:
        unsettled = {p.request.counter for p in self.unsettled}
        for request in requests:
            if request.counter in unsettled:
                with suppress(LostRace):
                    self._log.save_notes([(self._settled_notes, request.counter, b"")])

    def logged(self, request: Request) -> tuple[int, Request | None] | None:
        """The entry that used this request's counter, and the request in it."""
        for seq in self._log.marked(request_mark(request)):
            return seq, self._log.event(seq).body.request
        return None

    def answer(self, request: Request) -> int | None:
        logged = self.logged(request)
        return logged[0] if logged and logged[1] == request else None
