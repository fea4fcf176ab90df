"""A command is one step of a game, with its rule.

    class CoinTossed(Command[Coins, int]):
        TYPE: ClassVar[str] = "coin.tossed"
        RESULT: ClassVar[type] = int

        who: Int

        def decide(self, state: Coins, table: Table) -> int:
            [die] = table.roll(self.who, 1)
            return die % 2

        def evolve(self, state: Coins, result: int, seq: int) -> None:
            state.purses[self.who] += result

Writer, importer and verifier all run these same methods. So `decide` may look only at its fields,
the state and the table, and `evolve` only at its fields, the state and the result.
"""

from typing import Any

from ledger.errors import Refused
from ledger.rules.events import R, Recorded, S, Stakes
from ledger.rules.table import Table


class Command(Recorded[S, R]):
    """Each is named after the type of its entry, and holds only ids, slots and commitments."""

    def decide(self, state: S, table: Table) -> R:
        """Check the step and work out its result. Changes no state; raises Refused."""
        raise NotImplementedError

    def show_refused(self, table: Table, who: int, stakes: Stakes) -> bool:
        """Draw for a refusal, if only this command can say what its stakes would have given."""
        return False


class TableCommand(Command[S, R]):
    """One that is about the whole table."""

    def onlookers(self, result: R) -> None:
        return None


AnyCommand = Command[Any, Any]


class Needs(Refused):
    """The step can go ahead once the host has taken another."""

    def __init__(self, step: AnyCommand, message: str) -> None:
        super().__init__("deck-needed", message)
        self.step = step
