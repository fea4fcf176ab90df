"""What one seat is sent: its slice of the log, in parts that prove their place."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from heapq import merge
from itertools import groupby, islice
from typing import NamedTuple

import msgspec

from ledger.campaign.history import checkpoint_line
from ledger.chance.decks import locate
from ledger.errors import Refused
from ledger.hosting.holdings import moves_on
from ledger.hosting.warm import Warm, WarmLog
from ledger.log.canonical import b64, encode
from ledger.log.heads import Head, sign_checkpoint
from ledger.log.keys import fingerprint
from ledger.rules.common.seats import SeatTaken
from ledger.rules.past import about_mark

PART = 300  # Entries of the slice in one part, at the most.
HISTORY = 50


class Included(msgspec.Struct):
    entry: msgspec.Raw
    path: list[str]


class Part(msgspec.Struct):
    checkpoint: str
    path: list[str]
    entries: list[Included]


class Piece(NamedTuple):
    """A part with the numbers of its entries. See "Slices" in docs/table-protocol.md."""

    part: Part
    seqs: Sequence[int] = ()
    more: bool = False
    root: str | None = None
    floor: int | None = None


def no_seat() -> Refused:
    return Refused("no-seat", "This key has no place at the table. Ask the GM for an invitation.")


def _live(log: WarmLog, characters: Sequence[int], waiting: Iterable[int]) -> set[int]:
    """What waits, what set these characters' state before tonight, and what those rest on."""
    live = {*waiting}.union(*(log.index.carried.get(who, ()) for who in characters))
    return live.union(*(log.event(seq).cites() for seq in live))


def _shared_with(log: WarmLog, characters: Sequence[int], seqs: Iterable[int]) -> list[str]:
    shares = (share for seq in seqs for share in log.event(seq).body.shares)
    return list(dict.fromkeys(s.ref for s in shares if not set(s.to).isdisjoint(characters)))


def owed_on_arrival(warm: Warm, characters: Sequence[int], waiting: Iterable[int]) -> list[str]:
    """The secrets of these characters in the entries that a new phone begins with."""
    log, index = warm.log, warm.log.index
    seqs = _live(log, characters, waiting) | index.holdings.carried(log, characters)
    for who in characters:
        own = index.characters[who]
        seqs.update(index.sheets[who], own[bisect_left(own, index.tonight) :])
    seqs |= index.holdings.completed(log, characters, seqs, index.tonight)
    return _shared_with(log, characters, sorted(seqs))


