"""Moving a campaign on to the next version of its rules."""

from collections.abc import Sequence
from typing import ClassVar

from ledger.errors import Refused
from ledger.log.canonical import Int
from ledger.rules.command import Command
from ledger.rules.events import Past
from ledger.rules.state import State
from ledger.rules.table import Table

UPGRADE_MARK = "upgrade"


class RulesUpgraded(Command[State, None]):
    """The last entry under the old rules. Nothing may be half done under them."""

    TYPE: ClassVar[str] = "rules.upgraded"
    CAST: ClassVar[bool] = True

    to: Int

    def decide(self, state: State, table: Table) -> None:
        if not state.version + 1 == self.to <= table.ruleset.version:
            raise Refused("bad-version", f"Version {self.to} is not the next of these rules.")
        if state.open:
            raise Refused(
                "session-open",
                f"Rules change between sessions. End session {state.session} first, with "
                "`fairdeal session close`.",
            )
        if waiting := sorted(state.unanswered()):
            raise Refused(
                "still-waiting",
                f"Rules cannot change under what waits for an answer: "
                f"{', '.join(f'#{seq}' for seq in waiting[:12])}. Answer or void each first.",
            )

    def evolve(self, state: State, result: None, seq: int) -> None:
        state.version = self.to

    def marks(self, result: None) -> Sequence[str]:
        return (UPGRADE_MARK,)


def is_upgraded(state: State, past: Past, seq: int) -> bool:
    """Whether an entry was made under a later version than the first."""
    return state.version > 1 and all(at < seq for at in past.marked(UPGRADE_MARK)[:1])
