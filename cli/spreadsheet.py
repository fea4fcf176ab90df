"""The log as CSV: a row an entry, with every fact in a cell and no cell a formula."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from cli import screen
from projections import Entry

_ENTRY = "entry time session type characters text by grade grade_reason voided hidden"
_FIELDS = (
    "name purpose traits parts modifiers pool dice successes ability shift choice cards against "
    "resist defence defence_cards total difficulty outcome willpower change health psyche check "
    "status answers follows redo amends about ruling reason"
)
COLUMNS = [*_ENTRY.split(), *_FIELDS.split(), "more"]
# Where the list separator is a semicolon, Excel also starts a cell after each of those.
_FORMULA = re.compile(r"""^(?=\s*[=+\-@＝＋－＠])|(?<=;)(?="*[=+\-@])""")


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


def _row(entry: Entry) -> list[int | str]:
    fields = {name: getattr(entry, name) for name in _ENTRY.split()} | entry.fields
    fields |= {"entry": entry.entry, "characters": ", ".join(entry.characters)}
    if "card" in fields:
        fields["cards"] = [fields.pop("card")]
    if "event" in fields:
        fields["cards"] = [drawn["card"] for drawn in fields["event"]]
    if "parts" in fields:
        parts = fields["parts"]
        fields["traits"] = " + ".join(fields["traits"])
        fields["modifiers"] = sum(p["dice"] for p in parts if p["kind"] not in ("trait", "dice"))
        fields["parts"] = ", ".join(f"{part['name']} {part['dice']:+}" for part in parts)
    cells = [_cell(fields.pop(column, None)) for column in COLUMNS[:-1]]
    more = {name: value for name, value in fields.items() if value not in (None, False, "", [])}
    return [*cells, _cell(json.dumps(more, ensure_ascii=False) if more else None)]


def csv_lines(entries: Iterable[Entry]) -> Iterator[str]:
    """Each ends in CRLF."""
    line = io.StringIO()
    writer = csv.writer(line)
    for row in chain[Sequence[object]]([COLUMNS], map(_row, entries)):
        writer.writerow(row)
        yield line.getvalue()
        line.seek(0)
        line.truncate()
