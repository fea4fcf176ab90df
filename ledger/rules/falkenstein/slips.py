"""F20: a challenge or contest that was settled on paper, and is entered by its totals."""

from collections.abc import Sequence
from typing import ClassVar

from ledger import limits
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Added, Int
from ledger.rules.common.corrections import check_redo
from ledger.rules.events import Moment
from ledger.rules.falkenstein.challenges import Attempt
from ledger.rules.falkenstein.sheets import check_ability
from ledger.rules.falkenstein.state import Falkenstein
from ledger.rules.falkenstein.trials import Side, Trial, settle
from ledger.rules.names import check_number
from ledger.rules.table import Table


class Slip(Attempt, kw_only=True):
    """It takes no card from a hand and uses no rank. A private one seals its totals too."""

    choice: None = None
    total: Int | Sealed
    when: Moment = ""
    redo: Added = 0

    def since(self) -> int:
        return 2

    def written(self) -> list[tuple[int, str, int | Sealed]]:
        """Each side's character, ability and total."""
        return [(self.who, self.ability, self.total)]

    def _sides(self, state: Falkenstein, table: Table) -> list[Side]:
        parties = [state.character(who).id for who, _, _ in self.written()]
        self._begin(table, parties)
        for _, ability, total in self.written():
            if isinstance(total, Sealed) != bool(self.private):
                raise Refused("wrong-secrecy", "A slip's totals are sealed just if it is private.")
            if isinstance(total, Sealed):
                table.hide(total, "result", parties)
            else:
                check_ability(ability, state.suits)
                check_total(total)
        if self.redo:
            self._check_alike(check_redo(table.past, self.redo, self.TYPE), self.redo)
        table.report(self.who)
        return [Side(who, kind="slip", total=total) for who, _, total in self.written()]

    def asked_of(self) -> None:
        return None

    def happened(self) -> str:
        return self.when

    def cites(self, result: Trial) -> Sequence[int]:
        return [*super().cites(result), *[self.redo] * bool(self.redo)]


def check_total(total: int) -> None:
    check_number(total, -limits.NUMBER, limits.NUMBER, "A total")


class ChallengeReported(Slip, kw_only=True):
    TYPE: ClassVar[str] = "challenge.reported"

    difficulty: Sealed

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        sides = self._sides(state, table)
        table.hide(self.difficulty, "difficulty")
        return settle(state, table, sides, self.difficulty, bool(self.private))


class ContestReported(Slip, kw_only=True):
    TYPE: ClassVar[str] = "contest.reported"

    against: Int
    resist: str = ""
    their_total: Int | Sealed

    def written(self) -> list[tuple[int, str, int | Sealed]]:
        return [*super().written(), (self.against, self.resist, self.their_total)]

    def decide(self, state: Falkenstein, table: Table) -> Trial:
        if self.who == self.against:
            raise Refused("bad-contest", "A contest needs two characters.")
        return settle(state, table, self._sides(state, table), None, bool(self.private))
