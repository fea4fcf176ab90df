"""All that making a proof needs of the whole log, read once for any number of proofs."""

from collections import defaultdict

from ledger.audit.pins import further_sizes, opening_size
from ledger.campaign.history import Log, damaged
from ledger.log.canonical import b64
from ledger.log.merkle import Prover, leaf_hash
from ledger.rules.common.characters import CharacterChanged
from ledger.rules.common.sessions import SessionClosed

# How canonical entries of these types end.
_CLOSE, _CHANGE = (
    b'"type":"%s"}' % step.TYPE.encode() for step in (SessionClosed, CharacterChanged)
)


class Survey:
    def __init__(self, log: Log, sessions: int) -> None:
        self.log = log
        self.sessions = sessions
        self.bytes = 0
        self.closes: list[int] = []  # The size of each closing receipt.
        self.renames = defaultdict[int, list[int]](list)  # The entries that rename a character.
        self._leaves: list[bytes] = []
        self._receipts: dict[int, tuple[int, list[int]]] = {}
        changes = []
        for seq, raw in enumerate(log.raws(0, log.size)):
            self._leaves.append(leaf_hash(raw))
            self.bytes += len(raw)
            if raw.endswith(_CHANGE):
                changes.append(raw)
            elif raw.endswith(_CLOSE):
                self.closes.append(seq + 1)
        self.prover = Prover(self._leaves)
        if b64(self.prover.root(0, log.size)) != log.head(log.size).root:
            raise damaged()
        for event in map(log.origin.ruleset.decode, changes):
            if isinstance(command := event.body.command, CharacterChanged) and command.name:
                self.renames[command.who].append(event.seq)

    def raw(self, seq: int) -> bytes:
        """The signed head has vouched for its hash, so its signature needs no check."""
        [raw] = self.log.raws(seq, seq + 1)
        if leaf_hash(raw) != self._leaves[seq]:
            raise damaged(seq)
        return raw

    def receipts(self, session: int) -> tuple[int, list[int]]:
        """The size of a session's opening receipt, and of each further one."""
        if session not in self._receipts:
            opening = opening_size(self.log, session)
            self._receipts[session] = opening, [*further_sizes(self.log, session, opening)]
        return self._receipts[session]
