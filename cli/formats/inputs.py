"""Reading what users bring: text files, standard input, and NAME=VALUE pairs."""

import re
import sys
from collections.abc import Iterable

from ledger.errors import Unreadable
from ledger.store.files import encoding_of, open_input, os_errors

_SURELY_UTF8 = re.compile(b"^\xef\xbb\xbf|\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_STRAY = re.compile("[\udc80-\udcff]+")
_DOCUMENTS = (b"{\\rtf", b"%PDF-")


def read_bytes(path: str, most: int) -> bytes:
    """A file, or standard input for `-`."""
    with os_errors(f"read {path}"):
        if path == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with open_input(path) as file:
                data = file.read(most + 1)
    if len(data) > most:
        raise Unreadable("too-large", f"{path} has more than {most:,} bytes. Split or shorten it.")
    return data


def _as_saved(data: bytes) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8-sig":
            raise
    if not _SURELY_UTF8.search(data):
        return data.decode("cp1252")
    # UTF-8, to which another program has added something in Windows-1252.
    text = data.decode(encoding, "surrogateescape")
    return _STRAY.sub(lambda run: run[0].encode(errors="surrogateescape").decode("cp1252"), text)


def decode(data: bytes, path: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    try:
        text = _as_saved(data)
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or data.startswith(_DOCUMENTS):
        raise Unreadable("not-text", f"{path} is not plain text. Save it as text, in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def read_text(path: str, most: int) -> str:
    return decode(read_bytes(path, most), path)


def pairs(typed: Iterable[str], form: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in typed:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise Unreadable(
                "usage", f"“{pair}” is not {form}. Put double quotes round a name with spaces."
            )
        if found.setdefault(name.strip(), value) != value:
            raise Unreadable("usage", f"{name} is given twice. Keep one.")
    return found
