"""The log as CSV: a row an entry, with every fact in a cell and no cell a formula."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from cli.terminal import screen
from projections import Entry, times
from projections.games.common.wording import Wording

_ENTRY = "entry time session type characters text by grade grade_reason voided hidden"
_FIELDS = (
    "name purpose traits parts modifiers pool dice successes ability shift choice cards against "
    "resist defence defence_cards total difficulty outcome willpower change health psyche check "
    "status answers follows redo amends about ruling reason"
)
COLUMNS = [*_ENTRY.split(), *_FIELDS.split(), "more", "local_time"]
# Where the list separator is a semicolon, Excel also starts a cell after each of those.
# LibreOffice may trim the spaces before a formula.
_FORMULA = re.compile(r"""^(?=\s*[=+\-@＝＋－＠])|(?<=;)(?=["\s]*[=+\-@])""")
_SPECIAL = re.compile(r'[,;"\r\n]')


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(item)}" for name, item in value.items())
    if isinstance(value, list):
        return " ".join(map(_text, value))
    return "?" if value is None else str(value)


def _cell(value: Any) -> int | str:
    if value is None or isinstance(value, bool):
        return "yes" if value else ""
    return value if isinstance(value, int) else _FORMULA.sub("'", screen.safe(_text(value)))


def _row(entry: Entry, wording: Wording) -> list[int | str]:
    fields = {name: getattr(entry, name) for name in _ENTRY.split()} | wording.cells(entry.fields)
    fields |= {"entry": entry.entry, "characters": ", ".join(entry.characters)}
    cells = [_cell(fields.pop(column, None)) for column in COLUMNS[:-2]]
    more = {name: value for name, value in fields.items() if value not in (None, False, "", [])}
    rest = json.dumps(more, ensure_ascii=False) if more else None
    return [*cells, _cell(rest), times.moment(entry.time)]


def _line(cells: Iterable[int | str]) -> str:
    # The csv module leaves a semicolon unquoted, and LibreOffice may split at it as at a comma.
    quoted = (
        '"' + cell.replace('"', '""') + '"' if _SPECIAL.search(cell) else cell
        for cell in map(str, cells)
    )
    return ",".join(quoted) + "\r\n"


def csv_lines(entries: Iterable[Entry], wording: Wording) -> Iterator[str]:
    """Each ends in CRLF."""
    yield _line(COLUMNS)
    yield from (_line(_row(entry, wording)) for entry in entries)
