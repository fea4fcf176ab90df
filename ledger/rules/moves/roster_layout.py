"""Finding the table in a spreadsheet: what each column holds, and which rows are characters."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from operator import eq
from string import capwords
from typing import NamedTuple

from ledger import limits
from ledger.errors import FairdealError, Refused, Unreadable
from ledger.rules.common.sheets import Sheets
from ledger.rules.moves.roster_headings import (
    NAME,
    TRAIT,
    Row,
    clean,
    find_headings,
    label_of,
    roles_of,
    trait_labels,
)
from ledger.rules.names import fold, spaced
from ledger.rules.state import State

Rows = Sequence[Row]

_COUNTERS = ("no", "nr", "number", "nummer", "id", "row", "index", "unnamed:0")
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


class Layout:
    """A roster's usable columns and its characters' rows, with what was skipped or is wrong."""

    def __init__(self, sheets: Sheets, state: State, given: Rows) -> None:
        check_size(len(given), max((len(cells) for _, cells in given), default=0))
        found = find_headings(given)
        if found is None:
            raise Unreadable(
                "bad-roster",
                "No row has the heading Name. A roster has a row of headings, such as "
                "Name,Player,Perception, and below it a row for each character.",
            )
        self._sheets, self._state = sheets, state
        rows = [(number, [*map(clean, cells)]) for number, cells in given[found[0] :]]
        (self.top, self._headings), *rows = (row for row in rows if any(row[1]))
        labels, roles = map(label_of, self._headings), roles_of(self._headings)
        headed = [*map(Column, range(len(roles)), labels, roles)]
        self.name = next(column for column in headed if column.role == NAME)
        self.faults: list[Fault] = []
        self.columns: list[Column] = []
        self.skipped_columns: list[Column] = []
        self.skipped_rows: list[int] = []
        self.rows = self._characters(rows)
        self._check_direction()
        for column in headed:
            self._add_column(column)
        if sum(column.role == TRAIT for column in self.columns) > limits.TRAITS:
            raise Refused("too-many", f"A roster may have {limits.TRAITS} columns of traits.")

    def _characters(self, rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
        """Without repeated headings, totals, remarks, and lone cells set apart below the table."""
        full = [number for number, cells in rows if len(cells) - cells.count("") > 1]
        step = min((below - above for above, below in pairwise(full)), default=1)
        headings = [fold(cell[: limits.NAME]) for cell in self._headings if cell]
        kept, above, apart = [], self.top, False
        for number, cells in rows:
            apart |= bool(full) and number > full[-1] and number - above > step
            above, texts = number, [*filter(None, cells)]
            folded = (fold(text[: limits.NAME]) for text in texts)
            if len(texts) == len(headings) and all(map(eq, folded, headings)):
                continue
            name = self.name.of(cells)
            leading = fold(name[: limits.NAME]) or fold(texts[0][: limits.NAME])
            aside = _TOTAL.fullmatch(leading) or (
                len(texts) == 1 and (apart or _REMARK.match(leading))
            )
            if aside and not (name and self._state.named_alike(name[: limits.NAME])):
                self.skipped_rows.append(number)
            elif any(cells[len(self._headings) :]):
                cause = "There are more cells than headings. Put quotes round a cell with a comma."
                extra = next(at for at in range(len(self._headings), len(cells)) if cells[at])
                self.faults.append(fault(number, Column(extra, "", TRAIT), cause))
            else:
                kept.append((number, cells))
                if len(kept) > limits.CHARACTERS:
                    most = f"A campaign may have {limits.CHARACTERS:,} characters."
                    raise Refused("too-many", most)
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
            try:
                trait, label = self._trait(column.heading)
            except FairdealError as error:
                self._add_unknown(column, error)
                return
            if self._is_something_else(column, label):
                self.skipped_columns.append(column)
                return
            column = column._replace(trait=trait, label=label)
        meaning = (column.role, spaced(column.trait))
        if twin := next((c for c in self.columns if (c.role, spaced(c.trait)) == meaning), None):
            cause = f"It means the same as {twin}. Delete or rename one of them."
            self.faults.append(fault(self.top, column, cause))
        else:
            self.columns.append(column)

    def _trait(self, heading: str) -> tuple[str, str]:
        """A heading's trait, and the label that gives it."""
        labels = trait_labels(heading)
        if any(same(heading) and same(self.name.heading) for same in (str.isupper, str.islower)):
            # The case is the sheet's style, and not how a declared trait is spelt.
            labels = [":".join(map(capwords, label.split(":"))) for label in labels]
        for label in labels[:-1]:
            with suppress(FairdealError):
                return self._sheets.trait(self._state, label), label
        return self._sheets.trait(self._state, labels[-1]), labels[-1]

    def _is_something_else(self, column: Column, label: str) -> bool:
        """“Money” may as well head sums in pounds, and “Status” say whose sign-up is approved."""
        if spaced(label) == "status":
            return bool(self._texts(column)) and not self._count_values(column)
        is_spare = self._sheets.is_spare(self._state, label)
        return is_spare and (self._numbers_rows(column) or not self._holds_values(column))

    def _texts(self, column: Column) -> list[str]:
        at = column.at
        return [cells[at] for _, cells in self.rows if at < len(cells) and cells[at]]

    def _count_values(self, column: Column) -> int:
        counts, is_value = Counter(self._texts(column)).items(), self._sheets.is_value
        return sum(count for text, count in counts if len(text) <= limits.NAME and is_value(text))

    def _holds_values(self, column: Column) -> bool:
        return 2 * self._count_values(column) >= max(len(self._texts(column)), 1)

    def _numbers_rows(self, column: Column) -> bool:
        texts, heading = self._texts(column), spaced(column.heading[: limits.NAME]).rstrip(".")
        if heading:
            return heading in _COUNTERS and len(set(texts)) == len(texts)
        return any(texts == [str(n + one) for n in range(len(self.rows))] for one in (0, 1))

    def _add_unknown(self, column: Column, error: FairdealError) -> None:
        counts = self._numbers_rows(column)
        if counts or column.heading.startswith("#") or not self._holds_values(column):
            if column.heading or self._texts(column):
                self.skipped_columns.append(column)
        elif column.heading:
            way = re.sub(r"=\w+", "", error.message)  # A heading declares without a value.
            cause = f"{way} To skip the column, start its heading with #."
            self.faults.append(Fault(self.top, column, type(error)(error.code, cause)))
        else:
            cause = "It holds ranks or dots, but has no heading. Name its trait."
            self.faults.append(fault(self.top, column, cause))
