"""Reading a roster's file into rows of texts: CSV and TSV here, xlsx in workbooks.py."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cli.formats.inputs import decode, read_bytes
from ledger import Unreadable, limits
from ledger.rules.moves.roster_layout import Rows, check_size, find_headings

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*(?=\n)', re.IGNORECASE)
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
    if data.startswith(_ZIP):
        from cli.formats.workbooks import read_workbook

        return read_workbook(data, path)
    text = decode(data, path, encoding)
    if declared := _DECLARED.match(text):
        return list(_rows(text[declared.end() :], declared[1]))
    return list(_rows(text, max(_SEPARATORS, key=lambda each: _headings(text, each))))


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
            check_size(number, len(cells) if any(cells[limits.ROSTER_COLUMNS :]) else 0)
            if any(cells):
                yield number, cells[: limits.ROSTER_COLUMNS]
            number += 1
    except (csv.Error, ValueError):
        raise Unreadable(
            "bad-roster",
            f"row {number}: A double quote is not closed, or a cell is far too long. "
            "Mend that row, and write out any ditto marks.",
        ) from None
