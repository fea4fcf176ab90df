"""The table as a web application: its routes, and its pages."""

import gzip
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from hashlib import sha256
from pathlib import PurePosixPath

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from cli.web.server.door import Door
from cli.web.table import auditing, console, following, hosting, letters, playing, seating
from cli.web.table.files import TYPES, app_files, policy
from cli.web.table.table import Table

_SMALL = 4_000  # Bytes. A shorter answer is not worth packing.


def _file(path: str, data: bytes) -> Route:
    """It is packed once, since forty phones ask for it at the same moment."""
    packed, media_type = gzip.compress(data), TYPES[PurePosixPath(path).suffix]
    headers = {
        # WebKit may freeze a page that was left, with its seat's lock, unless it may not store it.
        "Cache-Control": "no-store" if media_type == "text/html" else "no-cache",
        "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
        "ETag": f'W/"{sha256(data).hexdigest()[:32]}"',
        "Vary": "Accept-Encoding",
    }

    async def endpoint(request: Request) -> Response:
        if request.headers.get("if-none-match") == headers["ETag"]:
            return Response(None, 304, headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(packed, 200, headers | {"Content-Encoding": "gzip"}, media_type)
        return Response(data, 200, headers, media_type)

    return Route("/" + path.removesuffix("index.html"), endpoint)


def make_app(table: Table) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        async with table.running():
            yield

    routes = [*following.ROUTES, *playing.ROUTES, *seating.ROUTES]
    routes += [*hosting.ROUTES, *console.routes(), *auditing.ROUTES, *letters.ROUTES]
    # Any origin may call, since a call proves whose it is by itself, and never by a cookie.
    anyone = Middleware(
        CORSMiddleware,
        allow_origins=["*"],
        allow_methods=["POST"],
        allow_headers=["Authorization"],
        max_age=7200,
    )
    app = Starlette(
        routes=[*routes, *(_file(path, data) for path, data in app_files().items())],
        middleware=[anyone, Middleware(Door), Middleware(GZipMiddleware, _SMALL, compresslevel=1)],
        lifespan=lifespan,
    )
    app.state.table = table
    return app
