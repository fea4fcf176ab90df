"""A sheet holds named numbers and saved rolls."""

from typing import Any

from ledger import limits
from ledger.errors import Refused, Unreadable
from ledger.log.canonical import Int
from ledger.rules.common.characters import CharacterAdded, CharacterChanged, Sheet
from ledger.rules.common.sheets import Clerk, Sheets, TypedTraits
from ledger.rules.freeform.notation import Parser, has_dice, is_name
from ledger.rules.freeform.state import Freeform, check_distinct
from ledger.rules.names import check_name, check_number, spaced, tidy, whole_number
from ledger.rules.table import Table

Value = Int | str | None


class Values(Sheet):
    """A text is a saved roll, which is parsed each time that it is rolled. None removes a name."""

    values: list[tuple[str, Value]] = []

    def onto(self, sheet: dict[str, int | str]) -> dict[str, int | str]:
        merged = sheet | dict(self.values)
        return {name: value for name, value in merged.items() if value is not None}

    def decide(self, state: Freeform, who: int, table: Table) -> None:
        for name, value in self.values:
            check_name(name, "the number or roll")
            if isinstance(value, int):
                check_number(value, -limits.NUMBER, limits.NUMBER, name)
            elif value is not None:
                check_number(len(value), 1, limits.ROLL_TEXT, "The length of a saved roll")
        if len(sheet := self.onto(state.sheets.get(who, {}))) > limits.TRAITS:
            raise Refused("too-many", f"A sheet may have {limits.TRAITS} numbers and rolls.")
        check_distinct(sheet)

    def evolve(self, state: Freeform, who: int) -> None:
        state.sheets[who] = self.onto(state.sheets.get(who, {}))


class Added(CharacterAdded):
    sheet: Values


class Changed(CharacterChanged):
    sheet: Values | None = None


class FreeformSheets(Sheets):
    add = Added
    change = Changed
    takes_any_name = True

    def known(self, state: Freeform) -> list[str]:
        return list(dict.fromkeys(name for sheet in state.sheets.values() for name in sheet))

    def _spelling(self, state: Freeform, label: str) -> str | None:
        return next((name for name in self.known(state) if spaced(name) == spaced(label)), None)

    def trait(self, state: Freeform, label: str) -> str:
        name = self._spelling(state, label) or tidy(label)
        check_name(name, "the number or roll")
        if not is_name(name):
            raise Unreadable(
                "bad-name",
                f"A roll could not name “{name}”. Begin with a letter, and leave out dice and "
                "signs such as - and +.",
            )
        return name

    def is_spare(self, state: Freeform, label: str) -> bool:
        return self._spelling(state, label) is None

    def is_value(self, text: str) -> bool:
        return whole_number(text) is not None or has_dice(text)

    def read(self, state: Any, clerk: Clerk, who: int | None, typed: TypedTraits) -> Sheet | None:
        old = {} if who is None else state.sheets[who]
        given = {self.trait(state, label): _value(text) for label, text in typed}
        if len(set(map(spaced, given))) < len(typed):
            raise Unreadable("usage", "A name is given twice. Keep one.")
        values = Values([(name, value) for name, value in given.items() if value != old.get(name)])
        sheet = values.onto(old)
        for name, text in sheet.items():
            if isinstance(text, str):
                Parser(text, sheet, within=name).expression()
        return values if values.values or who is None else None


def _value(text: str) -> int | str | None:
    number = whole_number(text)
    return tidy(text) or None if number is None else number


SHEETS = FreeformSheets()
