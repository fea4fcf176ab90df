"""A log that can be read by entry number, by mark, or as the campaign at any entry."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy

from ledger.campaign.aggregate import Campaign, Origin
from ledger.errors import FairdealError, Unverified
from ledger.log.canonical import b64, encode
from ledger.log.heads import Head, open_checkpoint
from ledger.log.merkle import Tree, leaf_hash
from ledger.rules.common.versions import UPGRADE_MARK
from ledger.rules.events import Event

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

    def sifted_out(self) -> set[int]:
        """Entries that the state has as waiting for a ruling, and that are known to need none."""
        return set()

    def version_at(self, size: int) -> int:
        """The version of the rules that is in force after so many entries."""
        first = self.origin.created.version
        if first == self.origin.ruleset.version:
            return first
        return first + sum(seq < size for seq in self.marked(UPGRADE_MARK))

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
    for raw in raws:
        replay_one(campaign, raw)
    return campaign


def replay_one(campaign: Campaign, raw: bytes) -> Event:
    try:
        campaign.apply(raw, event := campaign.ruleset.decode(raw))
    except Unverified as error:
        raise error.at(campaign.tree.size) from None
    except FairdealError:
        raise
    except Exception as error:
        raise damaged(campaign.tree.size) from error
    return event


def damaged(entry: int | None = None) -> Unverified:
    return Unverified(
        "ledger-damaged",
        "The ledger's entries are not those that the host signed. `fairdeal verify` finds the "
        "fault, and `fairdeal recover` saves all that comes before it.",
        entry,
    )