class Slice:
    """One key's, as of now. `stop` is where it ends: with the log, or with a dismissal."""

    def __init__(self, warm: Warm, key: str, discreet: bool) -> None:
        log, index = warm.log, warm.log.index
        if key not in index.seats:
            raise no_seat()
        self.key = key
        self.seat = warm.state.seats.get(key)
        self.stop = log.size
        self._warm = warm
        self._log = log
        if self.seat:
            self.role, self.characters = self.seat.role, self.seat.characters
        else:
            *_, taken, dismissal = index.seats[key]
            seated = log.event(taken).body.command
            assert isinstance(seated, SeatTaken)
            self.role, self.characters = seated.role, log.event(dismissal).body.result.who
            replaced = dismissal + 1 < log.size and log.event(dismissal + 1).type == SeatTaken.TYPE
            self.stop = dismissal + 1 + replaced
        self._whole = self.role == "player" and not discreet
        self._kept: list[Sequence[int]] = [[0], index.seats[key]]  # Sent however old they are.
        self._lists = self._kept
        if self.role == "player":
            self._kept = [index.cast, index.keys[key]]
            mine = (index.characters[who] for who in self.characters)
            self._lists = [*self._kept, index.table, *mine]

    def __contains__(self, seq: int) -> bool:
        return next(self._between(seq, min(seq + 1, self.stop)), None) == seq >= 0

    def has(self, head: Head) -> bool:
        return 0 < head.size <= self.stop and self._log.head(head.size) == head

    def grown(self, size: int) -> bool:
        """Whether it has an entry from `size` on. It may be asked later, and from any thread."""
        if self.seat is None:
            return size < self.stop
        if self._whole:
            return size < self._log.size
        return any(seqs and seqs[-1] >= size for seqs in self._lists)

    def _between(self, start: int, stop: int, backwards: bool = False) -> Iterator[int]:
        step = -1 if backwards else 1
        if self._whole:
            return iter(range(start, stop)[::step])
        spans = (
            map(seqs.__getitem__, range(bisect_left(seqs, start), bisect_left(seqs, stop))[::step])
            for seqs in self._lists
        )
        return (seq for seq, _ in groupby(merge(*spans, reverse=backwards)))

    def after(self, head: Head) -> Piece:
        """What follows a head. If this log does not have that head, the part shows as much."""
        if not 0 < head.size <= self.stop:
            return Piece(self._part(self.stop, ()))
        if (root := self._log.head(head.size).root) != head.root:
            return Piece(self._part(self.stop, (), head.size), root=root)
        seqs, size = self._page(head.size)
        seqs = self._completed(seqs, min(head.size, self._log.index.tonight))
        return Piece(self._part(size, seqs, head.size), seqs, size < self.stop, root)

    def first(self, waiting: Iterable[int]) -> Piece:
        """Tonight's entries, and the older ones without which they cannot be played on."""
        floor = min(self._log.index.tonight, self.stop - 1)
        seqs, size = self._page(floor)
        seqs = self._completed({*self._older(floor, waiting), *seqs}, floor)
        return Piece(self._part(size, seqs), seqs, size < self.stop, floor=floor)

    def before(self, head: Head, before: int) -> Piece:
        if not self.has(head):
            raise Refused("unknown-head", "The table's log is not the one that this page holds.")
        found = list(islice(self._between(0, min(before, head.size), backwards=True), HISTORY))
        seqs = sorted({*found, *self._decks(found)})
        return Piece(self._part(head.size, seqs), seqs, floor=found[-1] if found else 0)

    def published(self, start: int) -> tuple[bytes, range, bytes]:
        """The first line, the entries and the last line of the published log from `start` on."""
        size = min(self._warm.published, self.stop)
        if not 0 <= start <= size or not size:
            raise Refused("not-published", "The GM has not published the log that far.")
        peaks = [*map(b64, self._log.hashes.tree(start).peaks)]
        return encode({"peaks": peaks}), range(start, size), checkpoint_line(self._signed(size))

    def undelivered(self, seqs: Iterable[int]) -> list[str]:
        """The secrets of these entries that are this seat's, but were hidden before it came."""
        log, address = self._log, fingerprint(self.key)
        since = log.index.seats[self.key][-1]
        refs = _shared_with(log, self.characters, (seq for seq in seqs if seq < since))

        def delivered(ref: str) -> bool:
            envelopes = (e for seq in log.marked(ref) for e in log.event(seq).body.envelopes)
            return any((envelope.ref, envelope.to) == (ref, address) for envelope in envelopes)

        return [ref for ref in refs if not delivered(ref)]

    def _page(self, start: int) -> tuple[list[int], int]:
        """The next entries, and the size up to which there are no others."""
        seqs = list(islice(self._between(start, self.stop), PART + 1))
        return (seqs[:PART], seqs[PART]) if len(seqs) > PART else (seqs, self.stop)

    def _older(self, floor: int, waiting: Iterable[int]) -> set[int]:
        log = self._log
        live = {seq for seq in _live(log, self.characters, waiting) if seq < floor and seq in self}
        kept = (seq for seqs in self._kept for seq in seqs[: bisect_left(seqs, floor)])
        carried = log.index.holdings.carried(log, self.characters)
        # Without their sequels, which would be every change of a pool since it was set.
        held = {seq for seq in carried if seq < floor and seq in self}
        return held | self._with_sequels({*kept, *live, *self._decks(live)}, floor)

    def _completed(self, seqs: Iterable[int], floor: int) -> list[int]:
        """With the entries before `floor` that a hand needs, such as a given card's old deck."""
        log, given = self._log, {*seqs}
        return sorted(given | log.index.holdings.completed(log, self.characters, given, floor))

    def _with_sequels(self, seqs: set[int], floor: int) -> set[int]:
        """Without its answer, end or void, an old entry would seem to wait still."""
        due = [*seqs]
        while due:
            for later in self._log.marked(about_mark(seq := due.pop())):
                fresh = later < floor and later not in seqs and later in self
                if fresh and not moves_on(self._log, seq, later):
                    seqs.add(later)
                    due.append(later)
        return seqs

    def _decks(self, seqs: Iterable[int]) -> set[int]:
        """The decks without which the cards of these entries could not be checked."""
        shares = (share for seq in seqs for share in self._log.event(seq).body.shares)
        places = filter(None, (locate(share.ref) for share in shares))
        return {place[1] for place in places if place[1] in self}

    def _signed(self, size: int) -> str:
        log = self._log
        if size == log.size:
            return log.checkpoint
        return sign_checkpoint(self._warm.book.own_key(), log.origin.id, log.head(size))

    def _part(self, size: int, seqs: Sequence[int], since: int = 0) -> Part:
        log = self._log
        prover = log.hashes.prover(size)
        entries = [
            Included(msgspec.Raw(log.raw(seq)), [*map(b64, prover.prove_inclusion(seq))])
            for seq in seqs
        ]
        path = prover.prove_consistency(since) if since else []
        return Part(self._signed(size), [*map(b64, path)], entries)
