"""Heads wins a coin, and a void takes it back."""

from typing import ClassVar

from ledger.rules.command import Command
from ledger.rules.common.corrections import EntryVoided, Voided
from tests.coins.rules.state import Coins

TAILS, HEADS = 0, 1


class Tossed(Command[Coins, int]):
    TYPE: ClassVar[str] = "coin.tossed"
    RESULT: ClassVar[type] = int
    VOIDABLE: ClassVar[bool] = True

    who: int
    purpose: str = ""

    def decide(self, state, table):
        [die] = table.roll(state.character(self.who).id, 1)
        return HEADS if die % 2 else TAILS

    def evolve(self, state, result, seq):
        state.purses[self.who] += result

    def characters(self, result):
        return (self.who,)

    def actor(self, state):
        return self.who

    def asked_of(self):
        return self.who

    def parties(self, past):
        return (self.who,)

    def has_outcome(self, result):
        return True


class Refund(Voided):
    coins: int = 0


class VoidEntry(EntryVoided[Coins, Refund]):
    RESULT: ClassVar[type] = Refund

    def decide(self, state, table):
        event, about, awaits = self.check(table)
        return Refund(about, awaits, event.body.result if event.type == Tossed.TYPE else 0)

    def evolve(self, state, result, seq):
        self.withdraw(state, result)
        for who in result.about.who:
            state.purses[who] -= result.coins
