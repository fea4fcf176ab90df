"""What the product is measured against. None of it runs the product's code while timed."""

import json
import time
from base64 import b64decode
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from uuid import UUID

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

IMPORTS = "import click, cryptography, eventsourcing.sqlite"
_STOCK_ID = UUID(int=1)


def _entries(export: Path) -> Iterator[bytes]:
    with export.open("rb") as lines:
        yield from (line.rstrip() for line in lines if line.startswith(b'{"body"'))


class BareLoop:
    """Only the calls to Ed25519, in one thread. Reading and splitting the entries is not timed."""

    def __init__(self, export: Path) -> None:
        host = json.loads(next(_entries(export)))["body"]["host"]
        self._key = Ed25519PublicKey.from_public_bytes(b64decode(host))
        self._signed = []
        for raw in _entries(export):
            before, _, rest = raw.rpartition(b',"sig":"')
            signature, _, after = rest.partition(b'"')
            self._signed.append((b64decode(signature), b"fairdeal/1 entry\n" + before + after))

    def seconds(self) -> float:
        verify, start = self._key.verify, time.perf_counter()
        for signature, message in self._signed:
            verify(signature, message)
        return time.perf_counter() - start


class StockLog(Aggregate):
    """It applies no rule and hashes nothing, so its replay is the library's cost alone."""

    @staticmethod
    def create_id() -> UUID:
        return _STOCK_ID

    @event("Logged")
    def log(self, entry: dict) -> None:
        self.seq = entry["seq"]


def _stock(path: Path) -> closing[Application]:
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    return closing(Application(settings))


def build_stock(export: Path, path: Path) -> None:
    """The same payloads, one an event, with the library's own mapper and tables."""
    entries, log = map(json.loads, _entries(export)), StockLog()
    with _stock(path) as application:
        while batch := list(islice(entries, 1000)):
            for entry in batch:
                log.log(entry)
            application.save(log)


def stock_replay(path: Path, size: int) -> float:
    with _stock(path) as application:
        start = time.perf_counter()
        log = application.repository.get(_STOCK_ID)
        seconds = time.perf_counter() - start
    assert log.seq == size - 1
    return seconds
