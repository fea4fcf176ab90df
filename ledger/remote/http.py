"""The client's transport to `fairdeal serve`."""

import http.client
import io
import json
import os
import random
import ssl
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, ProxyHandler, Request, build_opener

from ledger import limits
from ledger.errors import Refused, Unreadable
from ledger.log.canonical import encode
from ledger.remote.post import write_post
from ledger.rules import events
from ledger.store.urls import hide_passwords, refuse_login

_TIMEOUT = 60
_BUSY = (429, 503)
_NOTHING_BEHIND = (502, 504)  # A proxy's answers.
# OpenSSL's X509_V_ERR codes. The strict checks are on from Python 3.13.
_UNKNOWN_ISSUER = (2, 7, 18, 19, 20, 21)
_STRICT_CHECKS = range(78, 95)


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class Server:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url.strip())
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or not url.isascii():
            raise Unreadable("bad-url", "That is not a server's URL. Ask the GM for theirs.")
        refuse_login(parts.geturl())
        self.url = parts._replace(query="", fragment="").geturl().rstrip("/") + "/"
        self._host = parts.netloc
        local = parts.hostname in ("localhost", "127.0.0.1", "::1")
        self._opener = build_opener(_NoRedirects, ProxyHandler({} if local else None))

    @contextmanager
    def _call(self, path: str, body: bytes | None = None) -> Iterator[io.BufferedIOBase]:
        request = Request(self.url + path, body, {"Content-Type": "text/plain"})
        deadline = time.monotonic() + _TIMEOUT
        try:
            while True:
                try:
                    response = self._opener.open(request, timeout=_TIMEOUT)
                    break
                except HTTPError as error:
                    error.close()
                    if error.code not in _BUSY or time.monotonic() > deadline:
                        raise
                except ValueError:  # Its text would quote a proxy's URL, password and all.
                    advice = "Check the URL, and the variables http_proxy and https_proxy"
                    raise self._failed("cannot be called", advice) from None
                time.sleep(random.uniform(0.5, 2))
            with response:
                yield response
        except HTTPError as error:
            if error.code in _NOTHING_BEHIND:
                advice = "Ask the GM whether `fairdeal serve` is running behind it"
                raise self._failed(f"answers {error.code}", advice) from None
            cause = "does not know that URL" if error.code == 404 else f"answers {error.code}"
            raise self._failed(cause) from None
        except (OSError, http.client.HTTPException) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, ssl.SSLCertVerificationError):
                raise self._failed(
                    f"has a certificate that is not trusted ({reason.verify_message.rstrip('.')})",
                    _certificate_advice(reason.verify_code),
                ) from None
            raise self._failed(f"cannot be reached ({hide_passwords(str(reason))})") from None

    def _failed(self, cause: str, advice: str = "Check the URL with the GM") -> Unreadable:
        return Unreadable("server-unreachable", f"The server at {self._host} {cause}. {advice}.")

    def lines(self, start: int) -> Generator[bytes, None, None]:
        with self._call(f"entries?from={start}") as response:
            while line := response.readline(limits.LINE_BYTES + 2):
                if len(line) <= limits.LINE_BYTES and not line.endswith(b"\n"):
                    raise http.client.IncompleteRead(b"")
                yield line.strip()

    def send(self, requests: Sequence[events.Request]) -> dict[int, Refused]:
        reasons: dict[int, Refused] = {}
        for batch in _batches(requests):
            with self._call("requests", write_post(batch).encode()) as response:
                reply = response.read(limits.SERVED_BYTES)
            try:
                for answer in json.loads(reply)["answers"]:
                    if error := answer.get("error"):
                        reasons[answer["counter"]] = Refused(
                            str(error["code"]), str(error["message"])
                        )
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
                raise self._failed("does not answer as fairdeal does") from None
        return reasons


def _certificate_advice(code: int) -> str:
    if code in _STRICT_CHECKS:
        return (
            "It, or the authority that signed it, lacks something that Python insists on. Ask the "
            "GM to make both anew, as docs/online.md shows"
        )
    if code not in _UNKNOWN_ISSUER:
        return "Check the URL and this computer's clock, and then tell the GM"
    if not (named := os.environ.get("SSL_CERT_FILE")):
        return "Tell the GM. If they made it themselves, set SSL_CERT_FILE to a copy of it"
    fault = "does not vouch for it" if os.path.isfile(named) else "is not there"
    return f"SSL_CERT_FILE names {named}, which {fault}. Ask the GM for the right file"


def _batches(requests: Sequence[events.Request]) -> Iterator[list[events.Request]]:
    batch: list[events.Request] = []
    for request in requests:
        full = len(batch) == limits.SERVED_REQUESTS
        if batch and (full or len(encode([*batch, request])) > limits.REQUEST_BYTES):
            yield batch
            batch = []
        batch.append(request)
    if batch:
        yield batch
