"""A log that can be read by entry number, by mark, or as the campaign at any entry."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from typing import IO

from ledger.campaign import gate, snapshots
from ledger.campaign.aggregate import Campaign, Origin
from ledger.errors import FairdealError, Unverified
from ledger.log.canonical import b64, encode
from ledger.log.heads import Head, open_checkpoint
from ledger.log.merkle import Tree, leaf_hash
from ledger.rules.events import Event
from ledger.rules.past import marks

Progress = Callable[[int], None]  # Told now and then how many entries are done.
_CACHED_BYTES = 2 * 2**20
_VOUCHED = 200


class Log(ABC):
    size: int
    checkpoint: str

    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self._cache: dict[int, Event] = {}
        self._cached_bytes = 0

    @abstractmethod
    def raws(self, start: int, stop: int) -> Iterator[bytes]: ...

    @abstractmethod
    def marked(self, key: str) -> Sequence[int]: ...

    @abstractmethod
    def load(self, size: int) -> Campaign:
        """The campaign after its first `size` entries."""

    @abstractmethod
    def close(self) -> None: ...

    def raw(self, seq: int) -> bytes:
        return next(self.raws(seq, seq + 1))

    def event(self, seq: int) -> Event:
        if seq == 0:
            return self.origin.event
        if (event := self._cache.get(seq)) is None:
            raw = self.raw(seq)
            event = self.origin.ruleset.decode(raw)
            self._keep(raw, event)
        return event

    def _keep(self, raw: bytes, event: Event) -> None:
        if self._cached_bytes > _CACHED_BYTES:
            self._cache, self._cached_bytes = {}, 0
        self._cache[event.seq] = event
        self._cached_bytes += len(raw)

    def head(self, size: int) -> Head:
        """The head at some size, as the host signed it."""
        if size < self.size:
            return Head(size, self.event(size).prev)
        return open_checkpoint(self.checkpoint, self.origin.id, self.origin.host)

    def vouched(self, before: Tree, stop: int) -> Iterator[bytes]:
        """The entries that follow a tree, each only once a signed head has vouched for it."""
        tree = deepcopy(before)
        while tree.size < stop:
            page = list(self.raws(tree.size, min(tree.size + _VOUCHED, stop)))
            for raw in page:
                tree.append(leaf_hash(raw))
            if b64(tree.root()) != self.head(tree.size).root:
                raise damaged()
            yield from page

    def lines(self, start: int = 0) -> Iterator[bytes]:
        """An export, or its end from some entry on."""
        yield from self.raws(start, self.size)
        yield checkpoint_line(self.checkpoint)


def checkpoint_line(checkpoint: str) -> bytes:
    return encode({"checkpoint": checkpoint})


def replay(campaign: Campaign, raws: Iterable[bytes]) -> Campaign:
    """Apply entries that passed the gate when they were stored."""
    decode, apply = campaign.ruleset.decode, campaign.apply
    try:
        for raw in raws:
            apply(raw, decode(raw))
    except Unverified as error:
        raise error.at(campaign.tree.size) from None
    except FairdealError:
        raise
    except Exception as error:
        raise damaged(campaign.tree.size) from error
    return campaign


def damaged(entry: int | None = None) -> Unverified:
    return Unverified(
        "ledger-damaged",
        "The ledger's entries are not those that the host signed. `fairdeal verify` finds the "
        "fault, and `fairdeal recover` saves all that comes before it.",
        entry,
    )


class Marks:
    """The entries under each mark. Most marks have one, and lists would double their memory."""

    def __init__(self) -> None:
        self._first: dict[str, int] = {}
        self._later: dict[str, list[int]] = {}

    def add(self, keys: Iterable[str], seq: int) -> None:
        for key in keys:
            if self._first.setdefault(key, seq) != seq:
                self._later.setdefault(key, []).append(seq)

    def pairs(self) -> int:
        """How many pairs of a mark and an entry there are."""
        return len(self._first) + sum(map(len, self._later.values()))

    def has(self, key: str, seq: object) -> bool:
        return self._first.get(key) == seq or seq in self._later.get(key, ())

    def __iter__(self) -> Iterator[str]:
        return iter(self._first)

    def __getitem__(self, key: str) -> list[int]:
        return [self._first[key], *self._later.get(key, ())] if key in self._first else []


class Draft(Log):
    """Entries that have passed the gate but are not stored, after those of any `base` log.

    They are kept in `file`, so that a long log takes little memory. They hold no secret.
    """

    def __init__(self, campaign: Campaign, base: Log | None, file: IO[bytes]) -> None:
        super().__init__(campaign.origin)
        self.campaign = campaign
        self.base = base
        self.start = self.size = base.size if base else 0
        self.checkpoint = ""
        self.marks = Marks()
        self.keeps_snapshots = False
        self.respelled: int | None = None  # The first entry that came in another JSON spelling.
        self._file = file
        self._at_end = True
        self._end = 0
        self._starts, self._lengths = array("q"), array("q")
        self._snapshots: list[tuple[int, int, int]] = []
        if base is None:
            self._add(self.origin.raw)

    def append(self, line: bytes, signature_later: bool = False) -> gate.Admitted:
        campaign = self.campaign
        admitted = gate.admit(campaign, self, line, signature_later)
        raw, event = admitted.raw, admitted.event
        campaign.apply(raw, event)
        if raw != line and self.respelled is None:
            self.respelled = event.seq
        self.marks.add(marks(event), event.seq)
        self._add(raw)
        self._keep(raw, event)
        if self.keeps_snapshots and self.size - campaign.snapshot_size >= snapshots.INTERVAL:
            data, campaign.snapshot_size = snapshots.take(campaign), self.size
            self._snapshots.append((self.size, self._write(data), len(data)))
        return admitted

    def _add(self, raw: bytes) -> None:
        self._starts.append(self._write(raw))
        self._lengths.append(len(raw))
        self.size += 1

    def _write(self, data: bytes) -> int:
        start = self._end
        if not self._at_end:
            self._file.seek(start)
            self._at_end = True
        self._end += self._file.write(data)
        return start

    def _read(self, start: int, length: int) -> bytes:
        self._at_end = False
        self._file.seek(start)
        return self._file.read(length)

    def snapshots(self) -> Iterator[tuple[int, bytes]]:
        for size, start, length in self._snapshots:
            yield size, self._read(start, length)

    def raws(self, start: int, stop: int) -> Iterator[bytes]:
        if self.base and start < self.start:
            yield from self.base.raws(start, min(stop, self.start))
        for index in range(max(start - self.start, 0), stop - self.start):
            yield self._read(self._starts[index], self._lengths[index])

    def event(self, seq: int) -> Event:
        return self.base.event(seq) if self.base and seq < self.start else super().event(seq)

    def head(self, size: int) -> Head:
        return self.campaign.head if size == self.size else super().head(size)

    def marked(self, key: str) -> Sequence[int]:
        ours = self.marks[key]
        return [*self.base.marked(key), *ours] if self.base else ours

    def load(self, size: int) -> Campaign:
        campaign = self.base.load(min(size, self.start)) if self.base else Campaign(self.origin)
        return replay(campaign, self.raws(campaign.tree.size, size))

    def close(self) -> None:
        self._file.close()
