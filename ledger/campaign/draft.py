"""Entries that have passed the gate, and wait to be stored or were only checked."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from ledger.campaign import gate, snapshots
from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import Log, replay
from ledger.log.heads import Head
from ledger.rules.events import Event
from ledger.rules.past import marks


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

    def append(self, line: bytes, later: bool = False) -> gate.Admitted:
        campaign = self.campaign
        admitted = gate.admit(campaign, self, line, later)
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
