"""Reading an xlsx file. Its size is checked before openpyxl gets to see it.

python-calamine (0.11) would not spare the first pass: it unpacks a 200 kB file into 600 MB, and
gives a formula without a saved result as an empty cell, which a roster takes for the default.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import product, tee
from typing import Any, NoReturn
from xml.parsers import expat

from openpyxl import load_workbook
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.escape import unescape

from cli.formats.inputs import read_zipped
from ledger import FairdealError, Unreadable, limits
from ledger.rules.moves.roster import UNCOMPUTED
from ledger.rules.moves.roster_headings import NAME, find_headings, roles_of
from ledger.rules.moves.roster_layout import Rows, check_size

_PARTS, _DEPTH = 1_000, 100
# What an element counts against the limit: openpyxl spends far more on a style than on a cell.
_COSTS = dict.fromkeys(("row", "c", "v", "f", "is", "si", "t", ""), 1) | {"sheet": 5_000}
_STYLE_COST = 10
# Excel's “Strict Open XML” has the same elements under other namespaces, which openpyxl lacks.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"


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
        self.zeros: set[tuple[int, int]] = set()  # Formulas whose saved result is 0.
        self.is_stale = False  # The workbook's own word that no program has worked them out.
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
            if tag == "f":
                self.uncomputed.add((self._row, self._column))
            elif tag == "is" or self._is_text:  # A text is a result even if it is empty.
                self.uncomputed.discard((self._row, self._column))
        elif tag == "calcPr":
            self.is_stale = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "mergeCell":
            self.merged.append(attributes["ref"])

    def _text(self, text: str) -> None:
        if self._in_value and (place := (self._row, self._column)) in self.uncomputed:
            self.uncomputed.remove(place)
            if text == "0":
                self.zeros.add(place)

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._in_value = False


def _survey(data: bytes, path: str, copy: zipfile.ZipFile) -> dict[str, _Survey]:
    """Each part that passes is written to `copy`, as openpyxl can read it."""
    surveys, room = {}, limits.XLSX_ELEMENTS
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "[Content_Types].xml" not in archive.namelist():
            raise Unreadable(
                "bad-roster",
                f"{path} is an .ods or Numbers file, or a zip file with no CSV in it. Save it as "
                "xlsx or CSV, or unpack it.",
            )
        if len(parts) > _PARTS or sum(part.file_size for part in parts) > limits.XLSX_BYTES:
            raise _too_large(path)
        for part in parts:
            xml = read_zipped(archive, part)
            surveys[part.filename] = survey = _Survey(path, room)
            survey.read(xml)
            room = survey.room
            copy.writestr(part.filename, _STRICT.sub(_USUAL, xml))
    if any(survey.is_stale for survey in surveys.values()):
        for survey in surveys.values():
            survey.uncomputed |= survey.zeros  # What a library writes in place of a result.
    return surveys


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, str) and "_x" in value:
        # Excel writes a carriage return as _x000D_, and an emoji may come as two such halves.
        halves = unescape(value).encode("utf-16", "surrogatepass")
        return halves.decode("utf-16", "replace").replace("\r\n", "\n").replace("\r", "\n")
    return "" if value is None else str(value)


def _rows(sheet: Any, survey: _Survey) -> Rows:
    if not survey.rows:
        return []
    check_size(survey.rows, survey.columns)
    values = sheet.iter_rows(1, survey.rows, 1, survey.columns, values_only=True)
    text = lru_cache(maxsize=1024, typed=True)(_text)  # Many cells can point to one long text.
    first, filled = tee(
        (number, [*map(text, row)])
        for number, row in enumerate(values, 1)
        if row.count(None) < len(row)
    )
    if (found := find_headings(first)) is None:
        return []
    rows = dict(filled)
    top = [*rows][found[0]]
    for row, column in survey.uncomputed:
        rows.setdefault(row, [""] * survey.columns)[column - 1] = UNCOMPUTED
    _spread(rows, top, survey)
    if sum(sum(map(len, row)) for row in rows.values()) > limits.XLSX_BYTES:
        raise _too_large(survey.path)
    return sorted(rows.items())


def _spread(rows: dict[int, list[str]], top: int, survey: _Survey) -> None:
    """A cell that is merged over several characters or traits holds for each of them."""
    room, name = limits.XLSX_ELEMENTS, roles_of(rows[top]).index(NAME)
    for area in survey.merged:
        (first, left), (last, right) = (coordinate_to_tuple(area.split(":")[n]) for n in (0, -1))
        if first <= top or first not in rows or left > survey.columns:
            continue
        numbers = range(first, min(last, survey.rows) + 1)
        across = range(left - 1, min(right, survey.columns))
        if (room := room - len(numbers) * len(across)) < 0:
            raise _too_large(survey.path)
        # A name or a title that runs on is no value of the columns beside it.
        columns = [left - 1, *(at for at in across if rows[top][at] and name not in across)]
        for number, at in product(filter(rows.__contains__, numbers), columns):
            rows[number][at] = rows[first][left - 1]


def _visible_sheets(data: bytes, path: str) -> Iterator[tuple[str, Rows]]:
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        surveys = _survey(data, path, copy)
    book: Any = load_workbook(file, read_only=True, data_only=True, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                yield sheet.title, _rows(sheet, surveys[sheet._worksheet_path])  # noqa: SLF001


def read_workbook(data: bytes, path: str) -> Rows:
    """The rows of the one visible sheet that has a column of names."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tables = {name: rows for name, rows in _visible_sheets(data, path) if rows}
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
