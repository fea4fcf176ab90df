"""Reading a roster's file into rows of texts: CSV and TSV, also zipped, and xlsx."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cli.formats.inputs import decode, read_bytes, read_zipped
from ledger import Unreadable, limits
from ledger.rules.moves.roster_headings import find_headings
from ledger.rules.moves.roster_layout import Rows, check_size

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_MOST_FILES = 20  # Tables in one zip file.
_ROW_LINES = 100_000
_SAMPLE = 2**20  # The letters from which the separator is told.
_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_roster(path: str, encoding: str | None = None) -> Rows:
    return rows_of(read_bytes(path, limits.ROSTER_BYTES), path, encoding)


def rows_of(data: bytes, path: str, encoding: str | None = None) -> Rows:
    """The kind of file is told from its content, since extensions often lie."""
    if data.startswith(_OLE):
        raise Unreadable(
            "bad-roster",
            f"{path} is an old .xls file, or has a password. Save it as plain xlsx or CSV.",
        )
    if not data.startswith(_ZIP):
        return _rows_of_text(decode(data, path, encoding))
    tables = _unzipped(data, path)
    if not tables:
        from cli.formats.workbooks import read_workbook

        return read_workbook(data, path)
    found = {name: _rows_of_text(decode(table, name, encoding)) for name, table in tables.items()}
    found = {name: rows for name, rows in found.items() if find_headings(rows)}
    if len(found) > 1:
        raise Unreadable(
            "bad-roster",
            f"In {path}, {' and '.join(found)} each have a column of names. Unpack it, and import "
            "the one with the characters.",
        )
    return next(iter(found.values()), [])


def _unzipped(data: bytes, path: str) -> dict[str, bytes]:
    """The CSV and TSV files in a zip file, by name. A workbook has none."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for part in archive.infolist() if _is_table(part.filename)]
            if "[Content_Types].xml" in archive.namelist():
                return {}
            if len(parts) > _MOST_FILES or sum(p.file_size for p in parts) > limits.ROSTER_BYTES:
                raise Unreadable(
                    "too-large",
                    f"{path} holds more than {_MOST_FILES} tables or {limits.ROSTER_BYTES:,} "
                    "bytes. Unpack it, and import the one with the characters.",
                )
            return {part.filename: read_zipped(archive, part) for part in parts}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Unreadable(
            "bad-roster", f"{path} is damaged, or has a password. Save it anew, as xlsx or CSV."
        ) from None


def _is_table(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv")) and not name.startswith("__MACOSX/")


def _rows_of_text(text: str) -> Rows:
    if declared := _DECLARED.match(text):  # Excel shows no row for that line.
        return list(_rows(text[declared.end() :], declared[1]))
    sample = text[:_SAMPLE]
    return list(_rows(text, max(_SEPARATORS, key=lambda each: _headings(sample, each))))


def _headings(text: str, separator: str) -> int:
    """How many headings there are if this is the separator."""
    rows: list[tuple[int, list[str]]] = []
    with suppress(Unreadable):
        rows.extend(islice(_rows(text, separator), 200))
    found = find_headings(rows)
    return found[1] if found else 0


def _has_ditto(line: str, separator: str) -> bool:
    """Two lone quotes in a column are valid CSV, and would make one cell of the rows between."""
    cells = [cell.strip() for cell in line.split(separator)]
    return '"' in cells[1:] and line.count('"') == 1


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        # The last, empty line makes an unclosed quote span lines wherever it is.
        for line in io.StringIO(text.rstrip(f"\n {separator}") + "\n\n"):
            taken.append(line)
            if len(taken) > _ROW_LINES:
                raise ValueError
            yield line

    number = 1
    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(taken) > 1:
                # A stray quote would swallow the rows up to the next one.
                tight = (re.sub('" +', '"', line) for line in taken)
                list(csv.reader(tight, delimiter=separator, skipinitialspace=True, strict=True))
                if all(_has_ditto(line, separator) for line in (taken[0], taken[-1])):
                    raise ValueError
            taken.clear()
            # An empty row may be the one that was added above.
            last = number if any(cells) else number - 1
            check_size(last, len(cells) if any(cells[limits.ROSTER_COLUMNS :]) else 0)
            if any(cells):
                yield number, cells[: limits.ROSTER_COLUMNS]
            number += 1
    except (csv.Error, ValueError):
        raise Unreadable(
            "bad-roster",
            f"row {number}: A double quote is not closed, or a cell is far too long. "
            "Mend that row, and write out any ditto marks.",
        ) from None
