"""Reading an xlsx file. Its size is checked before openpyxl gets to see it.

python-calamine (0.11) would not spare the first pass: it unpacks a 200 kB file into 600 MB, and
gives a formula without a saved result as an empty cell, which a roster takes for the default.
"""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NoReturn
from xml.parsers import expat

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple

from ledger import FairdealError, Unreadable, limits
from ledger.rules.moves.roster import UNCOMPUTED
from ledger.rules.moves.roster_layout import Rows, check_size, find_headings

_PARTS, _DEPTH = 1_000, 100
# What an element counts against the limit: openpyxl spends far more on a style than on a cell.
_COSTS = dict.fromkeys(("row", "c", "v", "f", "is", "si", "t", ""), 1) | {"sheet": 5_000}
_STYLE_COST = 10


def _too_large(path: str) -> Unreadable:
    return Unreadable(
        "too-large",
        f"{path} unpacks to more than {limits.XLSX_BYTES:,} bytes, or has too many cells, styles "
        "or sheets. Save the roster's sheet alone, as xlsx or CSV.",
    )


class _Survey:
    """One pass over a part's XML: it enforces the limits, and notes what openpyxl leaves out."""

    def __init__(self, path: str, room: int) -> None:
        self.path, self.room = path, room
        self.rows = self.columns = 0  # How far the cells that hold something reach.
        self.merged: list[str] = []
        self.uncomputed: set[tuple[int, int]] = set()
        self._depth = self._row = self._column = 0
        self._is_text = self._in_value = False

    def read(self, xml: bytes) -> None:
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        try:
            parser.Parse(xml, True)
        except expat.ExpatError:
            if self.rows:  # Other parts, such as pictures, need not be XML.
                raise

    def _doctype(self, *_: object) -> NoReturn:
        raise Unreadable(
            "bad-roster",
            f"{self.path} declares XML entities, as no spreadsheet does. Save it anew.",
        )

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(" ")[2] if "spreadsheetml" in name else ""
        self.room -= _COSTS.get(tag, _STYLE_COST) + len(attributes) // 8
        self._depth += 1
        if self.room < 0 or self._depth > _DEPTH:
            raise _too_large(self.path)
        self._in_value = tag == "v"
        if tag == "row":
            self._row, self._column = int(attributes.get("r", self._row + 1)), 0
        elif tag == "c" and self._row:
            place = attributes.get("r")
            self._column = coordinate_to_tuple(place)[1] if place else self._column + 1
            self._is_text = attributes.get("t") == "str"
        elif tag in ("v", "is", "f") and self._row:
            self.rows, self.columns = max(self.rows, self._row), max(self.columns, self._column)
            if tag == "f" and not self._is_text:
                self.uncomputed.add((self._row, self._column))
        elif tag == "mergeCell":
            self.merged.append(attributes["ref"])

    def _text(self, text: str) -> None:
        if self._in_value:
            self.uncomputed.discard((self._row, self._column))

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._in_value = False


def _survey(data: bytes, path: str) -> dict[str, _Survey]:
    surveys, room = {}, limits.XLSX_ELEMENTS
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "[Content_Types].xml" not in archive.namelist():
            raise Unreadable(
                "bad-roster",
                f"{path} is an .ods or Numbers file, or another archive. Save it as xlsx or CSV.",
            )
        if len(parts) > _PARTS or sum(part.file_size for part in parts) > limits.XLSX_BYTES:
            raise _too_large(path)
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            surveys[part.filename] = survey = _Survey(path, room)
            survey.read(xml)
            room = survey.room
    return surveys


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _rows(sheet: Any, survey: _Survey) -> Rows:
    if not survey.rows:
        return []
    check_size(survey.rows, survey.columns)
    values = sheet.iter_rows(1, survey.rows, 1, survey.columns, values_only=True)
    rows = {
        number: [_text(value) for value in row]
        for number, row in enumerate(values, 1)
        if row.count(None) < len(row)
    }
    for row, column in survey.uncomputed:
        rows.setdefault(row, [""] * survey.columns)[column - 1] = UNCOMPUTED
    table = sorted(rows.items())
    if found := find_headings(table):
        _spread(rows, table[found[0]][0], survey)
    # Many cells can point to one long text.
    if sum(sum(map(len, row)) for row in rows.values()) > limits.XLSX_BYTES:
        raise _too_large(survey.path)
    return table


def _spread(rows: dict[int, list[str]], top: int, survey: _Survey) -> None:
    """A cell that is merged down over several characters holds for each of them."""
    room = limits.XLSX_ELEMENTS
    for area in survey.merged:
        (first, column), (last, _) = (coordinate_to_tuple(area.split(":")[end]) for end in (0, -1))
        if first > top and first in rows and column <= survey.columns:
            below = range(first + 1, min(last, survey.rows) + 1)
            if (room := room - len(below)) < 0:
                raise _too_large(survey.path)
            for number in filter(rows.__contains__, below):
                rows[number][column - 1] = rows[first][column - 1]


def _visible_sheets(data: bytes, path: str) -> Iterator[tuple[str, Rows]]:
    surveys = _survey(data, path)
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _rows(sheet, surveys[sheet._worksheet_path])  # noqa: SLF001


def read_workbook(data: bytes, path: str) -> Rows:
    """The rows of the one visible sheet that has a column of names."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = {
                name: rows for name, rows in _visible_sheets(data, path) if find_headings(rows)
            }
    except FairdealError:
        raise
    except Exception:  # openpyxl meets a damaged file with errors of every kind.
        raise Unreadable(
            "bad-roster", f"{path} is damaged, or is no xlsx file. Save it anew, as xlsx or CSV."
        ) from None
    if len(tables) > 1:
        raise Unreadable(
            "bad-roster",
            f"The sheets {' and '.join(tables)} each have a column of names. Hide all but one.",
        )
    return next(iter(tables.values()), [])
