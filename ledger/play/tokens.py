"""What each `--once` token was used for, so that its reuse for something else is noticed.

That is kept beside the log and never in it, as a digest under the host's key: a move may hold a
secret that is easy to guess, such as a difficulty.
"""

import json
from collections.abc import Sequence
from functools import cache

import msgspec

from ledger.log.canonical import tagged
from ledger.play.desks.host import HostDesk
from ledger.rules.moves.base import Move
from ledger.store.stored import StoredLog

REUSED = (
    "This --once token was used for a different command, so this one was not carried out. "
    "Give it again with a new token."
)


class Tokens:
    """For one transaction."""

    def __init__(self, desk: HostDesk, log: StoredLog) -> None:
        self._desk = desk
        self._log = log
        self._new: dict[str, bytes] = {}

    def keep(self, token: str, moves: Sequence[Move], entry: int) -> None:
        """`entry` is the first that the moves logged."""
        self._new[token] = self._digest(token, moves)
        self._desk.notes.append((self._kind(token), entry, self._new[token]))

    def reused(self, token: str, moves: Sequence[Move]) -> bool:
        """False where nothing was kept, as in a ledger that was restored from an export."""
        note = self._log.last_note(self._kind(token))
        first = self._new.get(token) or (note and note[1])
        return bool(first) and first != self._digest(token, moves)

    def _kind(self, token: str) -> str:
        return f"once/{tagged('once', self._desk.state.campaign, token)}"

    def _digest(self, token: str, moves: Sequence[Move]) -> bytes:
        told = json.dumps([*map(_given, moves)], default=repr, sort_keys=True)
        return self._desk.key.derive("move", token, told)


def _given(move: Move) -> tuple[str, dict[str, object]]:
    """Without its defaults, so that a field which a later release adds changes no digest."""
    defaults, fields = _defaults(type(move)), msgspec.structs.asdict(move).items()
    return type(move).__name__, {name: v for name, v in fields if v != defaults[name]}


@cache
def _defaults(kind: type[Move]) -> dict[str, object]:
    return {field.name: field.default for field in msgspec.structs.fields(kind)}
