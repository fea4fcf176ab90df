"""Runs an app under uvicorn, and hangs up on clients that keep it waiting.

By itself uvicorn waits for ever for half a request, or for a client that has stopped reading.
"""

import asyncio
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from ledger import Unreadable, limits

Tls = tuple[str | Path, str | Path]
"""The files of a certificate and of its key."""

_BACKLOG = 2048
_PIECE = 64 * 2**10


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        raise Unreadable(
            "cannot-listen", f"Cannot listen on {host}, port {port}: {error}. Try another --port."
        ) from None


def run(app: ASGIApp, listener: socket.socket, tls: Tls | None = None) -> None:
    """Serves until Ctrl-C."""
    _allow_open_files(2 * limits.SERVED_CONNECTIONS)
    with suppress(KeyboardInterrupt):
        server_for(app, tls).run([listener])


def server_for(app: ASGIApp, tls: Tls | None = None) -> uvicorn.Server:
    """Start it with `run([listener])`, and stop it by setting `should_exit`."""
    certificate, key = tls or (None, None)
    config = uvicorn.Config(
        partial(_call, app),
        interface="asgi3",
        http=_Connection,
        ws="none",
        lifespan="on",
        log_level="error",
        access_log=False,  # A path may hold a secret.
        server_header=False,
        limit_concurrency=limits.SERVED_CONNECTIONS,
        timeout_keep_alive=limits.SERVED_PATIENCE,
        timeout_graceful_shutdown=5,
        ssl_certfile=certificate,
        ssl_keyfile=key,
    )
    return _Server(config)


def _allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and macOS starts a program with leave for 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


async def _call(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    async def send_in_pieces(message: Message) -> None:
        # The client has a time for each piece, so a slow one is not taken for a stalled one.
        body = message.get("body", b"")
        if len(body) > _PIECE:
            for at in range(0, len(body), _PIECE):
                await send({**message, "body": body[at : at + _PIECE], "more_body": True})
            message = {**message, "body": b""}
        await send(message)

    with suppress(asyncio.CancelledError):  # The server is stopping, which is no fault to log.
        await app(scope, receive, send_in_pieces)


class _Connection(H11Protocol):
    """Whenever it is the client's turn, to send a request or to read, a clock runs."""

    _clock: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # Or an answer's body waits some 40 ms for its headers to be acknowledged.
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._restart_clock()

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self._restart_clock()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._restart_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._clock:
            self._clock.cancel()

    def _restart_clock(self) -> None:
        if self._clock:
            self._clock.cancel()
        self._clock = self.loop.call_later(limits.SERVED_PATIENCE, self._time_is_up)

    def _time_is_up(self) -> None:
        call = self.cycle
        our_turn = call and not (call.more_body or call.response_complete or self.flow.write_paused)
        if not our_turn:
            self.transport.abort()


class _Server(uvicorn.Server):
    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn has no setting for the time that TLS may take, so it is given no socket.
        await super().startup([])
        patience = limits.SERVED_PATIENCE if self.config.ssl else None
        for listener in sockets or ():
            server = await asyncio.get_running_loop().create_server(
                lambda: _Connection(self.config, self.server_state, self.lifespan.state),
                sock=listener,
                backlog=_BACKLOG,
                ssl=self.config.ssl,
                ssl_handshake_timeout=patience,
            )
            self.servers.append(server)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Waits for no call, since a long poll would take its time. Any may be sent again."""
        while self.servers:
            self.servers.pop().close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await asyncio.sleep(0.05)  # The calls learn that their clients are gone.
        for call in self.server_state.tasks:
            call.cancel()
        await super().shutdown(sockets)
