"""Reading a GM's own deck: a card a line, or a table with a column of cards and one of copies."""

import csv
import re
from collections.abc import Iterator, Sequence

from cli.formats.inputs import decode, read_bytes
from ledger import Unreadable, limits
from ledger.rules.moves.roster_layout import Rows
from ledger.rules.names import fold, tidy, whole_number

_CARD = {"card", "cards", "name", "card name", "title", "karte"}
_COPIES = {"copies", "count", "quantity", "qty", "amount", "anzahl"}
_TOTAL = {"total", "total:", "sum", "summe", "gesamt"}
_TIMES = re.compile(r"([0-9]{1,4}) ?[x×] (.+)|(.+) [x×] ?([0-9]{1,4})", re.IGNORECASE)


def read_cards(path: str, encoding: str | None = None) -> list[str]:
    """A name for each copy of each card."""
    return cards_in(read_bytes(path, limits.CARD_LIST_BYTES), path, encoding)


def cards_in(data: bytes, path: str, encoding: str | None = None) -> list[str]:
    cards = list[str]()
    if data.startswith(b"PK\x03\x04"):
        raise _fault(path, "It is a workbook or a document. Save it as CSV or plain text.")
    text = decode(data, path, encoding).rstrip()
    if text.count("\n") >= limits.ROSTER_ROWS:
        raise _fault(path, f"It has more than {limits.ROSTER_ROWS:,} lines. Keep only the cards.")
    for line, name, copies in _listed(text):
        count = whole_number(copies or "1")
        if not name or len(name) > limits.NAME:
            raise _fault(path, f"Line {line} needs a card's name of 1 to {limits.NAME} characters.")
        if count is None or count < 0:
            raise _fault(path, f"In line {line}, the copies are not a whole number. Mend that.")
        if len(cards) + count > limits.CARDS:
            raise _fault(path, f"A deck may have {limits.CARDS:,} cards. Line {line} passes that.")
        cards += [name] * count
    if not cards:
        raise _fault(path, "It lists no cards. Write one on each line, as in “3x Goblin”.")
    return cards


def _fault(path: str, cause: str) -> Unreadable:
    return Unreadable("bad-deck", f"{path} is no list of cards. {cause}")


def _listed(text: str) -> Iterator[tuple[int, str, str]]:
    """Each card's line, name and copies."""
    text = re.sub(r"(?m)^(#|```).*", "", text)
    for separator in ",;\t|":
        if (table := _table(text, separator)) is not None:
            yield from table
            return
    lines = [(n, tidy(line)) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    for number, line in lines[bool(lines) and fold(lines[0][1].strip('"')) in _CARD :]:
        if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line):  # A spreadsheet of one column.
            line = quoted[1].replace('""', '"')
        if times := _TIMES.fullmatch(line):
            yield number, times[2] or times[3], times[1] or times[4]
        else:
            yield number, line, ""


def _table(text: str, separator: str) -> list[tuple[int, str, str]] | None:
    """None if this separator makes no table. Names may have commas, so one has to show itself."""
    reader = csv.reader(text.splitlines(True), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [*map(tidy, cells)]) for cells in reader]
    except csv.Error:
        return None
    rows = [(n, cells) for n, cells in rows if any(cells)]
    for index, (_, cells) in enumerate(rows):
        name, copies = _column(cells, _CARD), _column(cells, _COPIES)
        if name is not None and len(cells) > 1:
            return _cells([row for row in rows[index + 1 :] if row[1] != cells], name, copies)
    for name, copies in ((0, 1), (1, 0)):
        found = _cells(rows, name, copies)
        if 2 * sum(whole_number(count) is not None for _, _, count in found) > len(found):
            return found
    return None


def _column(cells: Sequence[str], headings: set[str]) -> int | None:
    return next((at for at, cell in enumerate(cells) if fold(cell) in headings), None)


def _cells(rows: Rows, name: int, copies: int | None) -> list[tuple[int, str, str]]:
    def cell(cells: Sequence[str], at: int | None) -> str:
        return cells[at] if at is not None and at < len(cells) else ""

    found = [(number, cell(cells, name), cell(cells, copies)) for number, cells in rows]
    return found[:-1] if found and found[-1][2] and fold(found[-1][1]) in _TOTAL else found
