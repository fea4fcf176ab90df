"""What the table would send a key, of a Forger's log: honest or not, and without a server.

feed = Feed(host, ada.key)       # her first parts
ada.play(Roll("Ada", dice=3))
feed.follow()                    # `feed.sent` has each `{part, root, floor}`
"""

import json
from collections import defaultdict
from types import SimpleNamespace

from cli.web.table.following import waiting
from ledger.campaign.aggregate import Origin
from ledger.campaign.history import Log
from ledger.hosting.index import Index
from ledger.hosting.slices import Slice
from ledger.log.canonical import b64, encode
from ledger.log.heads import Head, open_checkpoint, sign_checkpoint
from ledger.log.merkle import Hashes, leaf_hash
from ledger.rules.past import marks


class _Signed(Log):
    """A log with the table's index, which has passed no gate."""

    def __init__(self, key, raws):
        super().__init__(Origin(raws[0]))
        self._key, self._raws, self._marks = key, [], defaultdict(list)
        self.hashes, self.index = Hashes(), Index()

    def grow(self, raws):
        for seq, raw in enumerate(raws[len(self._raws) :], len(self._raws)):
            self._raws.append(raw)
            self.hashes.append(leaf_hash(raw))
            self.size = seq + 1
            if seq:
                self.index.add(self, self.event(seq))
                for mark in marks(self.event(seq)):
                    self._marks[mark].append(seq)
        self.checkpoint = sign_checkpoint(self._key, self.origin.id, self.head(self.size))

    def raws(self, start, stop):
        return iter(self._raws[start:stop])

    def marked(self, key):
        return self._marks[key]

    def head(self, size):
        return Head(size, b64(self.hashes.tree(size).root()))

    load = close = None


class Feed:
    def __init__(self, host, key, discreet=True):
        self.host, self.key, self.discreet = host, key, discreet
        self.sent, self.head, self.floor, self._log = [], None, None, None
        self.follow()

    def slice(self, honest=True):
        """After a forgery, seats are taken to be as they were before it."""
        if honest:
            draft = self.host._draft  # Admitting the log anew would sign all of it again.
            if not draft or draft.size != len(self.host.entries):
                draft = self.host._admitted()
            self._state, raws = draft.campaign.state, list(draft.raws(0, draft.size))
        else:
            raws = self.host._signed()[0]
        if self._log is None or self._log._raws != raws[: len(self._log._raws)]:
            self._log = _Signed(self.host.key, raws)
        self._log.grow(raws)
        book = SimpleNamespace(own_key=lambda: self.host.key)
        self._warm = SimpleNamespace(log=self._log, state=self._state, book=book)
        return Slice(self._warm, self.key.public, self.discreet)

    def follow(self, honest=True, without=()):
        """Sends all that is new, but for the entries that the host withholds."""
        slice, more = self.slice(honest), True
        while more:
            piece = slice.after(self.head) if self.head else slice.first(waiting(self._warm))
            origin, more = self._log.origin, piece.more
            self.head = open_checkpoint(piece.part.checkpoint, origin.id, origin.host)
            self._send(piece, without)
        return self

    def older(self):
        self._send(self.slice().before(self.head, self.floor))
        return self

    def _send(self, piece, without=()):
        part = json.loads(encode(piece.part))
        part["entries"] = [one for one in part["entries"] if one["entry"]["seq"] not in without]
        self.floor = self.floor if piece.floor is None else piece.floor
        fields = {"part": part, "root": piece.root, "floor": piece.floor}
        self.sent.append({name: value for name, value in fields.items() if value is not None})

    @property
    def seqs(self):
        return sorted(
            {one["entry"]["seq"] for sent in self.sent for one in sent["part"]["entries"]}
        )
