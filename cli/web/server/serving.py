"""The host's server: it answers requests, serves entries, and shows the public replay.

GET  /TOKEN/                 the public report, kept current
GET  /TOKEN/news             what has changed on that page: see `LiveReport.news`
GET  /TOKEN/head             {"size", "receipt"}
GET  /TOKEN/entries?from=N   an export from entry N on
POST /TOKEN/requests         a post; gives {"answers": [{"counter", "entry" or "error"}]}
"""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.types import ASGIApp, Receive, Scope, Send

from cli.web.server.door import Door, TurnedAway, error, read_body, unavailable
from cli.web.server.drawing import Drawer
from cli.web.server.engine import Engine
from ledger import FairdealError, Refused, Unreadable, limits
from ledger.campaign.history import checkpoint_line
from ledger.hosting.warm import Warm
from ledger.log.heads import read_receipt
from ledger.log.keys import Key
from ledger.play import transaction
from ledger.play.book import open_book
from ledger.remote.post import read_post
from ledger.rules.events import Request as Signed
from ledger.store.files import StrPath

_HOLD_SECONDS = 5  # A page that hears nothing for much longer says that it is not current.
_BATCH = 200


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
    def __init__(self, engine: Engine, drawer: Drawer) -> None:
        self._engine = engine
        self._drawer = drawer

    async def page(self, request: Request) -> Response:
        return HTMLResponse(await self._drawer.page())

    async def news(self, request: Request) -> Response:
        query = request.query_params
        try:
            size, receipt = read_receipt(query.get("receipt", ""))
        except Unreadable as fault:
            return error(400, fault.code, fault.message)
        if query.get("wait") == "true":
            engine, opened = self._engine, self._engine.opened
            await engine.until(lambda: engine.size > size or engine.opened > opened, _HOLD_SECONDS)
        news = await self._drawer.news(query.get("edition", ""), receipt)
        return Response(news, media_type="application/json")

    async def head(self, request: Request) -> Response:
        head = await self._engine.run(lambda warm: warm.log.head(warm.log.size))
        return JSONResponse({"size": head.size, "receipt": head.receipt})

    async def entries(self, request: Request) -> Response:
        start = request.query_params.get("from", "0")
        if not (start.isascii() and start.isdecimal() and len(start) < 16):
            return error(400, "usage", "`from` is the number of the first entry wanted.")
        size, checkpoint = await self._engine.run(lambda warm: (warm.log.size, warm.log.checkpoint))

        # Nothing is held between batches, so a download that is dropped leaves nothing behind.
        async def batches() -> AsyncIterator[bytes]:
            for at in range(int(start), size, _BATCH):
                yield await self._engine.run(partial(_lines, at, min(at + _BATCH, size)))
            yield checkpoint_line(checkpoint) + b"\n"

        return StreamingResponse(batches(), media_type="application/jsonl")

    async def requests(self, request: Request) -> Response:
        body = await read_body(request, limits.SERVED_BYTES)
        try:
            requests = await run_in_threadpool(read_post, body.decode(errors="replace"))
        except Unreadable as fault:
            return error(400, fault.code, fault.message)
        if len(requests) > limits.SERVED_REQUESTS:
            return error(413, "too-large", f"Send at most {limits.SERVED_REQUESTS} at a time.")
        answers = await self._engine.run(lambda warm: [_answer(warm, one) for one in requests])
        return JSONResponse({"answers": answers})


def _lines(start: int, stop: int, warm: Warm) -> bytes:
    return b"".join(raw + b"\n" for raw in warm.log.raws(start, stop))


def _answer(warm: Warm, request: Signed) -> dict[str, Any]:
    answer: dict[str, Any] = {"counter": request.counter}
    try:
        answer["entry"] = transaction.answer(warm.book, [request])[0].entry
    except Refused as fault:
        answer["error"] = {"code": fault.code, "message": fault.message}
    return answer


def make_app(
    location: StrPath, key: Key, campaign: str, token: str, on_fault: Callable[[str], None]
) -> Starlette:
    last_fault = ""

    def tell_once(fault: str) -> None:
        """Every open page meets the same fault, again and again."""
        nonlocal last_fault
        if fault != last_fault:
            on_fault(last_fault := fault)

    async def failed(request: Request, fault: Exception) -> Response:
        tell_once(str(fault))
        return unavailable(fault, "The host's ledger cannot be used just now.")

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with engine.running():
            with closing(drawer):
                yield

    engine = Engine(partial(open_book, location, key, campaign), tell_once)
    drawer = Drawer(partial(open_book, location, None, campaign))
    host = _Host(engine, drawer)
    routes = [
        Route("/", host.page),
        Route("/news", host.news),
        Route("/head", host.head),
        Route("/entries", host.entries),
        Route("/requests", host.requests, methods=["POST"]),
    ]
    return Starlette(
        routes=[Mount(f"/{token}", routes=routes)],
        middleware=[Middleware(Door), Middleware(_Token, token=token)],
        exception_handlers={FairdealError: failed},
        lifespan=lifespan,
    )
