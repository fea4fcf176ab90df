"""A character has a purse, and no traits."""

from ledger.errors import Refused
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.common.sheets import Sheets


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
