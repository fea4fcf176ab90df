"""Finding the table in a spreadsheet: its headings, what each column holds, and its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import capwords
from typing import NamedTuple

from ledger import limits
from ledger.errors import FairdealError, Refused, Unreadable
from ledger.rules.common.sheets import Sheets
from ledger.rules.names import fold, spaced
from ledger.rules.state import State

Rows = Sequence[tuple[int, Sequence[str]]]  # Each row's number in its file, and its cells.
NAME, PLAYER, NPC, TRAIT = "Name", "Player", "NPC", "trait"

_HEADINGS = {
    heading: role
    for role, headings in {
        NAME: "name names character characters charactername fullname charakter charaktername "
        "figur",
        PLAYER: "player players playername playedby spieler spielerin spieler/in spieler*in "
        "spieler:in spielername",
        NPC: "npc nsc",
    }.items()
    for heading in headings.split()
}
_COUNTERS = ("", "no", "nr", "id", "row", "index", "unnamed:0")
_EDGES = " \t\n\r\xa0\u2007\u2009\u202f\u3000\u200b\u200e\u200f\u2060\ufeff"
_NOTHING = re.compile(r":?[-–—]+:?|[nN]/[aA]|NA|NULL|null|NaN|\\N")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|summe|gesamt\w*|average|mean|durchschnitt|anzahl)"
    r"(?: ?[:(0-9].*)?"
)
_REMARK = re.compile(
    r"\W*$|```|#|//|\*|\(?[0-9]+ (?:rows?|characters?|players?|records?|zeilen)\b"
    r"|page [0-9]|seite [0-9]"
    r"|(?:exported|generated|printed|created|(?:last )?updated|exportiert|erstellt|end of)\b"
    r"|(?:notes?|source|stand|quelle|hinweis):"
)


class Column(NamedTuple):
    at: int
    heading: str
    role: str
    trait: str = ""  # The proper name of a TRAIT column's trait.
    label: str = ""  # What the game's sheets are given for it.

    def __str__(self) -> str:
        return f"column {letters(self.at)}" + f" ({self.heading[:60]})" * bool(self.heading)

    def of(self, cells: Sequence[str]) -> str:
        return cells[self.at] if self.at < len(cells) else ""


class Fault(NamedTuple):
    row: int
    column: Column | None
    error: FairdealError

    def __str__(self) -> str:
        return f"row {self.row}{f', {self.column}' if self.column else ''}: {self.error}"


def fault(row: int, column: Column | None, cause: str) -> Fault:
    return Fault(row, column, Unreadable("bad-roster", cause))


def letters(index: int) -> str:
    """A column as a spreadsheet names it: 0 is A, and 26 is AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_size(rows: int, columns: int) -> None:
    if rows > limits.ROSTER_ROWS or columns > limits.ROSTER_COLUMNS:
        raise Unreadable(
            "too-large",
            f"A roster may reach to row {limits.ROSTER_ROWS:,} and have "
            f"{limits.ROSTER_COLUMNS:,} columns. Copy the characters into a fresh sheet.",
        )


def _clean(cell: str) -> str:
    cell = cell.strip(_EDGES)
    return "" if _NOTHING.fullmatch(cell) else cell


def _label(heading: str) -> str:
    return " ".join(heading.split()).rstrip(":*? ")


def _role(heading: str) -> str | None:
    return _HEADINGS.get(spaced(_label(heading))) if len(heading) <= limits.NAME else None


def find_headings(rows: Rows) -> tuple[int, int] | None:
    """The index of the row of headings, and how many it has. A lone “Name” may be a title."""
    lone = None
    for index, (_, cells) in enumerate(rows):
        if any(cell and _role(cell) == NAME for cell in cells):
            if (count := sum(1 for cell in cells if _clean(cell))) > 1:
                return index, count
            lone = lone or (index, count)
    return lone


