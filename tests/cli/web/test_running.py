"""The plumbing that `serve` and `table` share, with a small app of its own, on loopback."""

import asyncio
import datetime
import http.client
import socket
import ssl
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.routing import Route

from cli.web.server.door import Door, read_body
from cli.web.server.running import listen, server_for
from ledger import limits

PATIENCE = 0.3
LARGE = 2**25  # More than the system's buffers take in.
HALF_SENT = {
    "nothing": b"",
    "headers": b"GET / HTTP/1.1\r\nHost: a\r\nX-Half",
    "body": b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf",
    "idle": b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
    "second call": b"GET / HTTP/1.1\r\nHost: a\r\n\r\nGET /",
}


async def echo(request):
    return Response(await read_body(request, 10))


async def wait(request):
    await asyncio.sleep(float(request.query_params["seconds"]))
    return Response(b"done")


async def large(request):
    return Response(bytes(LARGE))


@contextmanager
def running(tls=None):
    """The rate limit's clock stands still."""
    routes = [
        Route("/", echo, methods=["GET", "POST"]),
        Route("/wait", wait),
        Route("/large", large),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Door, clock=lambda: 0.0)])
    with listen("127.0.0.1", 0) as listener:
        server = server_for(app, tls)
        server.address = listener.getsockname()
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield server
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(limits, "SERVED_PATIENCE", PATIENCE)


@pytest.fixture
def tls(tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    files = tmp_path / "certificate.pem", tmp_path / "key.pem"
    files[0].write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem))
    files[1].write_bytes(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return files


def connect(server, sent=b"", tls=None):
    client = socket.create_connection(server.address, timeout=15)
    if tls:
        context = ssl.create_default_context(cafile=tls[0])
        context.check_hostname = False
        client = context.wrap_socket(client)
    client.sendall(sent)
    return client


def phone(server):
    return closing(http.client.HTTPConnection(*server.address, timeout=15))


def call(connection, path="/", body=None):
    connection.request("POST" if body else "GET", path, body)
    reply = connection.getresponse()
    reply.body = reply.read()
    return reply


def read_to_the_end(client):
    """Raises TimeoutError unless the server hangs up."""
    count = 0
    with suppress(ConnectionError):
        while piece := client.recv(2**20):
            count += len(piece)
    return count


def until(holds):
    deadline = time.monotonic() + 15
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.parametrize("secure", [False, True])
def test_half_sent_and_idle_connections_are_hung_up_on(impatient, tls, secure):
    tls = tls if secure else None
    with running(tls) as server, ExitStack() as stack:
        clients = [connect(server, sent, tls) for sent in HALF_SENT.values()]
        if secure:
            clients += [connect(server), connect(server, b"\x16\x03\x01\x02\x00")]
        for client in clients:
            read_to_the_end(stack.enter_context(client))
        until(lambda: not server.server_state.tasks)


def test_a_trickle_buys_no_time(impatient):
    with running() as server, connect(server, HALF_SENT["headers"]) as client:  # noqa: SIM117
        with pytest.raises(ConnectionError):
            for _ in range(200):
                client.sendall(b"a")
                time.sleep(PATIENCE / 6)


def test_a_long_poll_outlasts_the_patience(impatient):
    with running() as server, phone(server) as connection:
        assert call(connection, f"/wait?seconds={2 * PATIENCE}").body == b"done"


@pytest.mark.parametrize("secure", [False, True])
def test_a_stalled_download_is_ended(impatient, tls, secure):
    tls, sent = tls if secure else None, b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n"
    with running(tls) as server, connect(server, sent, tls) as client:
        client.recv(1)
        until(lambda: not (server.server_state.connections or server.server_state.tasks))
        assert read_to_the_end(client) < LARGE


def test_a_slow_download_is_not(monkeypatch):
    monkeypatch.setattr(limits, "SERVED_PATIENCE", 1)
    with running() as server, phone(server) as connection:
        connection.request("GET", "/large")
        reply, count = connection.getresponse(), 0
        while piece := reply.read(LARGE // 16):
            count += len(piece)
            time.sleep(0.1)
    assert count == LARGE


def test_500_half_sent_requests_shut_nobody_out():
    with running() as server, ExitStack() as stack:
        for number in range(500):
            stack.enter_context(connect(server, HALF_SENT["body" if number % 2 else "headers"]))
        until(lambda: len(server.server_state.connections) == 500)
        with phone(server) as connection:
            assert call(connection, body=b"hello").body == b"hello"


def test_stopping_ends_long_polls_at_once_and_quietly(capfd):
    with running() as server:
        client = connect(server, b"GET /wait?seconds=600 HTTP/1.1\r\nHost: a\r\n\r\n")
        until(lambda: server.server_state.tasks)
    with client:
        assert read_to_the_end(client) == 0
    assert capfd.readouterr().err == ""  # Where uvicorn says that it had to wait, and gave up.


def test_forty_phones_behind_one_address_load_and_poll():
    def load_and_poll(_):
        with phone(server) as connection:
            paths = ["/"] * 40 + ["/wait?seconds=0.1"] * 3
            return {call(connection, path).status for path in paths}

    with running() as server, ThreadPoolExecutor(40) as phones:
        assert set().union(*phones.map(load_and_poll, range(40))) == {200}


def test_the_door_turns_away_too_much_and_too_many(monkeypatch):
    monkeypatch.setattr(limits, "SERVED_BURST", 2)
    with running() as server, phone(server) as connection:
        replies = [call(connection, body=body) for body in (b"fits", b"does not fit", None)]
    assert [reply.status for reply in replies] == [200, 413, 429]
    assert {reply.headers["Referrer-Policy"] for reply in replies} == {"no-referrer"}
    assert replies[-1].headers["Retry-After"] == "1"
