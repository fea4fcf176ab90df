"""The host's server: it answers requests, serves entries, and shows the public replay.

GET  /TOKEN/                 the public report, kept current
GET  /TOKEN/head             {"size", "receipt"}
GET  /TOKEN/entries?from=N   an export from entry N on
POST /TOKEN/requests         a post; gives {"answers": [{"counter", "entry" or "error"}]}
"""

import asyncio
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from cli.web.pages.report import render_report
from ledger import FairdealError, Refused, Unreadable, limits
from ledger.play import transaction
from ledger.play.book import Book
from ledger.remote.post import read_post
from projections.viewer import Viewer

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # The URL is the secret.
    "X-Content-Type-Options": "nosniff",
}
_MOST_CLIENTS = 10_000


def _error(status: int, code: str, message: str, **headers: str) -> Response:
    return JSONResponse({"error": {"code": code, "message": message}}, status, _HEADERS | headers)


class RateLimit:
    """A bucket for each client, which holds `SERVED_BURST` calls and refills by the second."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def allows(self, client: str) -> bool:
        now = self._clock()
        left, then = self._buckets.pop(client, (limits.SERVED_BURST, now))
        left = min(left + (now - then) * limits.SERVED_RATE, limits.SERVED_BURST)
        if len(self._buckets) >= _MOST_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        return left >= 1


class _Door:
    def __init__(self, app: ASGIApp, token: str, rate: RateLimit) -> None:
        self._app = app
        self._token = token.encode()
        self._rate = rate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        given = scope["path"].lstrip("/").partition("/")[0].encode(errors="replace")
        if not self._rate.allows((scope.get("client") or ("",))[0]):
            app = _error(429, "too-many", "Too many calls. Wait a second.", **{"Retry-After": "1"})
        elif not secrets.compare_digest(given, self._token):
            app = _error(404, "not-found", "There is nothing here. Check the URL.")
        await app(scope, receive, send)


class _Host:
    """Each call opens the ledger anew, so the GM's own commands work beside the server."""

    def __init__(self, open_anew: Callable[[], Book]) -> None:
        self._open = open_anew
        self._writing = threading.Lock()  # Waiting in line is cheaper than losing races.
        self._drawing = asyncio.Lock()
        self._rested = 0.0
        self._page = (0, "")

    async def page(self, request: Request) -> Response:
        # Readers wait here and not in threads, so that they cannot crowd out players' requests.
        async with self._drawing:
            await asyncio.sleep(self._rested - time.monotonic())
            started = time.monotonic()
            await run_in_threadpool(self._draw)
            # A long log's page takes seconds to make. Spend half of the time on it at the most.
            self._rested = 2 * time.monotonic() - started
        return HTMLResponse(self._page[1], headers=_HEADERS)

    def _draw(self) -> None:
        with closing(self._open()) as book:
            if self._page[0] != (size := book.size):
                self._page = size, render_report(Viewer(book), live=True)

    def head(self, request: Request) -> Response:
        with closing(self._open()) as book:
            head = book.log.head(book.log.size)
        return JSONResponse({"size": head.size, "receipt": head.receipt}, headers=_HEADERS)

    def entries(self, request: Request) -> Response:
        start = request.query_params.get("from", "0")
        if not (start.isascii() and start.isdecimal() and len(start) < 16):
            return _error(400, "usage", "`from` is the number of the first entry wanted.")
        chunks = _chunks(self._open(), int(start))
        return StreamingResponse(chunks, media_type="application/jsonl", headers=_HEADERS)

    async def requests(self, request: Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.SERVED_BYTES:
                    return _error(413, "too-large", f"Send at most {limits.SERVED_BYTES:,} bytes.")
        except ClientDisconnect:
            return _error(400, "mangled-request", "The request was cut short.")
        return await run_in_threadpool(self._answer, body.decode(errors="replace"))

    def _answer(self, post: str) -> Response:
        try:
            requests = read_post(post)
        except Unreadable as error:
            return _error(400, error.code, error.message)
        if len(requests) > limits.SERVED_REQUESTS:
            return _error(413, "too-large", f"Send at most {limits.SERVED_REQUESTS} at a time.")
        answers: list[dict[str, Any]] = []
        with self._writing, closing(self._open()) as book:
            for request in requests:
                answer: dict[str, Any] = {"counter": request.counter}
                try:
                    answer["entry"] = transaction.answer(book, [request])[0].entry
                except Refused as error:
                    answer["error"] = {"code": error.code, "message": error.message}
                answers.append(answer)
        return JSONResponse({"answers": answers}, headers=_HEADERS)


def _chunks(book: Book, start: int) -> Iterator[bytes]:
    with closing(book):
        lines = book.log.lines(start)
        while batch := list(islice(lines, 200)):
            yield b"\n".join(batch) + b"\n"


def make_app(
    open_anew: Callable[[], Book],
    token: str,
    on_fault: Callable[[str], None],
    clock: Callable[[], float] = time.monotonic,
) -> Starlette:
    def unavailable(request: Request, error: Exception) -> Response:
        # The cause names the host's files, so only the host is told it.
        on_fault(str(error))
        return _error(503, "unavailable", "The host's ledger cannot be used just now.")

    host = _Host(open_anew)
    routes = [
        Route("/", host.page),
        Route("/head", host.head),
        Route("/entries", host.entries),
        Route("/requests", host.requests, methods=["POST"]),
    ]
    return Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        middleware=[Middleware(_Door, token=token, rate=RateLimit(clock))],
        exception_handlers={FairdealError: unavailable},
    )