class Layout:
    """A roster's usable columns and its characters' rows, with what was skipped or is wrong."""

    def __init__(self, sheets: Sheets, state: State, given: Rows) -> None:
        check_size(len(given), max((len(cells) for _, cells in given), default=0))
        rows = [(number, [cell and _clean(cell) for cell in cells]) for number, cells in given]
        rows = [(number, cells) for number, cells in rows if any(cells)]
        found = find_headings(rows)
        if found is None:
            raise Unreadable(
                "bad-roster",
                "No row has the heading Name. A roster has a row of headings, such as "
                "Name,Player,Perception, and below it a row for each character.",
            )
        self._sheets, self._state = sheets, state
        self.top, self._headings = rows[found[0]]
        self.name = next(
            Column(at, _label(text), NAME)
            for at, text in enumerate(self._headings)
            if _role(text) == NAME
        )
        self.faults: list[Fault] = []
        self.columns: list[Column] = []
        self.skipped_columns: list[Column] = []
        self.skipped_rows: list[int] = []
        self.rows = self._characters(rows[found[0] + 1 :])
        if len(self.rows) > limits.CHARACTERS:
            raise Refused("too-many", f"A campaign may have {limits.CHARACTERS:,} characters.")
        self._check_direction()
        for at, heading in enumerate(self._headings):
            self._add_column(Column(at, _label(heading), _role(heading) or TRAIT))
        if sum(column.role == TRAIT for column in self.columns) > limits.TRAITS:
            raise Refused("too-many", f"A roster may have {limits.TRAITS} columns of traits.")

    def _characters(self, rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
        """Without repeated headings, totals, remarks, and lone cells set apart below the table."""
        full = [number for number, cells in rows if sum(map(bool, cells)) > 1]
        step = min((below - above for above, below in pairwise(full)), default=1)
        headings = [fold(cell) for cell in self._headings if cell]
        kept, above, apart = [], self.top, False
        for number, cells in rows:
            apart |= bool(full) and number > full[-1] and number - above > step
            above, texts = number, [fold(cell[: limits.NAME]) for cell in cells if cell]
            if texts == headings:
                continue
            name = self.name.of(cells)
            leading = fold(name[: limits.NAME]) or texts[0]
            aside = _TOTAL.fullmatch(leading) or (
                len(texts) == 1 and (apart or _REMARK.match(leading))
            )
            if aside and not (name and self._state.named(name[: limits.NAME])):
                self.skipped_rows.append(number)
            elif any(cells[len(self._headings) :]):
                cause = "There are more cells than headings. Put quotes round a cell with a comma."
                extra = next(at for at in range(len(self._headings), len(cells)) if cells[at])
                self.faults.append(fault(number, Column(extra, "", TRAIT), cause))
            else:
                kept.append((number, cells))
        return kept

    def _check_direction(self) -> None:
        known = set(map(spaced, self._sheets.known(self._state)))
        names = [spaced(self.name.of(cells)[: limits.NAME]) for _, cells in self.rows]
        if 2 * sum(name in known for name in names) > max(len(names), 2):
            raise Unreadable(
                "bad-roster",
                f"The {self.name} lists traits. A roster has a row for each character and a "
                "column for each trait: transpose the table.",
            )

    def _add_column(self, column: Column) -> None:
        if column.role == TRAIT:
            label = column.heading[: 2 * limits.NAME]
            if any(same(label) and same(self.name.heading) for same in (str.isupper, str.islower)):
                # The case is the sheet's style, and not how a declared trait is spelt.
                label = ":".join(map(capwords, label.split(":")))
            try:
                trait = self._sheets.trait(self._state, label)
            except FairdealError as error:
                self._add_unknown(column, error)
                return
            if self._sheets.is_spare(self._state, label) and not self._holds_values(column):
                self.skipped_columns.append(column)  # "Money" may as well head sums in pounds.
                return
            column = column._replace(trait=trait, label=label)
        meaning = (column.role, spaced(column.trait))
        if twin := next((c for c in self.columns if (c.role, spaced(c.trait)) == meaning), None):
            cause = f"It means the same as {twin}. Delete or rename one of them."
            self.faults.append(fault(self.top, column, cause))
        else:
            self.columns.append(column)

    def _texts(self, column: Column) -> list[str]:
        return [text for _, cells in self.rows if (text := column.of(cells))]

    def _holds_values(self, column: Column) -> bool:
        texts = self._texts(column)
        values = sum(len(text) <= limits.NAME and self._sheets.is_value(text) for text in texts)
        return bool(values) and 2 * values >= len(texts)

    def _add_unknown(self, column: Column, error: FairdealError) -> None:
        texts = self._texts(column)
        counts = spaced(column.heading).rstrip(".") in _COUNTERS and any(
            texts == [str(n + start) for n in range(len(self.rows))] for start in (0, 1)
        )
        if counts or column.heading.startswith("#") or not self._holds_values(column):
            if column.heading or texts:
                self.skipped_columns.append(column)
        elif column.heading:
            way = re.sub(r"=\w+", "", error.message)  # A heading declares without a value.
            cause = f"{way} To skip the column, start its heading with #."
            self.faults.append(Fault(self.top, column, type(error)(error.code, cause)))
        else:
            cause = "It holds ranks or dots, but has no heading. Name its trait."
            self.faults.append(fault(self.top, column, cause))
