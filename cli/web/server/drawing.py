"""The live report is made in a process of its own, which is given no key.

A long log takes many seconds to tell. A thread that did so would slow every player's request, since
Python runs one thread at a time.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from ledger import FairdealError, Unreadable
from ledger.audit.signatures import serve_parent
from ledger.play.book import Book

_Question = tuple[str, ...]  # The arguments of `LiveReport.news`, or none for the page.


class Drawer:
    """`open_book` is sent to the other process, so it must pickle."""

    def __init__(self, open_book: Callable[[], Book]) -> None:
        self._open = open_book
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._line = ThreadPoolExecutor(1)
        self._waiting: dict[_Question, Future[bytes]] = {}

    async def page(self) -> bytes:
        return await self._ask(())

    async def news(self, edition: str, receipt: str) -> bytes:
        return await self._ask((edition, receipt))

    def close(self) -> None:
        self._line.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            self._worker[0].kill()

    async def _ask(self, question: _Question) -> bytes:
        """All who ask the same share one answer, as long as work on it has not begun."""
        self._waiting = {
            asked: job for asked, job in self._waiting.items() if not (job.running() or job.done())
        }
        if question not in self._waiting:
            self._waiting[question] = self._line.submit(self._answer, question)
        return await asyncio.wrap_future(self._waiting[question])

    def _answer(self, question: _Question) -> bytes:
        process, pipe = self._worker = self._worker or self._start()
        try:
            pipe.send(question)
            answer: bytes | tuple[str, str] = pipe.recv()
        except (EOFError, OSError):
            self._worker = None
            pipe.close()
            process.join()
            answer = "unavailable", "The process that draws the page has stopped."
        if isinstance(answer, tuple):
            raise Unreadable(*answer)
        return answer

    def _start(self) -> tuple[BaseProcess, Connection]:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._open), daemon=True)
        with theirs:
            process.start()
        return process, ours


def _work(pipe: Connection, open_book: Callable[[], Book]) -> None:
    serve_parent()
    from cli.web.pages.live import LiveReport

    report = LiveReport(open_book)
    try:
        while True:
            question = pipe.recv()
            try:
                pipe.send(report.news(*question) if question else report.page())
            except FairdealError as fault:
                pipe.send((fault.code, fault.message))
    except (EOFError, ConnectionError):
        pass  # The server is gone.
