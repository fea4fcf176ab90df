"""Exports that are compressed with gzip: a file that is named so, or a long one in a page."""

import gzip
import io
import os
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ledger import limits
from ledger.errors import Unreadable
from ledger.store.files import StrPath, open_input, os_errors, write_file

PACKED = "data:application/gzip;base64,"  # How one starts as text.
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
        size = os.fstat(file.fileno()).st_size
        yield io.BufferedReader(_Unpacking(file, size)) if packed else file


def pack_text(text: str) -> str | None:
    """None for a text that repeats itself so much that no reader would unpack it."""
    data = text.encode()
    packed = b"".join(_packed([data]))
    return PACKED + b64encode(packed).decode() if len(data) <= _most(len(packed)) else None


def unpack_text(text: str) -> io.BufferedReader:
    """Raises ValueError if it is not base64."""
    packed = b64decode(text.removeprefix(PACKED), validate=True)
    return io.BufferedReader(_Unpacking(io.BytesIO(packed), len(packed)))


def _most(size: int) -> int:
    return max(limits.GZIP_BYTES, limits.GZIP_RATIO * size)


class _Unpacking(io.RawIOBase):
    def __init__(self, file: io.BufferedIOBase, size: int) -> None:
        self._source = gzip.GzipFile(fileobj=file)
        self._left = _most(size)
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
