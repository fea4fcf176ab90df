"""Exports that are compressed with gzip: written so by their name, and read so by their start."""

import gzip
import io
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ledger import limits
from ledger.errors import Unreadable
from ledger.store.files import StrPath, open_input, os_errors, write_file

_MAGIC = b"\x1f\x8b"
_GZIP = 16 + zlib.MAX_WBITS  # How zlib is asked for gzip's framing.


def write_export(path: StrPath, lines: Iterable[bytes]) -> None:
    write_file(path, _packed(lines) if os.fspath(path).lower().endswith(".gz") else lines)


def _packed(lines: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=_GZIP)
    yield from map(packer.compress, lines)
    yield packer.flush()


@contextmanager
def open_unpacked(path: StrPath) -> Iterator[io.BufferedReader]:
    with open_input(path) as file:
        with os_errors(f"read {path}"):
            packed = file.peek(2).startswith(_MAGIC)
        yield io.BufferedReader(_Unpacking(file)) if packed else file


class _Unpacking(io.RawIOBase):
    def __init__(self, file: io.BufferedReader) -> None:
        self._source = gzip.GzipFile(fileobj=file)
        size = os.fstat(file.fileno()).st_size
        self._left = max(limits.GZIP_BYTES, limits.GZIP_RATIO * size)
        self._broken = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = 0 if self._broken else self._source.readinto1(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error):
            # Every line is signed, so this is judged, and recovered, like any file that is cut off.
            self._broken, count = True, 0
        self._left -= count
        if self._left < 0:
            raise Unreadable(
                "too-large",
                f"The file unpacks to over {limits.GZIP_RATIO} times its size, which is far more "
                "than a log does. Ask for an export that is not compressed.",
            )
        return count
