"""Checking entries' signatures and `prev` roots in worker processes, beside the gate."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ledger.errors import Unverified
from ledger.log.entries import check_entry, check_prev
from ledger.log.merkle import Tree, leaf_hash

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

SERIAL = 1_000  # Entries to check at once, since starting workers costs about as much.
_CHUNK = 250
_IN_FLIGHT = 5
_PATIENCE = 5  # Seconds. A chunk handed over just as a worker dies may never be answered.


def _check_chunk(host: str, start: Tree, raws: list[bytes]) -> None:
    if not raws:
        return
    from ledger.log.bulk import surely_signed  # A short log does without.

    signed, tree = surely_signed(host, raws), start.copy()
    for raw in raws:
        if not signed:
            check_entry(host, raw, tree.size)
        check_prev(tree, raw)
        tree.append(leaf_hash(raw))


def _passed(future: "Future[None]") -> bool:
    try:
        return future.exception(_PATIENCE) is None
    except TimeoutError:
        return False


def serve_parent() -> None:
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


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers started meanwhile inherit this, so Ctrl-C cannot catch one still importing."""
    import signal

    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class SignaturePool:
    """`add` and `finish` raise the first fault, some entries after it was added.

    Whatever workers cannot check, because they lag, die or do not start, is checked here.
    """

    def __init__(self, host: str, workers: int) -> None:
        self._host = host
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._chunk: list[bytes] = []
        self._start = Tree()
        self._waiting: deque[tuple[Future[None] | None, Tree, list[bytes]]] = deque()

    def add(self, before: Tree, raw: bytes) -> None:
        """`before` has the entries before this one, and must not change."""
        if not self._chunk:
            self._start = before
        self._chunk.append(raw)
        if len(self._chunk) < _CHUNK:
            return
        while self._waiting and self._ready():
            self._collect()
        if len(self._waiting) < _IN_FLIGHT:
            self._waiting.append((self._submit(), self._start, self._chunk))
        else:
            try:
                _check_chunk(self._host, self._start, self._chunk)
            except Unverified:
                self.finish()  # A worker may hold an earlier fault.
                raise
        self._chunk = []

    def _ready(self) -> bool:
        future = self._waiting[0][0]
        return future is None or future.done()

    def _submit(self) -> "Future[None] | None":
        if not self._workers:
            return None
        try:
            if self._pool is None:
                from concurrent.futures import ProcessPoolExecutor
                from multiprocessing import get_context

                self._pool = ProcessPoolExecutor(self._workers, get_context("spawn"), serve_parent)
            with _interrupts_held():
                return self._pool.submit(_check_chunk, self._host, self._start, self._chunk)
        except (ImportError, OSError, RuntimeError):  # No semaphores, processes or threads.
            self._workers = 0
            return None

    def _collect(self) -> None:
        future, start, raws = self._waiting.popleft()
        if future is None or not _passed(future):
            try:
                _check_chunk(self._host, start, raws)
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
            with suppress(RuntimeError):  # Its thread may never have started.
                self._pool.shutdown(cancel_futures=True)
