"""Rolling an expression: openly, blind, with real dice, or again after a void."""

from collections.abc import Sequence
from typing import ClassVar

from ledger.chance.lanes import Cup, blind_seed
from ledger.chance.sealed import Sealed
from ledger.errors import Refused
from ledger.log.canonical import Int, Record, tagged
from ledger.rules.command import Command
from ledger.rules.common.corrections import check_redo
from ledger.rules.common.seats import check_loan
from ledger.rules.events import Claim, Openings, Past, Stakes
from ledger.rules.freeform.dice import Roll, read_off, roll_from
from ledger.rules.freeform.expressions import Expression, Named
from ledger.rules.freeform.state import Freeform
from ledger.rules.names import check_text
from ledger.rules.table import Table


class BlindRoll(Claim, tag="blind-roll"):
    seed: str
    value: str
    expression: Expression

    def judge(self, openings: Openings) -> list[int]:
        self.expression.check()  # A proof's entries have not passed the gate.
        cup = Cup(blind_seed(self.seed, openings.value(self.value)))
        return roll_from(self.expression, cup).faces


class Rolled(Record):
    """A blind roll has its sealed dice, and nothing else."""

    dice: list[Int] | Sealed
    dropped: list[Int] = []
    total: Int | None = None
    target: Int | None = None
    outcome: str | None = None


def result_of(roll: Roll) -> Rolled:
    return Rolled(roll.faces, roll.dropped, roll.total, roll.target, roll.outcome)


class DiceRolled(Command[Freeform, Rolled]):
    TYPE: ClassVar[str] = "dice.rolled"
    RESULT: ClassVar[type] = Rolled
    VOIDABLE: ClassVar[bool] = True

    who: Int
    expression: Expression
    blind: bool = False
    reported: list[Int] | None = None
    opponent: Int | None = None  # The character whose player lends a link to this NPC's roll.
    redo: Int | None = None
    purpose: str = ""

    def stakes(self) -> Stakes:
        terms = [tagged("expression", self.expression)]
        return Stakes(dice=self.expression.count, blind=self.blind, terms=terms)

    def decide(self, state: Freeform, table: Table) -> Rolled:
        sheet = state.sheet(self.who)
        check_text(self.purpose)
        self.expression.check()
        for named in self.expression.each(Named):
            if sheet.get(named.name) != named.value:
                raise Refused(
                    "sheet-changed",
                    f"The sheet does not give {named.name} as {named.value}. Make the roll anew.",
                )
        if self.blind and self.reported is not None:
            raise Refused("bad-blind", "A blind roll cannot be reported. Drop one.")
        if self.opponent is not None:
            check_loan(state, self.who, self.opponent, not self.blind and self.reported is None)
        if self.redo is not None and (kept := self._again(state, table, self.redo)):
            return kept
        if self.reported is not None:
            table.report(self.who)
            return result_of(read_off(self.expression, self.reported))
        if self.blind:
            return self._sealed(table, *table.draw_sealed(self.who, self.stakes()))
        return result_of(roll_from(self.expression, table.cup(self.who, self.stakes())))

    def _again(self, state: Freeform, table: Table, seq: int) -> Rolled | None:
        """A redo keeps the seed, so each die is the old one in its place. None for real dice."""
        check_redo(table.past, seq, self.TYPE)
        kept = table.kept_draw(self.who, seq)
        if (self.reported is None) != bool(kept) or self.blind != bool(kept and kept.blind):
            raise Refused("bad-redo", f"A redo's dice stay real, open or blind, as #{seq}'s were.")
        if kept is None:
            return None
        seed, redo = kept.seed(state.campaign), table.body.redo
        if kept.blind:
            return self._sealed(table, seed, kept.blind.value)
        assert redo is not None
        cup = Cup(seed)
        redo.dice, redo.sides = cup.dice, cup.sides
        return result_of(roll_from(self.expression, cup))

    def _sealed(self, table: Table, seed: str, value: str) -> Rolled:
        return Rolled(table.claim(BlindRoll(seed, value, self.expression), list, ()))

    def show_refused(self, table: Table, who: int, stakes: Stakes) -> bool:
        try:
            self.expression.check()
        except Refused:
            return False
        if stakes != self.stakes():
            return False
        if self.blind:
            table.open(table.draw_sealed(who, stakes)[1])
        else:
            roll_from(self.expression, table.cup(who, stakes))
        return True

    def cites(self, result: Rolled) -> Sequence[int]:
        return () if self.redo is None else (self.redo,)

    def characters(self, result: Rolled | None) -> Sequence[int]:
        return (self.who,) if self.opponent is None else (self.who, self.opponent)

    def parties(self, past: Past) -> Sequence[int]:
        return self.characters(None)

    def asked_of(self) -> int:
        return self.characters(None)[-1]

    def actor(self, state: Freeform) -> int | None:
        for_gms = (self.reported, self.redo, self.opponent) != (None, None, None)
        return None if for_gms else self.who

    def audience(self, result: Rolled | None) -> Sequence[int] | None:
        return () if self.blind else None

    def audience_if_asked(self, past: Past) -> Sequence[int] | None:
        return self.audience(None)

    def has_outcome(self, result: Rolled) -> bool:
        return True
