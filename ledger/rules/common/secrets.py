"""Opening secrets after the fact: to everyone, to one more character, or to a new seat."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.errors import Refused
from ledger.log.canonical import Int
from ledger.rules.command import Command
from ledger.rules.events import Share
from ledger.rules.past import earlier, origin
from ledger.rules.state import State
from ledger.rules.table import Table


class Disclosure(Command[State, None]):
    """`entries` or `session` say what was asked for; `refs` is what that came to."""

    RESTS: ClassVar[bool] = False

    refs: list[str]
    entries: list[Int] = []
    session: Int = 0

    def _shares(self, table: Table) -> list[Share]:
        if not 0 < len(set(self.refs)) == len(self.refs) <= limits.SECRETS_PER_ENTRY:
            raise Refused(
                "out-of-range", f"An entry opens 1 to {limits.SECRETS_PER_ENTRY} different secrets."
            )
        for seq in self.entries:
            earlier(table.past, seq)
        shares = []
        for ref in self.refs:
            if (found := origin(table.past, ref)) is None:
                raise Refused("unknown-secret", "Only what an earlier entry hid can be opened.")
            shares.append(found[1])
        return shares

    def cites(self, result: None) -> Sequence[int]:
        return self.entries


class SecretsRevealed(Disclosure):
    TYPE: ClassVar[str] = "secrets.revealed"

    def decide(self, state: State, table: Table) -> None:
        for share in self._shares(table):
            table.open(share.ref)

    def onlookers(self, result: None) -> None:
        return None


class SecretsTold(Disclosure, kw_only=True):
    TYPE: ClassVar[str] = "secrets.told"

    who: Int

    def decide(self, state: State, table: Table) -> None:
        state.character(self.who)
        for share in self._shares(table):
            table.share(share.ref, share.kind, (self.who,))

    def characters(self, result: None) -> Sequence[int]:
        return (self.who,)


class SecretsDelivered(Command[State, None]):
    """Carries envelopes with what a new seat was already entitled to."""

    TYPE: ClassVar[str] = "secrets.delivered"
    HOUSEKEEPING: ClassVar[bool] = True

    seat: str

    def decide(self, state: State, table: Table) -> None:
        if self.seat not in state.seats:
            raise Refused("no-seat", "Secrets are delivered to a key that has no seat.")
