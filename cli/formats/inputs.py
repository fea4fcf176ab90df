"""Reading what users bring: text files, standard input, and NAME=VALUE pairs."""

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ledger.errors import Unreadable
from ledger.store.files import open_input, os_errors, text_encoding

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

# UTF-8's byte order mark, accents and typographic marks, which Windows-1252 would show as "Ã«".
_UTF8 = re.compile(b"^\xef\xbb\xbf|\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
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


def read_zipped(archive: "ZipFile", part: "ZipInfo") -> bytes:
    """No more than the size that the archive states, which its reader has checked."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile

    if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile  # The other methods unpack all at once, whatever is asked for.
    with archive.open(part) as file:
        return file.read(part.file_size)


def _known_encoding(ctx: click.Context, param: click.Parameter, name: str | None) -> str | None:
    try:
        if name is not None:
            "a".encode(name)
    except (LookupError, ValueError):
        raise click.BadParameter("name one such as cp1250, cp850, mac-roman or utf-8") from None
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The file's code page, such as cp1250 or mac-roman.",
)


def decode(data: bytes, path: str, encoding: str | None = None) -> str:
    """Text with plain line ends, in the encoding that the user named or else the one it has."""
    used = encoding or text_encoding(data)
    not_text = f"{path} is not plain text{f' in {encoding}' if encoding else ''}."
    try:
        text = data.decode(used)
    except UnicodeError:
        text = "\0"
    # One stray zero byte makes plain text pass for UTF-16, which has one in every line end.
    guessed = not encoding and used in ("utf_16_le", "utf_16_be")
    misread = guessed and data.count(b"\0") < data.count(b"\n")
    if "\0" in text or misread or data.startswith(_DOCUMENTS):
        raise Unreadable(
            "not-text",
            f"{not_text} Save it as text, in UTF-8, or name its code page with --encoding.",
        )
    if not encoding and used == "cp1252" and _UTF8.search(data):
        raise _mixed(data, path)
    return (
        text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    )


def _mixed(data: bytes, path: str) -> Unreadable:
    lines = enumerate(data.splitlines(), 1)
    number = next(n for n, line in lines if line.decode(errors="ignore").encode() != line)
    return Unreadable(
        "not-text",
        f"{path} seems to be UTF-8, but line {number} is not. Retype that line's accents and save "
        "it as UTF-8, or name its code page with --encoding.",
    )


def read_text(path: str, most: int, encoding: str | None = None) -> str:
    return decode(read_bytes(path, most), path, encoding)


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
