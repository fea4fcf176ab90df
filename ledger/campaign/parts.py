"""A partial export: a line that says what it is part of, then a log from some entry on."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import msgspec

from ledger.errors import Unreadable
from ledger.log.canonical import SAFE


class Part(msgspec.Struct, forbid_unknown_fields=True):
    """Nobody signs this line. It only says which ledger to hold the entries against, and where."""

    campaign: str
    start: Annotated[int, msgspec.Meta(gt=0, le=SAFE)] = msgspec.field(name="from")

    def needs_ledger(self) -> Unreadable:
        return Unreadable(
            "partial-export",
            f"This export starts at #{self.start}, and cannot be checked alone. `fairdeal import` "
            "adds it to a ledger that has the earlier entries. Or ask for a whole export.",
        )


def read_part(line: bytes) -> Part | None:
    try:
        return msgspec.json.decode(line, type=Part)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def split_part(lines: Iterator[bytes]) -> tuple[Part | None, Iterator[bytes]]:
    """What an export is part of, if it is not whole; and its other lines."""
    first = next(lines, b"")
    part = read_part(first)
    return part, lines if part else chain([first], lines)
