"""What every call meets, whatever its route: the rate limit, the headers, and a bounded body."""

import time
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger import limits
from ledger.errors import shortened

HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # A URL may be a secret.
    "X-Content-Type-Options": "nosniff",
}
_MOST_CLIENTS = 10_000


def error(status: int, code: str, message: str, **more: object) -> Response:
    return JSONResponse({"error": {"code": code, "message": shortened(message), **more}}, status)


def unavailable(fault: Exception, otherwise: str) -> Response:
    """The cause names the host's files, so only the host is told it."""
    unsure = "That may have been logged, but the ledger then failed. Look before you do it again."
    return error(503, "unavailable", unsure if getattr(fault, "written", False) else otherwise)


class TurnedAway(Exception):
    """Raised in a route, to have the `Door` answer with this error."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.response = error(status, code, message)


async def read_body(request: Request, limit: int) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise TurnedAway(413, "too-large", f"Send at most {limit:,} bytes.")
    except ClientDisconnect:
        raise TurnedAway(400, "mangled-request", "The request was cut short.") from None
    return bytes(body)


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


class Door:
    """Middleware. It keeps the rate, and adds each of `HEADERS` that a route has not set itself."""

    def __init__(self, app: ASGIApp, clock: Callable[[], float] = time.monotonic) -> None:
        self._app = app
        self._rate = RateLimit(clock)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._app
        if scope["type"] == "http" and not self._rate.allows((scope.get("client") or ("",))[0]):
            app = error(429, "too-many", "Too many calls. Wait a second.")
            app.headers["Retry-After"] = "1"
        try:
            await app(scope, receive, send_with_headers)
        except TurnedAway as turned_away:
            await turned_away.response(scope, receive, send_with_headers)
