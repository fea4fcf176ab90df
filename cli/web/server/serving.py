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
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from cli.web.pages.report import render_report
from cli.web.server.door import Door, TurnedAway, error, read_body
from ledger import FairdealError, Refused, Unreadable, limits
from ledger.play import transaction
from ledger.play.book import Book
from ledger.remote.post import read_post
from projections.viewer import Viewer


class _Token:
    """Middleware. Every path starts with the token, which is compared in constant time."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app = app
        self._token = token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            given = scope["path"].lstrip("/").partition("/")[0].encode(errors="replace")
            if not secrets.compare_digest(given, self._token):
                raise TurnedAway(404, "not-found", "There is nothing here. Check the URL.")
        await self._app(scope, receive, send)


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
        return HTMLResponse(self._page[1])

    def _draw(self) -> None:
        with closing(self._open()) as book:
            if self._page[0] != (size := book.size):
                self._page = size, render_report(Viewer(book), live=True)

    def head(self, request: Request) -> Response:
        with closing(self._open()) as book:
            head = book.log.head(book.log.size)
        return JSONResponse({"size": head.size, "receipt": head.receipt})

    def entries(self, request: Request) -> Response:
        start = request.query_params.get("from", "0")
        if not (start.isascii() and start.isdecimal() and len(start) < 16):
            return error(400, "usage", "`from` is the number of the first entry wanted.")
        chunks = _chunks(self._open(), int(start))
        return StreamingResponse(chunks, media_type="application/jsonl")

    async def requests(self, request: Request) -> Response:
        body = await read_body(request, limits.SERVED_BYTES)
        return await run_in_threadpool(self._answer, body.decode(errors="replace"))

    def _answer(self, post: str) -> Response:
        try:
            requests = read_post(post)
        except Unreadable as fault:
            return error(400, fault.code, fault.message)
        if len(requests) > limits.SERVED_REQUESTS:
            return error(413, "too-large", f"Send at most {limits.SERVED_REQUESTS} at a time.")
        answers: list[dict[str, Any]] = []
        with self._writing, closing(self._open()) as book:
            for request in requests:
                answer: dict[str, Any] = {"counter": request.counter}
                try:
                    answer["entry"] = transaction.answer(book, [request])[0].entry
                except Refused as fault:
                    answer["error"] = {"code": fault.code, "message": fault.message}
                answers.append(answer)
        return JSONResponse({"answers": answers})


def _chunks(book: Book, start: int) -> Iterator[bytes]:
    with closing(book):
        lines = book.log.lines(start)
        while batch := list(islice(lines, 200)):
            yield b"\n".join(batch) + b"\n"


def make_app(
    open_anew: Callable[[], Book],
    token: str,
    on_fault: Callable[[str], None],
) -> Starlette:
    def unavailable(request: Request, fault: Exception) -> Response:
        # The cause names the host's files, so only the host is told it.
        on_fault(str(fault))
        return error(503, "unavailable", "The host's ledger cannot be used just now.")

    host = _Host(open_anew)
    routes = [
        Route("/", host.page),
        Route("/head", host.head),
        Route("/entries", host.entries),
        Route("/requests", host.requests, methods=["POST"]),
    ]
    return Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        middleware=[Middleware(Door), Middleware(_Token, token=token)],
        exception_handlers={FairdealError: unavailable},
    )
