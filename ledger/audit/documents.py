"""Telling apart what someone hands over: an export, a proof, a fork file, or a page with one."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ledger import limits
from ledger.campaign.parts import read_part
from ledger.errors import Unreadable
from ledger.store.files import StrPath, os_errors, read_lines, text_encoding
from ledger.store.packing import PACKED, open_unpacked, unpack_text

_SCRIPT = re.compile(r"<script\b([^<>]{0,1000})>", re.IGNORECASE)
_SCRIPT_END = re.compile(r"</script", re.IGNORECASE)
_DATA = re.compile(r"""\bid\s*=\s*["']?fairdeal-data(?![\w-])""")
# Entry 0 has none of these keys, and inside a JSON string their quotes would be escaped.
_OWN_KEY = re.compile(r'"(proof|fork|path|checkpoints)"\s*:|"entries"\s*:\s*\[\s*\{')
_MOST_SCRIPTS = 1_000  # Ours have a handful, and a browser's extensions may add some.
_BLANK = " \t\r\n\ufeff\xa0\x1a"


class Document(NamedTuple):
    """A proof, a fork file or a page's export, as text."""

    text: str
    in_page: bool

    @property
    def is_export(self) -> bool:
        return _is_entry(self.text.partition("\n")[0]) or not _OWN_KEY.search(self.text)

    def stream(self) -> io.BufferedReader:
        if self.text.startswith(PACKED):
            try:
                return unpack_text(self.text)
            except ValueError:
                raise _not_whole() from None
        data: Any = io.BytesIO(self.text.encode(errors="replace"))
        return io.BufferedReader(data)


def read_document(path: StrPath) -> Document | None:
    """None for a plain export, which can be of any length and is read a line at a time."""
    if not os.path.isfile(path):
        return None  # Looking into a pipe would use up its start.
    with open_unpacked(path) as file:
        first = next(read_lines(file), b"")
    if _is_entry(first.decode()) or read_part(first) or not first.startswith((b"{", b"<")):
        return None
    with open_unpacked(path) as file, os_errors(f"read {path}"):
        data = file.read(limits.PROOF_BYTES + 4)  # A whole letter more, even in UTF-32.
    text = data.decode(text_encoding(data), "replace").strip(_BLANK)
    if not first.startswith(b"<") and not _OWN_KEY.search(text):
        return None
    if len(data) > limits.PROOF_BYTES:
        raise Unreadable(
            "too-large",
            f"A proof or page may have {limits.PROOF_BYTES:,} bytes. Verify an export instead.",
        )
    return Document(_embedded(text), True) if first.startswith(b"<") else Document(text, False)


def _is_entry(line: str) -> bool:
    if len(line) > limits.LINE_BYTES or '"seq"' not in line:
        return False
    try:
        return line.startswith("{") and "seq" in json.loads(line)
    except (ValueError, RecursionError):
        return False


def _scripts(page: str) -> Iterator[tuple[str, str]]:
    """The attributes and the text of each."""
    at = 0
    while (start := _SCRIPT.search(page, at)) and (end := _SCRIPT_END.search(page, start.end())):
        yield start[1], page[start.end() : end.start()]
        at = end.end()


def _embedded(page: str) -> str:
    """What a page's one data script holds. Other scripts are passed over whole."""
    scripts = list(islice(_scripts(page), _MOST_SCRIPTS))
    found = [text.strip() for tag, text in scripts if _DATA.search(tag)]
    with suppress(ValueError):
        if len(scripts) < _MOST_SCRIPTS and len(found) == 1 and found[0].startswith('"'):
            return str(json.loads(found[0])).strip(_BLANK)
    raise _not_whole()


def _not_whole() -> Unreadable:
    return Unreadable(
        "not-a-log",
        "The page does not hold one export or proof, whole. Ask for the file as fairdeal wrote it.",
    )
