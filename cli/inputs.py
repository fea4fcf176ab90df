"""Reading what users bring: text files, standard input, and NAME=VALUE pairs."""

import sys
from collections.abc import Iterable

from ledger.errors import Unreadable
from ledger.files import encoding_of, open_input, os_errors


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


def decode(data: bytes, path: str) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        try:
            text = data.decode("cp1252") if encoding == "utf-8-sig" else "\0"
        except UnicodeDecodeError:
            text = "\0"
    if "\0" in text:
        raise Unreadable("not-text", f"{path} is not a text file. Save it as UTF-8.")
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
