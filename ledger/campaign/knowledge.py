"""What one viewer knows: the openings in the log, and those in the envelopes that a key opens.

It lives in memory only, and covers the whole log: a card revealed today shows in last month's hand.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log
from ledger.errors import Refused, Unverified
from ledger.log.envelopes import Envelope, Opening, open_envelope
from ledger.log.keys import Key, fingerprint
from ledger.rules.common.seats import player_key
from ledger.rules.events import Claim, Event, Hidden, Past
from ledger.rules.past import Reader, check_opening, commitment_of
from ledger.rules.state import Seat

Judgement = Literal["proven", "sealed", "false"]


class Knowledge(Reader):
    """Without a key this is the public's. `characters` narrows a key to what they may know."""

    def __init__(
        self, log: Log, key: Key | None = None, characters: Collection[int] | None = None
    ) -> None:
        self.past: Past = log
        self.complete = False  # Set once every entry is learnt, which ends the look-ups.
        self.faults: dict[str, int] = {}  # Envelopes that did not open: ref, and entry.
        self.origin = log.origin
        self._log = log
        self._key = key
        self._address = fingerprint(key.public) if key else ""
        self._characters = None if characters is None else set(characters)
        self._known: dict[str, Opening] = {}
        self._envelopes: dict[str, list[tuple[int, Envelope]]] = {}
        self._allowed: set[str] = set()
        self._learnt: set[int] = set()
        self._size = log.size
        self._sought: set[str] | None = None  # Refs that `keep_up` spares another look-up.

    def learn(self, event: Event, envelopes: bool = True) -> None:
        body = event.body
        for opening in body.openings:
            self._known[opening.ref] = opening
        if self._key and envelopes:
            for envelope in body.envelopes:
                if envelope.to == self._address:
                    self._envelopes.setdefault(envelope.ref, []).append((event.seq, envelope))
        if self._characters:
            self._allowed.update(s.ref for s in body.shares if self._characters.intersection(s.to))

    def keep(self, opening: Opening) -> None:
        """Take an opening from outside the log, if it is good for this log."""
        with suppress(Unverified):
            check_opening(self.past, self.origin.id, opening)
            self._known[opening.ref] = opening

    def learn_all(self) -> None:
        """One pass over the log, which is quicker than a look-up for each of many secrets."""
        if not self.complete:
            decode = self.origin.ruleset.decode
            for raw in self._log.vouched(Campaign(self.origin).tree, self._log.size):
                if self._key or b'"openings":' in raw:
                    self.learn(decode(raw))
            self.complete = True

    def keep_up(self) -> None:
        """For a log that grows in place. Called after each growth, it looks no secret up twice."""
        for seq in range(self._size, self._log.size):
            self._learnt.add(seq)
            self.learn(self.past.event(seq))
        self._size, self._sought = self._log.size, self._sought or set()

    def opening(self, ref: str) -> Opening | None:
        if ref in self._known:
            return self._known[ref]
        if not self.complete and ref not in (self._sought or ()):
            if self._sought is not None:
                self._sought.add(ref)
            for seq in self.past.marked(ref):
                if seq not in self._learnt:
                    self._learnt.add(seq)
                    self.learn(self.past.event(seq))
        if ref not in self._known and (self._characters is None or ref in self._allowed):
            for seq, envelope in self._envelopes.pop(ref, ()):
                if opening := self._unseal(seq, envelope):
                    self._known[ref] = opening
                    break
        return self._known.get(ref)

    def _unseal(self, seq: int, envelope: Envelope) -> Opening | None:
        assert self._key is not None
        try:
            commitment = commitment_of(self.past, envelope.ref)
            host, version = self.origin.host, self._log.version_at(seq)
            if opening := open_envelope(envelope, commitment, host, self._key, version):
                check_opening(self.past, self.origin.id, opening)
                return opening
        except Unverified:
            pass
        self.faults[envelope.ref] = seq
        return None

    def check_envelopes(self, event: Event, seat: Seat) -> None:
        """Open all that a learnt entry sends to this seat, and note what it owes but omits."""
        sent = {e.ref for e in event.body.envelopes if e.to == self._address}
        for ref in sent:
            self.opening(ref)
        for share in event.body.shares:
            if seat.may_read(share.to) and share.ref not in sent:
                self.faults[share.ref] = event.seq

    def alarms(self) -> list[Unverified]:
        message = (
            "An envelope for this key is missing, or does not open to its commitment, so the host "
            "has not shown you a value that is yours to know. Ask for it with `fairdeal tell`."
        )
        return [Unverified("bad-envelope", message, seq) for seq in sorted({*self.faults.values()})]


def is_true(claim: Claim, reader: Reader) -> bool:
    """Whether a claim agrees with its secrets. Raises Hidden if the reader lacks one."""
    try:
        return claim.holds(reader)
    except Refused:
        return False


def judgement_of(claim: Claim, reader: Reader) -> Judgement:
    try:
        return "proven" if is_true(claim, reader) else "false"
    except Hidden:
        return "sealed"


def shows_fixed(claim: Claim, event: Event, reader: Reader) -> bool:
    """For a proven claim: whether it shows that the outcome was fixed before its player signed."""
    at, request = claim.fixed_at(reader), event.body.request
    # The host orders the log, so only the head that the player signed shows what came first.
    return bool(at and request and at < request.head.size and player_key(reader.past, event))


def is_fixed(event: Event, reader: Reader) -> bool:
    proven = (claim for claim in event.body.claims if judgement_of(claim, reader) == "proven")
    return any(shows_fixed(claim, event, reader) for claim in proven)
