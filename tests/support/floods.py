"""Input that is cheap to make, and would be dear to refuse if it were read in the obvious way."""

import gzip
import zlib
from base64 import b32encode
from collections.abc import Callable
from typing import NamedTuple

from ledger import limits
from tests.support.workbooks import edited, saved, workbook

MIB = 2**20
CAMPAIGN = ("init Evening --rules dicepool", "character add Ann Wits=2")


class Flood(NamedTuple):
    command: str  # It takes the file, in a campaign that CAMPAIGN has set up.
    make: Callable[[], bytes]
    code: str


def post(payload):
    letters = b32encode(zlib.compress(payload, 9)).rstrip(b"=")
    return b"BEGIN FAIRDEAL REQUEST\n%s\nEND FAIRDEAL REQUEST\n" % letters


def arrays(size):
    return b"[%s[]]" % (b"[]," * (size // 3))


def _proof(entries):
    return b'{"proof":1,"checkpoint":"","entries":%s}' % entries


def _request(command):
    head = b'"campaign":"c","key":"k","counter":1,"head":{"size":1,"root":"r"},"type":"t"'
    return post(b'[{%s,"command":{"a":%s}}]' % (head, command))


def _numbers(rows, columns):
    """No two cells are alike, so no cache helps."""
    lines = (range(row * columns, (row + 1) * columns) for row in range(rows))
    return b"\n".join(b",".join(b"%x" % n for n in line) for line in lines)


def _sheet_without_headings():
    rows = (b"<row>%s</row>" % (b"<c><v>1</v></c>" * 30)) * 9_000 + b"</sheetData>"
    return edited(saved(workbook([["Guests"]])), lambda xml: xml.replace(b"</sheetData>", rows))


def _script(line, code):
    return Flood("run", line.encode, code)


def _roster(make, code="bad-roster"):
    return Flood("character import", make, code)


FLOODS = {
    "A script line of 3,000 `«`": _script("cut " + "« " * 3_000, "usage"),
    "A script line of 49,000 `»`": _script("cut " + "» " * 49_000, "usage"),
    "A roll of 33,000 traits": _script("roll Ann " + "Wi " * 33_000, "bad-pool"),
    "A virtue with 99,000 spaces": _script(
        f'roll Ann Wits --virtue "a{" " * 99_000}b"', "not-a-virtue"
    ),
    "A 60 MiB proof of empty arrays": Flood(
        "verify", lambda: _proof(arrays(60 * MIB)), "too-large"
    ),
    "A proof of as many arrays as it may hold": Flood(
        "verify", lambda: _proof(arrays(limits.PROOF_VALUES * 3 // 2 - 99)), "malformed"
    ),
    "A 60 MiB page of empty arrays": Flood(
        "verify", lambda: b'<script id="fairdeal-data">%s</script>' % arrays(60 * MIB), "not-a-log"
    ),
    "A page of 3 million scripts": Flood(
        "verify", lambda: b"<script></script>" * 3_000_000, "not-a-log"
    ),
    "30 MB of blank lines": Flood("verify", lambda: b"\n" * 30_000_000, "not-a-log"),
    "30 MB of lines with a no-break space": Flood(
        "import", lambda: "\xa0\r\n".encode() * 7_500_000, "not-a-log"
    ),
    "8 kB of compressed blank lines": Flood(
        "verify", lambda: gzip.compress(b"\n" * 8_000_000), "not-a-log"
    ),
    "An 8 MB CSV without headings": _roster(lambda: _numbers(1_300, 1_000)),
    "An 8 MB CSV of 9,000 characters": _roster(
        lambda: b"Name%s\n" % (b",x" * 439) + (b"x," * 439 + b"x\n") * 9_000, "too-many"
    ),
    "An 8 MB CSV of one row": _roster(lambda: b'"\n",' * 2_000_000),
    "A workbook of 270,000 cells without headings": _roster(_sheet_without_headings),
    "A list of 500,000 cards": Flood("deck add Foes --cards", lambda: b"a\n" * 500_000, "bad-deck"),
    "A 6.5 kB compressed request": Flood(
        "accept", lambda: post(b"[%s0]" % (b"0," * (2 * MIB - 2))), "mangled-request"
    ),
    "A compressed request with 4 MB in its command": Flood(
        "accept", lambda: _request(arrays(4_000_000)), "bad-request"
    ),
}
