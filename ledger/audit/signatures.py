"""Checking entries' signatures in worker processes, beside the gate."""

import os
from collections import deque
from typing import TYPE_CHECKING

from ledger.errors import Unverified
from ledger.log.entries import check_entry

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

SERIAL = 2_000  # Entries to check at once, since starting workers costs about as much.
_CHUNK = 500
_IN_FLIGHT = 8


def _check_chunk(host: str, start: int, raws: list[bytes]) -> None:
    for seq, raw in enumerate(raws, start):
        check_entry(host, raw, seq)


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends with it even if that is killed."""
    import multiprocessing
    import signal
    import threading

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


class SignaturePool:
    """`add` and `finish` raise the first bad signature, some entries after it was added."""

    def __init__(self, host: str, workers: int) -> None:
        self._host = host
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._chunk: list[bytes] = []
        self._start = 0
        self._waiting: deque[Future[None]] = deque()

    def add(self, seq: int, raw: bytes) -> None:
        if not self._chunk:
            self._start = seq
        self._chunk.append(raw)
        if len(self._chunk) == _CHUNK:
            self._submit()
            while self._waiting and (len(self._waiting) > _IN_FLIGHT or self._waiting[0].done()):
                self._collect()

    def _submit(self) -> None:
        if self._pool is None:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._pool = ProcessPoolExecutor(self._workers, get_context("spawn"), _serve_parent)
        self._waiting.append(self._pool.submit(_check_chunk, self._host, self._start, self._chunk))
        self._chunk = []

    def _collect(self) -> None:
        try:
            self._waiting.popleft().result()
        except Unverified:
            self._waiting.clear()
            self._chunk = []
            raise

    def finish(self) -> None:
        while self._waiting:
            self._collect()
        _check_chunk(self._host, self._start, self._chunk)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
