"""The smallest whole ruleset: characters toss for coins. It shows how a game is added."""

from typing import ClassVar

from ledger.errors import Refused
from ledger.rules.command import Command
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.common.commands import COMMON
from ledger.rules.common.corrections import EntryVoided, Voided
from ledger.rules.common.sheets import Sheets
from ledger.rules.moves.base import Move
from ledger.rules.ruleset import Ruleset
from ledger.rules.state import State


class Coins(State):
    purses: dict[int, int] = {}


class Purse(Sheet):
    def decide(self, state, who, table):
        pass

    def evolve(self, state, who):
        state.purses.setdefault(who, 0)


class Add(CharacterAdded):
    sheet: Purse


class Change(CharacterChanged):
    sheet: Purse | None = None


class Purses(Sheets):
    add, change = Add, Change

    def trait(self, state, label):
        raise Refused("unknown-trait", "This game has no traits.")

    def is_value(self, text):
        return False

    def known(self, state):
        return []

    def read(self, state, clerk, who, typed):
        for label, _ in typed:
            self.trait(state, label)
        return Purse() if who is None else None


class Tossed(Command[Coins, int]):
    TYPE: ClassVar[str] = "coin.tossed"
    RESULT: ClassVar[type] = int
    VOIDABLE: ClassVar[bool] = True

    who: int

    def decide(self, state, table):
        [die] = table.roll(state.character(self.who).id, 1)
        return die % 2

    def evolve(self, state, result, seq):
        state.purses[self.who] += result

    def characters(self, result):
        return (self.who,)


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


class Toss(Move, frozen=True):
    name: str

    def _carry_out(self, desk):
        desk.step(Tossed(desk.who(self.name)))


RULESET = Ruleset(
    "coins",
    1,
    state=Coins,
    commands=(*COMMON, Add, Change, Tossed, VoidEntry),
    claims=(),
    options={},
    sheets=Purses(),
)
