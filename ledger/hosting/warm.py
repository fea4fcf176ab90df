"""A book that stays open: its state, the tree's hashes and the index are kept in memory.

It reads the whole log once, and after that only what any writer has added.
"""

from ledger.campaign import snapshots
from ledger.campaign.aggregate import Campaign
from ledger.campaign.history import damaged, replay_one
from ledger.errors import Unverified
from ledger.hosting.index import Index
from ledger.hosting.settings import published
from ledger.log.canonical import b64
from ledger.log.heads import Head
from ledger.log.keys import Key
from ledger.log.merkle import Hashes, leaf_hash
from ledger.play.book import Book
from ledger.rules.state import State
from ledger.store.stored import StoredLog


class Stale(Unverified):
    """The database no longer holds the log that was read. Open it anew."""

    def __init__(self) -> None:
        super().__init__("ledger-replaced", "The ledger was replaced while it was open.")


class WarmLog(StoredLog):
    """Unlike a plain stored log, it grows in place. After an error in `refreshed`, drop it."""

    def __init__(self, cold: StoredLog, key: Key | None) -> None:
        super().__init__(cold.database, cold.origin.id, key)
        self.campaign = Campaign(self.origin)
        self.hashes = Hashes()
        self.hashes.append(leaf_hash(self.origin.raw))
        self.index = Index()
        self._frozen = b""
        self._take_in(self)

    def refreshed(self) -> "WarmLog":
        if self.database.moved():
            raise Stale
        if (latest := super().refreshed()) is not self:
            if latest.size <= self.size or latest.head(self.size) != self.campaign.head:
                raise Stale
            self._take_in(latest)
        return self

    def _take_in(self, latest: StoredLog) -> None:
        campaign, head = self.campaign, StoredLog.head(latest, latest.size)
        self.size, self.checkpoint, self._frozen = latest.size, latest.checkpoint, b""
        self.checkpoint_note = latest.checkpoint_note
        for seq, raw in enumerate(self.raws(campaign.tree.size, self.size), campaign.tree.size):
            event = replay_one(campaign, raw)
            self.hashes.append(leaf_hash(raw))
            if event.seq != seq:
                raise damaged(seq)
            self._keep(raw, event)
            self.index.add(self, event)
        if campaign.head != head:
            raise damaged()

    def raw(self, seq: int) -> bytes:
        raw = next(self.raws(seq, seq + 1))
        if leaf_hash(raw) != self.hashes.full(seq, seq + 1):
            raise damaged(seq)
        return raw

    def head(self, size: int) -> Head:
        return Head(size, b64(self.hashes.tree(size).root()))

    def load(self, size: int) -> Campaign:
        if size < self.size:
            return super().load(size)
        # A copy, since its caller may play on it and then fail.
        self._frozen = self._frozen or snapshots.take(self.campaign)
        campaign = snapshots.thaw(self.origin, self._frozen)
        campaign.snapshot_size = size - size % snapshots.INTERVAL
        return campaign


class Warm:
    """`book` is for writing and for viewers. `state` and `published` are as of `refresh`."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.log = book.log = WarmLog(book.stored(), book.key)
        self.published = published(self.log)

    @property
    def state(self) -> State:
        """The live one, which must not be changed."""
        return self.log.campaign.state

    def refresh(self) -> None:
        self.published = published(self.log.refreshed())
