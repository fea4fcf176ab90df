"""Finding rows in a SQLite file that SQLite itself may refuse to read.

One bad page near the root, or a short file, makes SQLite give up on a whole table. Each leaf page
stands alone, though, so this reads those directly (sqlite.org/fileformat.html). Nothing found is
trusted: it all goes through the gate.
"""

import os
import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from ledger import limits
from ledger.store.database import Row
from ledger.store.files import SQLITE_MAGIC
from ledger.store.sqlite import journal_of
from ledger.store.stored import CHECKPOINTS

_TABLE_LEAF = 13
_USUAL_PAGE = 4096
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)  # By serial type.
_ONE = 9  # The serial type of the integer 1, which takes no bytes.
_GARBLED = (IndexError, ValueError, struct.error)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end, byte in enumerate(data[at : at + 8], at + 1):
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            return value, end
    raise ValueError("no number that a ledger would hold")


def _row(record: bytes) -> Row:
    start, at = _varint(record, 0)
    kinds, columns = [], []
    for _ in range(4):
        kind, at = _varint(record, at)
        length = _INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2
        kinds.append(kind)
        columns.append(record[start : start + length])
        start += length
    stream, version, topic, state = columns
    number = 1 if kinds[1] == _ONE else int.from_bytes(version)
    return Row(stream.decode("latin-1"), number, topic.decode("latin-1"), state)


class Wreck:
    """`entries` tells where each entry lies. `checkpoint` is the latest one found."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        header = file.read(100)
        self.is_sqlite = header.startswith(SQLITE_MAGIC)
        size = int.from_bytes(header[16:18])
        size = 65536 if size == 1 else size
        self._page = size if size >= 512 and size.bit_count() == 1 else _USUAL_PAGE
        length = file.seek(0, os.SEEK_END)
        self.cut_short = self.is_sqlite and int.from_bytes(header[28:32]) * self._page > length
        self.entries: dict[int, int] = {}
        self.checkpoint: Row | None = None
        for start in range(self._page, length, self._page):
            self._scan(start)

    def _read(self, start: int, length: int) -> bytes:
        self._file.seek(start)
        return self._file.read(length)

    def _scan(self, start: int) -> None:
        page = self._read(start, self._page)
        if page[0] != _TABLE_LEAF:
            return
        for pointer in range(8, min(8 + 2 * int.from_bytes(page[3:5]), len(page)), 2):
            cell = start + int.from_bytes(page[pointer : pointer + 2])
            with suppress(*_GARBLED):
                row = _row(self._record(cell, whole=False))
                if row.topic == "entry":
                    self.entries.setdefault(row.originator_version, cell)
                elif str(row.originator_id).endswith(f"/{CHECKPOINTS}"):
                    latest = self.checkpoint
                    if not latest or row.originator_version > latest.originator_version:
                        self.checkpoint = _row(self._record(cell, whole=True))

    def _record(self, cell: int, whole: bool) -> bytes:
        """A cell's payload. What does not fit in its page lies in a chain of others."""
        data = self._read(cell, self._page)
        length, at = _varint(data, 0)
        _, at = _varint(data, at)
        most, least = self._page - 35, (self._page - 12) * 32 // 255 - 23
        if length <= most:
            return data[at : at + length]
        local = least + (length - least) % (self._page - 4)
        end = at + (local if local <= most else least)
        record, onward = bytearray(data[at:end]), data[end : end + 4]
        while whole and len(record) < min(length, 2 * limits.LINE_BYTES):
            page = self._read(max(int.from_bytes(onward) - 1, 0) * self._page, self._page)
            if len(page) <= 4:
                break
            onward = page[:4]
            record += page[4:]
        return bytes(record[:length])

    def entry(self, seq: int) -> bytes:
        return _row(self._record(self.entries[seq], whole=True)).state


@contextmanager
def open_wreck(path: Path) -> Iterator[Wreck]:
    with ExitStack() as stack:
        if journal_of(path).exists():
            # A write was cut off. SQLite undoes it on opening the file, so give it a copy.
            copy = Path(stack.enter_context(TemporaryDirectory()), "copy")
            shutil.copyfile(journal_of(path), journal_of(copy))
            path = Path(shutil.copyfile(path, copy))
            with suppress(sqlite3.Error), closing(sqlite3.connect(path)) as connection:
                connection.execute("PRAGMA schema_version")
        yield Wreck(stack.enter_context(path.open("rb")))
